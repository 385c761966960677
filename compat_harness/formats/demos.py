"""Reads a demonstration file: its metadata, what its agent observed and did, and then one message for each step."""

import math
import os
from dataclasses import dataclass, replace
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.compatibility.demos import DemoTraits
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.wire import introduction
from compat_harness.formats.wire.schema import STANDARD
from compat_harness.system import protos

SUFFIX = ".demo"
MAX_BYTES = 2048 * 1024 * 1024
MAX_STEPS = 5_000_000
_METADATA_BYTES = 33
_MAX_MESSAGE_BYTES = 16 * 1024 * 1024
_MAX_VALUES = 4_000_000
# Trainers need an image to be larger than this each way, so a shorter axis holds the channels.
_MOST_CHANNELS = 4
_NOT_A_DEMO = "is cut short, or is not a demonstration"
_MESSAGES: protos.Table = {
    "Metadata": {"api_version": (1, "int32"), "steps": (3, "int32"), "episodes": (4, "int32")},
    # Before 0.12 a step was the agent alone, which has a vector of floats where `agent` now is.
    "Step": {"agent": (1, "bytes"), "action": (2, "bytes"), "early_id": (10, "int32")},
}


class InvalidDemo(Exception):
    """Its text completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Demo(DemoTraits):
    behavior: Behavior
    steps: int
    episodes: int


def read(path: Path) -> Demo:
    """The steps are counted and not kept, so memory does not follow the file's size."""
    from google.protobuf.message import DecodeError

    with path.open("rb") as content:
        try:
            demo = _start(content)
        except DecodeError as error:
            raise InvalidDemo(_NOT_A_DEMO) from error
        size, steps = os.fstat(content.fileno()).st_size, 1
        # Like the trainer, stop at the declared count. Several of upstream's demos have stray bytes after it.
        while content.tell() < size and steps != demo.steps:
            content.seek(_next_length(content), os.SEEK_CUR)
            steps += 1
            if steps > MAX_STEPS:
                raise InvalidDemo(f"has more than the limit of {MAX_STEPS:,} steps")
        if content.tell() > size or steps < demo.steps:
            raise InvalidDemo(f"is cut short, in step {steps:,}")
    return replace(demo, steps=steps)


def read_users_file(path: Path) -> Demo:
    """Raises a SetupError with a fix for a bad file, and guesses the order of image axes from their shape."""
    whole_files.require_whole(path, "a demo", MAX_BYTES)
    try:
        recorded = read(path)
    except InvalidDemo as error:
        raise SetupError(f"{path} {error}.", fix=f"{whole_files.AGAIN} If it is the same, record it again.") from error
    if recorded.channels_first is None:
        return replace(recorded, channels_first=_order_by_shape(recorded))
    return recorded


def _order_by_shape(recorded: Demo) -> bool | None:
    for shape in recorded.behavior.observations:
        if len(shape) == 3 and min(shape[0], shape[2]) <= _MOST_CHANNELS < max(shape[0], shape[2]):
            return shape[0] <= _MOST_CHANNELS
    return None


def recorded_behavior(path: Path) -> Behavior | None:
    """The behaviour in a demo, or in a folder's first demo, with images channels last. None if unreadable."""
    file = min(path.glob(f"*{SUFFIX}"), default=path) if path.is_dir() else path
    if not file.is_file():
        return None
    try:
        demo = read(file)
    except (InvalidDemo, OSError):
        return None
    behavior = demo.behavior
    shapes = behavior.observations
    if demo.channels_first:
        shapes = tuple((*shape[1:], shape[0]) if len(shape) == 3 else shape for shape in shapes)
    actions = (behavior.continuous, *behavior.discrete) if behavior.continuous else behavior.discrete
    sizes = [*actions, *(size for shape in shapes for size in shape)]
    if not shapes or not actions or min(sizes) < 1 or sum(actions) + sum(map(math.prod, shapes)) > _MAX_VALUES:
        return None
    return replace(behavior, observations=shapes)


def _start(content: BufferedReader) -> Demo:
    """Reads the demo up to the end of its first step."""
    classes = _classes()
    metadata = classes["Metadata"].FromString(_next_message(content))
    content.seek(_METADATA_BYTES)
    brain = classes["Brain"].FromString(_next_message(content))
    if not brain.vector_action_size and not brain.HasField("action_spec"):
        raise InvalidDemo(_NOT_A_DEMO)
    if not content.peek(1):
        raise InvalidDemo("holds no steps")
    step = classes["Step"].FromString(_next_message(content))
    behavior = introduction.behavior(brain, [], STANDARD)
    demo = Demo(behavior, metadata.steps, metadata.episodes, format_version=metadata.api_version)
    if step.early_id:
        return replace(demo, has_action_pairs=False)
    agent, action = classes["Agent"].FromString(step.agent), classes["Action"].FromString(step.action)
    return replace(
        demo,
        behavior=introduction.behavior(brain, [agent], STANDARD),
        has_only_split_actions=bool(action.continuous_actions or action.discrete_actions) and not action.vector_actions,
        channels_first=introduction.channels_first(agent),
    )


def _next_message(content: BufferedReader) -> bytes:
    length = _next_length(content)
    if length > _MAX_MESSAGE_BYTES or len(message := content.read(length)) < length:
        raise InvalidDemo(_NOT_A_DEMO)
    return message


def _next_length(content: BufferedReader) -> int:
    """Each message follows its length, which is a varint."""
    length = 0
    for shift in range(0, 35, 7):
        if not (byte := content.read(1)):
            break
        length |= (byte[0] & 0x7F) << shift
        if byte[0] < 0x80:
            return length
    raise InvalidDemo(_NOT_A_DEMO)


@cache
def _classes() -> dict[str, Any]:
    return protos.classes({**STANDARD.fields, **_MESSAGES})
