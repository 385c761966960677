"""Agents and their reports, by each era's rule for the end of an episode."""

import itertools
import math
import random
import struct
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.players.simulated.spec import Spec
from compat_harness.players.simulated.tasks import task_for

_VARIABLE_LENGTH_DIMENSIONS = (4, 1)
_episode_ids = itertools.count(1)


class Agent:
    def __init__(self, behavior: Behavior, spec: Spec, chance: random.Random) -> None:
        self.behavior = behavior
        self.key = f"{behavior.name}?team={behavior.team}" if spec.team_in_name else behavior.name
        self._spec = spec
        self._task = task_for(behavior, chance)
        self._id = next(_episode_ids)
        self._last_observations: list[dict[str, Any]] = []
        self.restart()

    def restart(self) -> None:
        self._task.reset()
        self._steps = 0
        self._reward = 0.0
        self._ending: dict[str, bool] = {}
        self.take((), ())

    def take(self, continuous: Sequence[float], discrete: Sequence[float]) -> None:
        self._action = (continuous, discrete)

    def decision_request(self) -> dict[str, Any]:
        self._last_observations = self._observe()
        report = self._report(self._last_observations)
        self._reward, self._ending = 0.0, {}
        return report

    def step(self) -> dict[str, Any] | None:
        """Act once. Gives the extra report that ends an episode, in the eras that send one."""
        reward, over = self._task.step(*self._action)
        self._steps += 1
        if not self._ending:
            self._reward = reward
        out_of_steps = not over and 0 < self.behavior.max_steps <= self._steps
        if not over and not out_of_steps:
            return None
        self._ending = {"done": True, "max_step_reached": out_of_steps}
        if self._spec.episode_end == "flagged":
            self._task.reset()
            self._steps = 0
            return None
        renumbered = self._spec.episode_end == "answered"
        report = self._report(self._last_observations if renumbered else self._observe())
        if renumbered:
            self._id = next(_episode_ids)
        self.restart()
        return report

    def _report(self, observations: list[dict[str, Any]]) -> dict[str, Any]:
        return {"id": self._id, "reward": self._reward, "observations": observations, **self._ending}

    def _observe(self) -> list[dict[str, Any]]:
        return [self._observation(shape) for shape in self.behavior.observations]

    def _observation(self, shape: tuple[int, ...]) -> dict[str, Any]:
        observation: dict[str, Any] = {"shape": shape}
        if len(shape) == 2:
            observation["dimension_properties"] = _VARIABLE_LENGTH_DIMENSIONS
        if len(shape) == 3:
            height, width, channels = shape
            if self._spec.channels_first:
                observation["shape"] = (channels, height, width)
            if channels in (1, 3):
                picture = _png(height, width, bright=self._task.observe(1)[0] > 0)
                return observation | {
                    "compression_type": self._spec.schema.constants["PNG"],
                    "compressed_data": picture,
                }
        return observation | {"float_data": {"data": self._task.observe(math.prod(shape))}}


@cache
def _png(height: int, width: int, *, bright: bool) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + bytes((column % 64) + 160 * bright for column in range(width * 3))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(row * height)) + chunk(b"IEND")
