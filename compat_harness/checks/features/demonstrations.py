"""Compares what a trainer reads from a demonstration with what the recorded agent saw and did."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from compat_harness.checks.features.ledgers import PlayerLedger

# Director.cs records for 14 steps, less the frame in which the recorder starts.
_FEWEST_ROWS = 10
_TOLERANCE = 1e-5


@dataclass
class _Step:
    observation: list[float]
    # None at the start of an episode.
    action_before: list[float] | None
    # What came of this observation. None for an episode's last, and for one that a reset followed.
    acted: dict[str, Any] | None = None


def difference(behavior: str, read: dict[str, Any], ledger: PlayerLedger, *, compares_ends: bool = True) -> str | None:
    """The first one, in words that follow "In the demonstration, ". `read` has one list for each column."""
    steps = _steps(behavior, ledger)
    rows = list(zip(read["observations"], read["actions"], read["rewards"], read["ends"], strict=False))
    if not compares_ends and rows and not any(rows[0][0]):
        del rows[0]  # The recording began with an episode's last observation.
    if len(rows) < _FEWEST_ROWS:
        return f"the trainer reads {len(rows)} steps, and at least {_FEWEST_ROWS} were recorded"
    place = next((place for place, step in enumerate(steps) if _same(step.observation, rows[0][0])), None)
    if place is None:
        return f"step 1 has the observation {rows[0][0]}, which the agent never made"
    follows_an_end = False
    for number, (observation, action, (reward,), (ends,)) in enumerate(rows, start=1):
        # Before Release 1, an episode's end repeats the observation before it.
        if follows_an_end and _same(steps[place - 1].observation, observation):
            follows_an_end = False
            continue
        if place == len(steps):
            return f"the trainer reads {len(rows)} steps, which is more than the agent took"
        wrong = _wrong_in(steps[place], observation, action, reward, bool(ends))
        if wrong and (compares_ends or not follows_an_end):
            return f"step {number} has {wrong}"
        place, follows_an_end = place + 1, bool(ends)
    return None


def _wrong_in(step: _Step, observation: list[float], action: list[float], reward: float, ends: bool) -> str | None:
    if not _same(step.observation, observation):
        return f"the observation {observation}, and the agent observed {step.observation}"
    if step.acted is None:
        return None
    if not _same([step.acted["reward"]], [reward]):
        return f"the reward {reward:g}, and the agent got {step.acted['reward']:g}"
    if step.acted["ends"] != ends:
        return "the end of an episode that went on" if ends else "no end, though the episode ended there"
    # Every published package stores an observation with the action before it. The one after it would be right too.
    if step.action_before and not _same(step.action_before, action) and not _same(step.acted["actions"], action):
        return f"the action {action}, and the agent took {step.action_before} and then {step.acted['actions']}"
    return None


def _steps(behavior: str, ledger: PlayerLedger) -> list[_Step]:
    steps: list[_Step] = []
    action, is_answered = None, True
    for entry in ledger.entries:
        kind, details = entry["kind"], entry["details"]
        if kind not in ("began", "observed", "acted") or details["behavior"] != behavior:
            continue
        if kind == "observed":
            steps.append(_Step(details["values"], action))
        elif kind == "acted" and not is_answered:
            steps[-1].acted = details
        action = details["actions"] if kind == "acted" else None
        is_answered = kind != "observed"
    return steps


def _same(ours: Sequence[float], theirs: Sequence[float]) -> bool:
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(math.isclose(float(a), b, abs_tol=_TOLERANCE) for a, b in pairs)
