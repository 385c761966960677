"""How inner code tells the user what it is doing, without knowing where that is shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Progress:
    """Shows nothing. The command line supplies one that does."""

    @contextmanager
    def stage(self, name: str, detail: str, log: Path | None = None) -> Iterator[None]:
        """`log` is where a long stage says how far it is. It must hold no secret."""
        yield

    def note(self, text: str) -> None:
        pass
