"""Reads the TensorBoard event files in which a trainer keeps its summaries."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from compat_harness.system import protos

# A record is its length, a checksum, an event and another checksum.
_HEADER = struct.Struct("<Q4x")
_CHECKSUM_BYTES = 4
_FORMAT: protos.Table = {
    "Event": {"summary": (5, "Summary")},
    "Summary": {"value": (1, "*Value")},
    "Value": {"tag": (1, "string"), "simple_value": (2, "float"), "histo": (5, "Histogram")},
    "Histogram": {"min": (1, "double"), "max": (2, "double")},
}


@dataclass(frozen=True)
class Summaries:
    """By tag, in the order of writing. A tag that holds text reads as the scalar 0."""

    scalars: dict[str, list[float]] = field(default_factory=dict)
    # The least and the greatest value of each.
    histograms: dict[str, list[tuple[float, float]]] = field(default_factory=dict)


def read(paths: Iterable[Path]) -> Summaries:
    found = Summaries()
    for path in paths:
        for record in _records(path.read_bytes()):
            for value in _event_class().FromString(record).summary.value:
                if value.HasField("histo"):
                    found.histograms.setdefault(value.tag, []).append((value.histo.min, value.histo.max))
                else:
                    found.scalars.setdefault(value.tag, []).append(value.simple_value)
    return found


def _records(content: bytes) -> Iterator[bytes]:
    """A last record that is cut short is left out, as TensorBoard does."""
    start = _HEADER.size
    while start <= len(content):
        end = start + _HEADER.unpack_from(content, start - _HEADER.size)[0]
        if end <= len(content):
            yield content[start:end]
        start = end + _CHECKSUM_BYTES + _HEADER.size


@cache
def _event_class() -> Any:
    return protos.classes(_FORMAT)["Event"]
