"""Recognises known causes of failure in logs. The knowledge is all in `diagnoses.yaml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import yaml

from compat_harness.results import Reason
from compat_harness.system import logs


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
    log: Path | None = None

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
                if kind in row.log_kinds and any(map(re.compile(row.phrase).search, lines)):
                    return replace(row, log=path)
    return None


def requirement_behind(cause: str | None) -> str | None:
    return next((row.requirement for row in rows() if row.cause == cause), None)


@cache
def rows() -> list[Diagnosis]:
    table = yaml.load(Path(__file__).with_name("diagnoses.yaml").read_bytes(), yaml.CSafeLoader)
    return [Diagnosis(log_kinds=row.pop("in"), **row) for row in table]
