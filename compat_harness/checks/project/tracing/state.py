"""What is known at one point of a method."""

import math
from dataclasses import dataclass, field, replace

from compat_harness.checks.project.tracing.values import Role, Value
from compat_harness.formats.csharp.types import Type


@dataclass(frozen=True)
class Frame:
    """The method that is being followed."""

    owner: Type
    where: str
    # Whether `this` is the agent, whose saved fields are known.
    is_the_agent: bool
    depth: int = 0


@dataclass(frozen=True)
class ActionUse:
    kind: Role
    index: int
    where: str
    # False if it lies in a branch that may never run.
    is_certain: bool


@dataclass
class State:
    # The observations written so far.
    least: int = 0
    most: float = 0
    variables: dict[str, Value] = field(default_factory=dict)
    is_certain: bool = True
    has_used_actions: bool = False

    @property
    def has_begun(self) -> bool:
        return self.most > 0 or self.has_used_actions

    def write(self, count: int | None) -> None:
        self.least += count or 0
        self.most += math.inf if count is None else count

    def branch(self) -> "State":
        """A copy, for code that may not run."""
        return replace(self, variables=dict(self.variables), is_certain=False)

    def merge(self, other: "State") -> None:
        self.least, self.most = min(self.least, other.least), max(self.most, other.most)
        shared = self.variables.keys() & other.variables.keys()
        self.variables = {name: self.variables[name].or_else(other.variables[name]) for name in shared}
        self.is_certain &= other.is_certain
        self.has_used_actions |= other.has_used_actions
