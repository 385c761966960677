"""Collects edits to a project's files, and writes them as a patch that changes no other byte."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from compat_harness.projects.project import Project
from compat_harness.system.decoding import decoded, encoding_of

_CONTEXT = 3
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_LINE_END = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    """The offsets count bytes of the file's text as the readers have it: in UTF-8, with line feeds."""

    start: int
    end: int
    text: str


class _Splice(NamedTuple):
    """An edit, in the bytes of the file itself."""

    start: int
    end: int
    content: bytes


class Patch:
    def __init__(self, project: Project) -> None:
        self._files = project.files
        self._root = project.root.resolve()
        self._diffs: dict[Path, bytes] = {}

    def add(self, where: str, edits: Iterable[Edit]) -> bool:
        """Takes all the edits of one file, or none of them. Says whether it took them."""
        file, ordered = self._files.file(where).resolve(), sorted(set(edits))
        # Git follows no link and leaves no folder, and Unity undoes a change to its Library.
        if not ordered or not file.is_relative_to(self._root) or file.is_relative_to(self._root / "Library"):
            return False
        if any(first.end > second.start for first, second in pairwise(ordered)):
            return False
        content = self._files.read(where) or b""
        try:
            splices = list(_splices(content, ordered))
        except UnicodeError:
            return False
        self._diffs[file] = _heading(file.relative_to(self._root)) + b"".join(_hunks(content, splices))
        return True

    def content(self) -> bytes:
        return b"".join(diff for _, diff in sorted(self._diffs.items()))


def _splices(content: bytes, edits: list[Edit]) -> Iterator[_Splice]:
    mark, codec = encoding_of(content)
    written = content[len(mark) :].decode(codec)
    text = decoded(content)
    if _LINE_END.sub("\n", written) != text or len(mark + written.encode(codec)) != len(content):
        raise UnicodeError("The offsets of the text do not lead to those of the file.")
    pairs = [found.start() - count for count, found in enumerate(re.finditer("\r\n", written))]
    utf8 = text.encode()

    def position(offset: int) -> int:
        characters = len(utf8[:offset].decode())
        return characters + bisect_left(pairs, characters)

    for edit in edits:
        start, end = position(edit.start), position(edit.end)
        line_end = _LINE_END.search(written, start) or _LINE_END.search(written)
        new = edit.text.replace("\n", line_end[0] if line_end else "\n").encode(codec)
        yield _Splice(len(mark + written[:start].encode(codec)), len(mark + written[:end].encode(codec)), new)


def _heading(path: Path) -> bytes:
    """With a `diff --git` line, git would take the path from the top of the repository, and skip the file."""
    name = os.fsencode(path.as_posix())
    escaped = re.sub(rb'[\x00-\x1f"\\]', lambda found: b"\\%03o" % found[0][0], name)
    form = b"%s/%s\t\n" if escaped == name else b'"%s/%s"\n'
    return b"--- " + form % (b"a", escaped) + b"+++ " + form % (b"b", escaped)


def _hunks(content: bytes, splices: list[_Splice]) -> Iterator[bytes]:
    """The changed lines are known, so nothing is searched for. A scene may have a million lines."""
    lines = _LINE.findall(content)
    starts = [0, *accumulate(map(len, lines))]
    groups: list[list[_Splice]] = []

    def line_at(offset: int) -> int:
        return min(bisect_right(starts, offset), len(lines)) - 1

    for splice in splices:
        if groups and line_at(splice.start) - line_at(groups[-1][-1].end) <= 2 * _CONTEXT:
            groups[-1].append(splice)
        else:
            groups.append([splice])
    grown = 0
    for group in groups:
        first, last = line_at(group[0].start), line_at(group[-1].end) + 1
        changed = content[starts[first] : starts[last]]
        for start, end, new in reversed(group):
            changed = changed[: start - starts[first]] + new + changed[end - starts[first] :]
        old_lines, new_lines = lines[first:last], _LINE.findall(changed)
        before, after = lines[max(0, first - _CONTEXT) : first], lines[last : last + _CONTEXT]
        top, around = first - len(before) + 1, len(before) + len(after)
        yield b"@@ -%d,%d +%d,%d @@\n" % (top, around + len(old_lines), top + grown, around + len(new_lines))
        yield _marked(b" ", before) + b"".join(_compared(old_lines, new_lines)) + _marked(b" ", after)
        grown += len(new_lines) - len(old_lines)


def _compared(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            yield _marked(b" ", old[old_start:old_end])
        else:
            yield _marked(b"-", old[old_start:old_end]) + _marked(b"+", new[new_start:new_end])


def _marked(sign: bytes, lines: list[bytes]) -> bytes:
    return b"".join(
        sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n") for line in lines
    )
