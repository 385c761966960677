"""Reads `.nn` files: little-endian, with no magic number, a header of layers and then all tensor data."""

import math
import struct
from array import array
from pathlib import Path
from typing import Any

from compat_harness.formats.models.model import CONSTANTS, InvalidModel, Model, Shape

FORMAT_VERSION = 16


class _Reader:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self.offset = 0

    def take(self, size: int) -> bytes:
        if not 0 <= self.offset <= self.offset + size <= len(self._content):
            raise InvalidModel("is cut short or damaged")
        self.offset += size
        return self._content[self.offset - size : self.offset]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def count(self) -> int:
        count: int = self.unpack("i")[0]
        if not 0 <= count <= len(self._content):
            raise InvalidModel("is damaged")
        return count

    def name(self) -> str:
        return self.take(self.count()).decode("ascii", "replace")

    def names(self) -> list[str]:
        return [self.name() for _ in range(self.count())]

    def shape(self) -> Shape:
        return self.unpack(f"{self.count()}i")


def read(path: Path) -> Model:
    reader = _Reader(path.read_bytes())
    if reader.unpack("q") != (FORMAT_VERSION,):
        raise InvalidModel(f"is not in version {FORMAT_VERSION} of the Barracuda format")
    inputs = {reader.name(): reader.shape()[1:] for _ in range(reader.count())}
    outputs = reader.names()
    for _ in range(reader.count()):
        _shape, memory_input, _memory_output = reader.shape(), reader.name(), reader.name()
        inputs.pop(memory_input, None)
    tensors = [tensor for _ in range(reader.count()) for tensor in _layer(reader)]
    data_start = reader.offset
    constants = {}
    for name, offset, length in tensors:
        reader.offset = data_start + 4 * offset
        values = array("f", reader.take(4 * length))
        if not math.isfinite(sum(values)):
            raise InvalidModel(f"holds numbers that are not finite, in {name}")
        if name in CONSTANTS:
            constants[name] = tuple(map(int, values))
    return Model(path, inputs, dict.fromkeys(outputs), constants)


def _layer(reader: _Reader) -> list[tuple[str, int, int]]:
    """The layer's tensors: each one's name, and its offset and length in 4-byte words."""
    reader.name()
    reader.unpack("4i")  # Type, activation, two unused.
    _pads, _strides, _pool = reader.shape(), reader.shape(), reader.shape()
    reader.unpack("iffi")  # Axis, alpha, beta, unused.
    reader.names()
    tensors = []
    for _ in range(reader.count()):
        name, _shape = reader.name(), reader.shape()
        offset, _item_size, length = reader.unpack("qii")
        tensors.append((name, offset, length))
    return tensors
