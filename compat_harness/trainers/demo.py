"""Reads the start of a demonstration file, which says what its agent observed and did."""

import math
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from compat_harness.behaviors import Behavior
from compat_harness.declarations import introduction
from compat_harness.declarations.wire_format import STANDARD
from compat_harness.system import protos

SUFFIX = ".demo"
_METADATA_BYTES = 33
_MAX_MESSAGE_BYTES = 16 * 1024 * 1024
_MAX_VALUES = 4_000_000


def recorded_behavior(path: Path) -> Behavior | None:
    """Of a demo, or of the first in a folder, with images channels last. None if that cannot be read."""
    from google.protobuf.message import DecodeError

    classes = protos.classes({**STANDARD.fields, "Step": {"agent": (1, "Agent")}})
    try:
        file = min(path.glob(f"*{SUFFIX}"), default=path) if path.is_dir() else path
        if not file.is_file():
            return None
        with file.open("rb") as content:
            content.seek(_METADATA_BYTES)
            brain = classes["Brain"].FromString(_next_message(content))
            agent = classes["Step"].FromString(_next_message(content)).agent
    except (DecodeError, OSError):
        return None
    behavior = introduction.behavior(brain, [agent], STANDARD)
    shapes = behavior.observations
    if introduction.channels_first(agent):
        shapes = tuple((*shape[1:], shape[0]) if len(shape) == 3 else shape for shape in shapes)
    actions = (behavior.continuous, *behavior.discrete) if behavior.continuous else behavior.discrete
    sizes = [*actions, *(size for shape in shapes for size in shape)]
    if not shapes or not actions or min(sizes) < 1 or sum(actions) + sum(map(math.prod, shapes)) > _MAX_VALUES:
        return None
    return replace(behavior, observations=shapes)


def _next_message(content: BinaryIO) -> bytes:
    """Each message follows its length, which is a varint."""
    length = 0
    for shift in range(0, 35, 7):
        byte = int.from_bytes(content.read(1), "little")
        length |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return content.read(min(length, _MAX_MESSAGE_BYTES))
