"""What each half wrote down. Step n holds the nth exchange, and step 0 is the handshake."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

PLAYER_FILE = "echo-player.jsonl"
TRAINER_FILE = "echo-trainer.jsonl"


class UnreadableError(Exception):
    """A ledger holds a value of a type that no version of the API gives."""


@dataclass(frozen=True)
class LedgerEntry:
    step: int


@dataclass(frozen=True)
class Half(LedgerEntry):
    """The first entry of each ledger."""

    lacks: tuple[str, ...] = ()
    # The trainer's: what the harness told both halves not to try.
    left_out: tuple[str, ...] = ()
    channels_first: bool = False
    # Through package 0.13 an episode's end is a flag on the agent's next decision.
    ends_at_next_decision: bool = False
    # Whether an episode's last observation moves a stack on, as any other does.
    updates_sensors_at_end: bool = False
    # Before Release 1 the packages differ on what happens around an episode's end.
    settled: bool = True
    # The trainer's: the class of the side channel that carries each feature.
    side_channels: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Message(LedgerEntry):
    feature: str
    name: str
    value: Any


class Sent(Message):
    pass


class Received(Message):
    pass


class Reset(LedgerEntry):
    pass


@dataclass(frozen=True)
class Action:
    continuous: tuple[float, ...]
    discrete: tuple[int, ...]


# The player's entries.


@dataclass(frozen=True)
class OfAgent(LedgerEntry):
    agent: int


@dataclass(frozen=True)
class Joined(OfAgent):
    behavior: str
    team: int
    continuous: int
    branches: tuple[int, ...]
    # Zero for an agent that asks for each decision itself.
    period: int
    repeats: bool
    max_steps: int


@dataclass(frozen=True)
class Grouped(OfAgent):
    group: int
    id: int


class Asked(OfAgent):
    pass


class Began(OfAgent):
    pass


@dataclass(frozen=True)
class Frame:
    """What one sensor was given. An image has its channels last, whatever the package does."""

    name: str
    shape: tuple[int, ...]
    values: tuple[float, ...]
    stacks: int = 1
    compressed: bool = False
    goal: bool = False


@dataclass(frozen=True)
class Observed(OfAgent):
    # The last is the agent's own vector, whose first value is unique to this observation.
    sensors: tuple[Frame, ...]
    # Each is a branch and an action.
    forbidden: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Acted(Action, OfAgent):
    pass


@dataclass(frozen=True)
class Rewarded(LedgerEntry):
    agents: tuple[int, ...]
    how: Literal["add", "set"]
    value: float
    for_group: bool = False


@dataclass(frozen=True)
class Call(LedgerEntry):
    agents: tuple[int, ...]
    what: Literal["join", "leave", "end", "interrupt"]


class Calling(Call):
    pass


class Returned(Call):
    pass


@dataclass(frozen=True)
class Drawn(LedgerEntry):
    name: str
    draws: tuple[float, ...]


@dataclass(frozen=True)
class Compared(LedgerEntry):
    """Something that the trainer never sees."""

    topic: str
    what: str
    expected: Any
    got: Any
    at_shutdown: bool = False


# The trainer's entries.


@dataclass(frozen=True)
class Observation:
    shape: tuple[int, ...]
    values: tuple[float, ...]
    name: str | None = None
    goal: bool = False
    variable: bool = False


@dataclass(frozen=True)
class Arrived(LedgerEntry):
    """One agent's report as the trainer's API handed it over, and the action that answered it."""

    behavior: str
    continuous: int
    branches: tuple[int, ...]
    id: str
    observations: tuple[Observation, ...]
    reward: float
    done: bool
    interrupted: bool
    # For each branch, whether each action is forbidden.
    mask: tuple[tuple[bool, ...], ...] | None
    answer: Action | None
    group_id: int | None = None
    group_reward: float | None = None


@dataclass(frozen=True)
class Sampler(LedgerEntry):
    name: str
    intervals: tuple[tuple[float, float], ...] = ()
    # The mean and the standard deviation.
    normal: tuple[float, float] | None = None


@dataclass(frozen=True)
class Raised(LedgerEntry):
    message: str


class Finished(LedgerEntry):
    pass


_OF_BOTH = (Half, Sent, Received, Reset)
_OF_THE_PLAYER = (Joined, Grouped, Asked, Began, Observed, Acted, Rewarded, Calling, Returned, Drawn, Compared)
_OF_THE_TRAINER = (Arrived, Sampler, Raised, Finished)
_KINDS = {kind.__name__.lower(): kind for kind in (*_OF_BOTH, *_OF_THE_PLAYER, *_OF_THE_TRAINER)}
Kind = TypeVar("Kind", bound=LedgerEntry)


def only(kind: type[Kind], entries: Sequence[LedgerEntry]) -> list[Kind]:
    return [entry for entry in entries if isinstance(entry, kind)]


def read(path: Path) -> list[LedgerEntry]:
    """A half that was stopped may have left no file, or half a line."""
    lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    try:
        return [_adapter(fields["kind"]).validate_python(fields) for fields in map(json.loads, lines)]
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise UnreadableError(f"{path.name} holds a `{place}` that cannot be compared. {first['msg']}.") from None


@cache
def _adapter(kind: str) -> TypeAdapter[LedgerEntry]:
    return TypeAdapter(_KINDS[kind])


def is_finished(path: Path) -> bool:
    return path.exists() and b'"finished"' in path.read_bytes()
