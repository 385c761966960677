"""Shows a command's stages and notes on standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compat_harness.cli.console import is_terminal, say
from compat_harness.system import logs
from compat_harness.system.progress import Progress
from compat_harness.system.text import one_line, printable

_SHORT_SECONDS = 2


@dataclass(eq=False)
class _Stage:
    line: str
    log: logs.Follower | None
    began: float = field(default_factory=time.monotonic)
    latest: str = ""

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    def so_far(self) -> str:
        """A short stage shows no log, which may be an earlier run's."""
        if self.seconds < _SHORT_SECONDS:
            return self.line
        with suppress(OSError):
            for line in self.log.new_lines() if self.log else ():
                if line.strip() and not line.startswith("$ "):
                    self.latest = one_line(line.strip())
        return printable(f"{self.line} ({self.seconds:.0f} s) {self.latest}")


class _Board:
    """The stages that are under way, each with a spinner, its time and the last line of its log."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stages: list[_Stage] = []
        self._drawn = ExitStack()

    @contextmanager
    def showing(self, stage: _Stage) -> Iterator[None]:
        with self.lifted():
            self._stages.append(stage)
        try:
            yield
        finally:
            with self.lifted():
                self._stages.remove(stage)
                say(f"{stage.line} ({stage.seconds:.1f} s)", err=True)

    @contextmanager
    def lifted(self) -> Iterator[None]:
        """What is printed inside the block ends up above the board."""
        with self._lock:
            self._drawn.close()
            yield
            if self._stages:
                self._draw()

    def _draw(self) -> None:
        from rich.console import Console
        from rich.live import Live

        console = Console(file=sys.stderr)
        live = Live(self, console=console, transient=True, redirect_stdout=False, redirect_stderr=False)
        self._drawn.enter_context(live)

    def __rich__(self) -> Any:
        from rich.text import Text

        spinner = "|/-\\"[int(time.monotonic() * 4) % 4]
        lines = [f"{spinner} {stage.so_far()}" for stage in list(self._stages)]
        return Text("\n".join(lines), no_wrap=True, overflow="crop")


class ConsoleProgress(Progress):
    """A board on a terminal, and plain lines in a pipe."""

    def __init__(self) -> None:
        self._noted: set[str] = set()
        self._board = _Board()

    @contextmanager
    def stage(self, name: str, detail: str, log: Path | None = None) -> Iterator[None]:
        line = f"{name:<8} {one_line(detail)}"
        if is_terminal():
            with self._board.showing(_Stage(line, logs.Follower(log) if log else None)):
                yield
        else:
            say(line, err=True)
            yield

    def note(self, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            with self._board.lifted():
                say(f"{'note':<8} {one_line(text)}", colour="yellow", err=True)


class NotesOnly(ConsoleProgress):
    """Shows notes and no stages, for pairs that run side by side."""

    @contextmanager
    def stage(self, name: str, detail: str, log: Path | None = None) -> Iterator[None]:
        yield
