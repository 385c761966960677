"""The actions that an agent got for one decision, and those that it should have got."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Actions:
    continuous: list[float]
    discrete: list[int]


@dataclass(frozen=True)
class Expected:
    # With the noise at its upper quartile, and the likeliest choices.
    steady: Actions
    # With the noise at its lower quartile.
    low: list[float]
    # The log-probabilities of each branch's choices, but for a constant. Empty if the model draws no choice.
    ratings: list[list[float]]
    deterministic: Actions | None
