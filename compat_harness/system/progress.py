"""How inner code tells the user what it is doing, without knowing where that is shown."""

from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """Shows nothing. The command line supplies one that does."""

    @contextmanager
    def stage(self, name: str, detail: str) -> Iterator[None]:
        yield

    def note(self, text: str) -> None:
        pass
