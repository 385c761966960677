"""Formats lists, counts and sizes for messages, and escapes text for terminals, XML and Markdown."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

_ANSI_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# An underscore inside a word, as in `release_1`, never starts emphasis.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def printable(text: str) -> str:
    """Without control characters, which drive terminals and are not legal XML."""
    return _UNPRINTABLE.sub("", _ANSI_SEQUENCE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markdown_text(text: str) -> str:
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 7 more` when there are more than `most`."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def ranges(chosen: Collection[str], in_order: Iterable[str]) -> str:
    """As in `0.16.0 to 0.19.0, 0.21.0`. A range holds every name that stands between its ends."""
    runs = [list(run) for is_chosen, run in groupby(in_order, key=lambda name: name in chosen) if is_chosen]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


def size(byte_count: float) -> str:
    return f"{byte_count / 1e9:.1f} GB" if byte_count >= 1e9 else f"{byte_count / 1e6:.0f} MB"
