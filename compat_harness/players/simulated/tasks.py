"""What an agent does: 3DBall's physics, or a plain task of any other shape."""

import math
import random
from collections.abc import Sequence
from typing import Protocol

from compat_harness.behaviors import BALL, Behavior

STEP_SECONDS = 0.02
GRAVITY = 9.81
HALF_SIDE = 2.5
RESTING_HEIGHT = 3.0
# A solid ball that rolls gains speed at 5/7 of the rate of one that slides.
ROLLING = 5 / 7


class Task(Protocol):
    def reset(self) -> None: ...

    def observe(self, size: int) -> list[float]: ...

    def step(self, continuous: Sequence[float], discrete: Sequence[float]) -> tuple[float, bool]:
        """One physics step: the reward, and whether the episode is over."""


def task_for(behavior: Behavior, chance: random.Random) -> Task:
    shape = (behavior.observations, behavior.continuous, behavior.discrete)
    if shape == (BALL.observations, BALL.continuous, BALL.discrete):
        return Ball(chance)
    return GuessingTask(chance, behavior.decision_period)


class Ball:
    """Keep a ball on top of a cube that tilts about z and x."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self.reset()

    def reset(self) -> None:
        uniform = self._chance.uniform
        self._tilt = [math.radians(uniform(-10, 10)), math.radians(uniform(-10, 10))]
        self._position = [uniform(-1.5, 1.5), 4.0, uniform(-1.5, 1.5)]
        self._velocity = [0.0, 0.0, 0.0]

    def observe(self, size: int) -> list[float]:
        return [*(math.sin(angle / 2) for angle in self._tilt), *self._position, *self._velocity]

    def step(self, continuous: Sequence[float], discrete: Sequence[float]) -> tuple[float, bool]:
        for axis, action in enumerate(continuous[:2]):
            turn = math.radians(2 * max(-1.0, min(1.0, action)))
            if math.sin(self._tilt[axis] / 2) * math.copysign(1, turn) < 0.25:
                self._tilt[axis] += turn
        self._move()
        x, y, z = self._position
        fell = y < -2 or abs(x) > 3 or abs(z) > 3
        return (-1.0 if fell else 0.1), fell

    def _move(self) -> None:
        about_z, about_x = self._tilt
        up = (
            -math.sin(about_z),
            math.cos(about_z) * math.cos(about_x),
            math.cos(about_z) * math.sin(about_x),
        )
        height = _dot(self._position, up)
        across = [p - height * u for p, u in zip(self._position, up, strict=True)]
        touching = height <= RESTING_HEIGHT and max(abs(across[0]), abs(across[2])) <= HALF_SIDE
        self._velocity[1] -= GRAVITY * STEP_SECONDS * (ROLLING if touching else 1)
        if touching:
            inward = min(0.0, _dot(self._velocity, up))
            self._velocity = [v - inward * u for v, u in zip(self._velocity, up, strict=True)]
            self._position = [a + RESTING_HEIGHT * u for a, u in zip(across, up, strict=True)]
        self._position = [p + v * STEP_SECONDS for p, v in zip(self._position, self._velocity, strict=True)]


class GuessingTask:
    """Show a sign, and reward an action that agrees with it. Episodes last a few decisions."""

    def __init__(self, chance: random.Random, decision_period: int) -> None:
        self._chance = chance
        self._period = decision_period
        self.reset()

    def reset(self) -> None:
        self._sign = self._chance.choice((-1.0, 1.0))
        self._steps_left = self._chance.randint(4 * self._period, 8 * self._period)

    def observe(self, size: int) -> list[float]:
        return [self._sign, *(self._chance.random() for _ in range(size - 1))][:size]

    def step(self, continuous: Sequence[float], discrete: Sequence[float]) -> tuple[float, bool]:
        guess = sum(continuous[:1]) + sum(choice - 0.5 for choice in discrete[:1])
        self._steps_left -= 1
        return math.copysign(0.1, guess * self._sign), self._steps_left <= 0


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
