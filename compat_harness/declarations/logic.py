"""Finds the methods whose protocol logic differs between two revisions of one half.

Each language reduces a file to routines made of tokens, leaving out what cannot matter: comments,
layout, imports, and the wording of logs and errors. A rename alone is not a change.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from compat_harness.declarations.fact import Fact
from compat_harness.source.source_files import SourceFiles


class Token(NamedTuple):
    text: str
    line: int
    # A local variable or a parameter, whose name means nothing outside its routine.
    is_local: bool = False


@dataclass(frozen=True)
class Routine:
    """A method, a property, a field or a constant."""

    owner: str
    name: str
    line: int
    tokens: tuple[Token, ...]
    # Whether it can run although no code calls it, as Unity's `Awake` does.
    runs_unnamed: bool = False

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}".strip(".")


@dataclass(frozen=True)
class FileLogic:
    routines: tuple[Routine, ...]
    private_names: frozenset[str]


@dataclass(frozen=True)
class LogicChange:
    path: str
    method: str
    # In the new file, or in the old one for what was removed.
    line: int
    removed: bool = False


class HasLogic(Protocol):
    @property
    def files(self) -> SourceFiles | None: ...

    @property
    def logic_files(self) -> Fact[list[str]]: ...

    def logic_in(self, path: str) -> FileLogic: ...


def changed_logic(old: HasLogic, new: HasLogic) -> list[LogicChange]:
    """Raises SetupError if the logic of either cannot be read."""
    old_texts, new_texts = _texts(old), _texts(new)
    if old_texts == new_texts:
        return []
    old_words, new_words = _words(old_texts), _words(new_texts)
    before = list(_differing(old, old_texts, new_texts, new_words))
    after = list(_differing(new, new_texts, old_texts, old_words))
    # By content, so that a method that was only moved is the same method.
    old_forms, new_forms = {each.form for each in before}, {each.form for each in after}
    gone = {each.routine.title: each for each in before if each.form not in new_forms}
    changes = []
    for each in after:
        if each.form not in old_forms and each.can_matter:
            earlier = gone.get(each.routine.title)
            changes.append(LogicChange(each.path, each.routine.title, each.first_difference(earlier)))
    kept = {change.method for change in changes}
    for title, each in gone.items():
        if title not in kept and each.can_matter:
            changes.append(LogicChange(each.path, title, each.routine.line, removed=True))
    return changes


@dataclass(frozen=True)
class _Candidate:
    path: str
    routine: Routine
    # Its tokens, with numbers in place of the names that are free to change.
    form: tuple[str, ...]
    # False for a public member that the other revision never uses, so adding or removing it changes nothing.
    can_matter: bool

    def first_difference(self, earlier: "_Candidate | None") -> int:
        if earlier is None:
            return self.routine.line
        for token, now, was in zip(self.routine.tokens, self.form, earlier.form, strict=False):
            if now != was:
                return token.line
        return self.routine.tokens[min(len(earlier.form), len(self.form) - 1)].line


def _differing(
    half: HasLogic, texts: dict[str, str], other_texts: dict[str, str], other_words: set[str]
) -> Iterator[_Candidate]:
    """The routines in the files whose text differs in the other revision."""
    shared = set(other_texts.values())
    for path, text in texts.items():
        if text in shared:
            continue
        logic = half.logic_in(path)
        renamed = logic.private_names - _words({path: other_texts[path]} if path in other_texts else other_texts)
        for routine in logic.routines:
            can_matter = routine.runs_unnamed or routine.name in other_words or routine.name in logic.private_names
            yield _Candidate(path, routine, _form(routine, renamed), can_matter)


def _form(routine: Routine, renamed: frozenset[str]) -> tuple[str, ...]:
    numbers: dict[str, int] = {}
    form = []
    for token in routine.tokens:
        if token.is_local or token.text in renamed:
            form.append(f"${numbers.setdefault(token.text, len(numbers))}")
        else:
            form.append(token.text)
    return tuple(form)


def _texts(half: HasLogic) -> dict[str, str]:
    paths = half.logic_files.required()
    assert half.files
    return {path: half.files.code(path) for path in paths}


def _words(texts: dict[str, str]) -> set[str]:
    return {word for text in texts.values() for word in re.findall(r"\w+", text)}
