"""One value that a trainer or package declares, and whether it came from source or from the catalogue."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from compat_harness.errors import SetupError

T = TypeVar("T")

Origin = Literal["read", "catalogued", "unread"]
# What a reader returns: a value, and the file that declares it.
Found = tuple[T, str | None]


@dataclass(frozen=True)
class Fact(Generic[T]):
    title: str
    origin: Origin
    value: T | None = None
    # Why it could not be read from the source. None if it was read, or if there is no source.
    why: str | None = None
    where: str | None = None
    # The revision that it describes, and the release whose catalogue row gave the value.
    revision: str = ""
    row: str | None = None
    # What would let an unread fact be read, where that is known.
    fix: str | None = None

    @property
    def read(self) -> T | None:
        """The value, if the source itself gave it."""
        return self.value if self.origin == "read" else None

    @property
    def is_substitute(self) -> bool:
        """Whether the value came from the catalogue because the source could not be read."""
        return self.origin == "catalogued" and self.why is not None

    def required(self) -> T:
        if self.origin == "unread":
            raise SetupError(f"Unread at {self.revision}: the {self.title}. {self.why}", fix=self.fix)
        return self.value  # type: ignore[return-value]


def substitutions(*facts: Fact[Any]) -> list[str]:
    """A note for each of these facts that came from the catalogue in place of the source."""
    return [
        f"Unread at {fact.revision}: the {fact.title}. {fact.why} "
        f"The catalogue's value for {fact.row} is used instead: {fact.value}."
        for fact in facts
        if fact.is_substitute
    ]
