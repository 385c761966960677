"""What a model's agents do on each step, and what they observe. It depends only on their shapes and the seed."""

import math
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from compat_harness.behaviors import Behavior
from compat_harness.formats.models.model import Shape
from compat_harness.players.dotnet.scene.inspector import SensorSource

# What a known fault can have the check leave out. faults.yaml has the same names.
WAITING_MEMORY = "the memory of an agent that waits after an episode"
NOISE = "the size of the noise in an .onnx model's actions"
MASKS = "action masks in inference"
# This is left out for other reasons.
STACKED_IMAGES = "stacked images"

_STEPS = 28
# Enough for an agent to decide alone, for another to join, and for episodes to end.
_BRIEF_STEPS = 8
_FIRST_STEPS = 2
# On this step the first agent decides alone.
_SOLO = 3
_SPARE_VALUES = 4096
# Gray and colour images fit a texture.
_TEXTURE_CHANNELS = (1, 3)

Verb = Literal["join", "leave", "end", "decide", "repeat"]


@dataclass(frozen=True)
class _Role:
    period: int = 1
    joins: tuple[int, ...] = (0,)
    leaves: tuple[int, ...] = ()
    # Steps on which an episode ends, and the agent decides at once.
    ends: tuple[int, ...] = ()
    # Steps on which an episode ends, and the agent decides only later.
    ends_and_waits: tuple[int, ...] = ()
    # A stack's name sorts after those of our sensors and before the agent's own vector, so only one can be stacked.
    stacks: Literal["own vector", "last other"] | None = None
    uses_a_texture: bool = False


_ROLES = (
    _Role(ends=(7, 15), uses_a_texture=True),
    _Role(joins=(0, 20), leaves=(17,), ends=(11,), stacks="own vector"),
    _Role(period=2, ends=(10,), ends_and_waits=(15,)),
    _Role(joins=(4, 14), leaves=(13,), uses_a_texture=True),
    _Role(ends=(5, 6, 19), stacks="last other"),
    _Role(period=3, ends=(12,), leaves=(25,)),
)


@dataclass(frozen=True)
class Sensor:
    # Of what it observes on one step. A stack is joined along the last axis.
    shape: Shape
    source: SensorSource = SensorSource.ARRAY
    stacks: int = 1


@dataclass(frozen=True)
class Cue:
    agent: int
    verb: Verb
    # For a decision: where the values of each sensor start in `Script.values`, and how many there are.
    shows: tuple[tuple[int, int], ...] = ()
    # For a decision: each branch and action that is masked.
    forbidden: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Decision:
    step: int
    agent: int
    # Whether it is the first of an episode.
    is_first: bool
    # As the model must get them. An image has its channels last.
    observations: list[Any]
    forbidden: tuple[tuple[int, int], ...]


def values_for(behaviors: list[Behavior], seed: int) -> Any:
    """The first half is from 0 to 1, and a texture holds those exactly. The second is from -2 to 2."""
    largest = max((math.prod(shape) for behavior in behaviors for shape in behavior.observations), default=0)
    levels = np.frombuffer(random.Random(seed).randbytes(largest + _SPARE_VALUES), np.uint8) / 255
    return np.concatenate([levels, 4 * levels - 2]).astype("<f4")


