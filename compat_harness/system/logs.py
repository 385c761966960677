"""Reads logs of any size in bounded memory."""

import os
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from compat_harness.system.decoding import decoded

MAX_LINE_BYTES = 8192
_END_BYTES = 1024 * 1024
_LINE = re.compile(rf"(?!\Z)(.{{0,{MAX_LINE_BYTES}}})\n?")
_EXCERPT_LINES = 12
_EXCERPT_WIDTH = 400


class Follower:
    """Gives each line of a growing file once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset = 0

    def new_lines(self, most: int = 20_000) -> Iterator[str]:
        if not self._path.is_file():
            return
        with self._path.open("rb") as file:
            file.seek(self._offset)
            for _ in range(most):
                line = file.readline(MAX_LINE_BYTES)
                if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                    return
                self._offset += len(line)
                yield from _lines_in(line)


def lines(path: Path) -> Iterator[str]:
    if path.is_file():
        with path.open("rb") as file:
            while line := file.readline(MAX_LINE_BYTES):
                yield from _lines_in(line)


def ends(path: Path) -> Iterator[str]:
    """The lines of a log's start and of its end, where causes are, so that a huge log cannot delay a verdict."""
    if path.is_file():
        with path.open("rb") as file:
            # Each cut is at the end of a line, so that no character is halved.
            content = file.read(_END_BYTES) + file.readline(MAX_LINE_BYTES)
            if (end := os.fstat(file.fileno()).st_size - _END_BYTES) > file.tell():
                file.seek(end)
                file.readline(MAX_LINE_BYTES)
            content += file.read(_END_BYTES)
        yield from _lines_in(content)


def first_match(path: Path, pattern: str) -> re.Match[str] | None:
    return next(filter(None, map(re.compile(pattern).search, lines(path))), None)


def excerpt(path: Path, *, around: str | None = None) -> str:
    """The lines that lead up to the first match of `around`, else the last lines."""
    window: deque[str] = deque(maxlen=_EXCERPT_LINES)
    for line in filter(str.strip, ends(path)):
        window.append(line[:_EXCERPT_WIDTH])
        if around and re.search(around, line):
            break
    return "\n".join(window)


def entry(path: Path, pattern: str) -> str | None:
    """The first line that matches, with the Python traceback that leads to it or the indented lines that follow it."""
    window: deque[str] = deque(maxlen=_EXCERPT_LINES)
    remaining = ends(path)
    for line in remaining:
        if line.startswith("Traceback ("):
            window.clear()
            window.append(line)
        elif re.search(pattern, line):
            window.append(line[:_EXCERPT_WIDTH])
            following = takewhile(lambda more: more.startswith(" "), remaining)
            window.extend(more[:_EXCERPT_WIDTH] for more in islice(following, _EXCERPT_LINES - len(window)))
            return "\n".join(window)
        elif window and line.startswith(" "):
            window.append(line[:_EXCERPT_WIDTH])
        else:
            window.clear()
    return None


def _lines_in(content: bytes) -> Iterator[str]:
    return (line[1] for line in _LINE.finditer(decoded(content)))
