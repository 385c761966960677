"""Recognises known causes of failure in logs. The knowledge is in `diagnoses.yaml` and the catalogue's faults."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import yaml

from compat_harness.compatibility import editors, training_faults
from compat_harness.results import Reason
from compat_harness.system import logs, platforms


@dataclass(frozen=True)
class Diagnosis:
    """A row of `diagnoses.yaml`, which explains the fields, and the log in which it was found."""

    cause: str
    log_kinds: Sequence[str]
    phrase: str
    why: str
    fix: str
    setup: bool = False
    only: Sequence[str] = ()
    when: str = ""
    install: str = ""
    with_others: str | None = None
    also: str = ""
    unless: str = ""
    python: str = ""
    by_hand: str = ""
    source: str | None = None
    log: Path | None = None

    def found_in(self, lines: Sequence[str], python: str | None = None) -> "Diagnosis | None":
        """`python` is the version that wrote the log, where that is known."""
        match = _first(self.phrase, lines)
        if not match or (self.also and not _first(self.also, lines)) or (self.unless and _first(self.unless, lines)):
            return None
        if self.python and not editors.is_new_enough(python or _python_in(lines), self.python):
            return None
        return replace(self, why=self.why.replace("{1}", match[1])) if "{1}" in self.why else self

    def fix_by_hand(self, trainer: str | None) -> str:
        """The fix for a log that the user made without the harness, and so with none of its flags."""
        install = platforms.current().command_line(["pip", "install", self.install])
        fix = self.by_hand or (f"Run `{install}` in the trainer's environment." if self.install else self.fix)
        return fix.replace("{trainer}", trainer or "VERSION")

    @property
    def requirement(self) -> str | None:
        """The name of the dependency that is too new, too old or missing."""
        return re.split("[<=>]", self.install)[0] or None

    def fix_under(self, deps: str) -> str:
        """The fix for a run with this `--deps`. `--deps=release` mends any problem with a dependency."""
        return f"Use --deps=release. {self.fix}" if self.install and deps != "release" else self.fix


def in_logs(
    named_logs: dict[str, Path], message: str = "", reason: Reason | None = None, *, setup: bool = True
) -> Diagnosis | None:
    """`named_logs` has keys such as `trainer` or `player-1`, whose first word is the kind of log.

    Without `setup`, causes that would mean "could not test" are not looked for.
    """
    texts: list[tuple[str, Path | None, list[str]]] = [("message", None, [message])]
    texts += [(name.split("-")[0], path, list(logs.ends(path))) for name, path in named_logs.items()]
    for row in rows():
        if (not row.only or reason in row.only) and (setup or not row.setup) and re.search(row.when, message):
            for kind, path, lines in texts:
                if kind in row.log_kinds and (found := row.found_in(lines)):
                    return replace(found, log=path)
    return None


def named(cause: str) -> Diagnosis:
    return next(row for row in rows() if row.cause == cause)


def requirement_behind(cause: str | None) -> str | None:
    return next((row.requirement for row in rows() if row.cause == cause), None)


@cache
def rows() -> list[Diagnosis]:
    table = yaml.load(Path(__file__).with_name("diagnoses.yaml").read_bytes(), yaml.CSafeLoader)
    return [*_known_faults(), *(Diagnosis(log_kinds=row.pop("in"), **row) for row in table)]


def _known_faults() -> Iterator[Diagnosis]:
    for row in editors.rows():
        yield Diagnosis(row.name, ["editor"], row.sign, row.message, row.fix, setup=True, source=row.source)
    # In a run the trainer may be a fork, with the same sign for a fault of its own. The checks know its version.
    for fault in training_faults.rows():
        if fault.sign:
            yield Diagnosis(fault.name, ["user"], fault.sign, fault.why(), fault.fix, source=fault.source)


def _first(pattern: str, lines: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, map(re.compile(pattern).search, lines)), None)


def _python_in(lines: Sequence[str]) -> str | None:
    """From a traceback's paths. Python has frozen `runpy` since 3.11."""
    if path := _first(r"(?i)[\\/.]python[ .]?3\.?(\d{1,2})[\\/_]", lines):
        return f"3.{path[1]}"
    return "3.11" if _first("<frozen runpy>", lines) else None