class Script:
    def __init__(
        self,
        behavior: Behavior,
        values: Any,
        seed: int,
        left_out: frozenset[str] = frozenset(),
        *,
        is_brief: bool = False,
    ) -> None:
        self.is_brief = is_brief
        self.behavior = behavior
        self.values = values
        self.left_out = left_out
        self._seed = seed
        self._chance = random.Random(f"{seed} {behavior.name}")
        # By agent.
        self.sensors = [[self._sensor(role, index) for index in range(len(behavior.observations))] for role in _ROLES]
        self.steps: list[list[Cue]] = [[] for _ in range(_BRIEF_STEPS if is_brief else _STEPS)]
        for agent, role in enumerate(_ROLES):
            self._add(agent, role)

    @cached_property
    def decisions(self) -> list[Decision]:
        found = []
        episodes: dict[int, list[Cue]] = {}
        for step, cues in enumerate(self.steps):
            for cue in cues:
                if cue.verb in ("join", "end"):
                    episodes[cue.agent] = []
                elif cue.verb == "decide":
                    so_far = episodes[cue.agent]
                    so_far.append(cue)
                    seen = [self._observed(so_far, index) for index in range(len(cue.shows))]
                    found.append(Decision(step, cue.agent, len(so_far) == 1, seen, cue.forbidden))
        return found

    def beginning(self) -> "Script":
        """Its first steps, whose decisions are the first of its own."""
        short = Script(self.behavior, self.values, self._seed, self.left_out, is_brief=self.is_brief)
        del short.steps[_FIRST_STEPS:]
        return short

    def about(self, agent: int) -> str:
        """What sets this agent apart, as a phrase that follows its number."""
        sensors = self.sensors[agent]
        if any(sensor.stacks > 1 for sensor in sensors):
            return ", whose observations are stacked,"
        return ", whose image is a texture," if any(each.source is SensorSource.TEXTURE for each in sensors) else ""

    def _sensor(self, role: _Role, index: int) -> Sensor:
        shapes = self.behavior.observations
        shape, others = shapes[index], len(shapes) - (len(shapes[-1]) == 1)
        is_image = len(shape) == 3
        if len(shape) == 2:
            return Sensor(shape, SensorSource.BUFFER)
        stacks = next((count for count in (3, 2) if shape[-1] % count == 0), 1)
        is_stacked = role.stacks == {others: "own vector", others - 1: "last other"}.get(index, "")
        if is_stacked and not (is_image and STACKED_IMAGES in self.left_out):
            return Sensor((*shape[:-1], shape[-1] // stacks), stacks=stacks)
        is_texture = role.uses_a_texture and is_image and shape[-1] in _TEXTURE_CHANNELS
        return Sensor(shape, SensorSource.TEXTURE if is_texture else SensorSource.ARRAY)

    def _add(self, agent: int, role: _Role) -> None:
        ends = role.ends + (() if WAITING_MEMORY in self.left_out else role.ends_and_waits)
        is_here = has_decided = False
        for step, cues in enumerate(self.steps):
            changes: dict[Verb, tuple[int, ...]] = {"join": role.joins, "leave": role.leaves, "end": ends}
            for verb in (verb for verb, steps in changes.items() if step in steps):
                cues.append(Cue(agent, verb))
                is_here, has_decided = verb != "leave", False
            if is_here and step % role.period == 0 and (step != _SOLO or agent == 0):
                cues.append(Cue(agent, "decide", tuple(map(self._span, self.sensors[agent])), self._masks()))
                has_decided = True
            elif has_decided:
                cues.append(Cue(agent, "repeat"))

    def _span(self, sensor: Sensor) -> tuple[int, int]:
        start = self._chance.randrange(_SPARE_VALUES) + (0 if len(sensor.shape) == 3 else len(self.values) // 2)
        if sensor.source is SensorSource.BUFFER:
            return start, self._chance.randint(0, sensor.shape[0]) * sensor.shape[1]
        return start, math.prod(sensor.shape)

    def _masks(self) -> tuple[tuple[int, int], ...]:
        """On one decision in three, from one action of each branch to all but one."""
        if self._chance.randrange(3) or MASKS in self.left_out:
            return ()
        return tuple(
            (branch, action)
            for branch, size in enumerate(self.behavior.discrete)
            if size > 1
            for action in self._chance.sample(range(size), self._chance.randint(1, size - 1))
        )

    def _observed(self, episode: list[Cue], index: int) -> Any:
        """A stack has its oldest step first, and zeros for the steps before the episode."""
        sensor = self.sensors[episode[-1].agent][index]
        frames = np.zeros((sensor.stacks, math.prod(sensor.shape)), np.float32)
        for frame, cue in zip(frames[::-1], reversed(episode), strict=False):
            start, count = cue.shows[index]
            frame[:count] = self.values[start : start + count]
        return np.concatenate(frames.reshape(-1, *sensor.shape), axis=-1)
