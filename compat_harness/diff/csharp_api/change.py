"""One change to the C# API, with the type and member that it is about."""

from dataclasses import dataclass

from compat_harness.diff.finding import Level
from compat_harness.formats.csharp.types import Member, Type


@dataclass(frozen=True)
class ApiChange:
    level: Level
    kind: str
    message: str
    # What the author of a script must do.
    fix: str
    # In the old package. `member` is the new one for `abstract-added`, and None if the type itself changed.
    type: Type
    member: Member | None = None
    # Their replacements in the new package, if any.
    new_type: Type | None = None
    successor: Member | None = None

    @property
    def where(self) -> str:
        return (self.new_type or self.type).where
