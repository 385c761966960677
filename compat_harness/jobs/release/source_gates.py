"""The conditions for a release that its source alone settles."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from compat_harness.compatibility import catalog
from compat_harness.declarations.fact import Fact
from compat_harness.declarations.python import syntax as python_syntax
from compat_harness.diff import Finding
from compat_harness.diff.finding import BOTH_NEW, UNBUMPED, UNREAD
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError
from compat_harness.formats.csharp import syntax as csharp_syntax
from compat_harness.jobs.release import callers
from compat_harness.results import Gate, Verdict
from compat_harness.source import places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.repository import Repository
from compat_harness.source.source_files import SourceFiles
from compat_harness.system.text import counted, listed

_SHIPPED = (places.PACKAGE, EXTENSIONS, *places.CSHARP_ROOTS, *places.PYTHON_FOLDERS)
_PARSERS = {".cs": csharp_syntax.parsed_file, ".py": python_syntax.parsed_file}
_OTHER_TEXT = (".json", ".asmdef", ".meta", ".md", ".txt", ".toml", ".cfg", ".yaml")
_CONFLICT = re.compile(r"^(<{7}|>{7}) ", re.M)
_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
_MOST_FAULTS_NAMED = 3


def of(repository: Repository, old: Revision | None, new: Revision, findings: list[Finding]) -> list[Gate]:
    """`findings` are those from `old`, the baseline, to `new`, the working tree."""
    package, trainer = new.package, new.trainer
    gates = [
        _whole_source(repository, old, new),
        _same("same protocol", {"Python": trainer.protocol, "C#": package.protocol}),
        _same("Python versions agree", _python_versions(new)),
    ]
    if new.csharp.paths(places.PACKAGE):
        versions = {"package.json": package.manifest_version, "k_PackageVersion": package.version}
        gates.append(_same("package versions agree", versions))
    if old is None:
        return [*gates, _no_baseline()]
    return [*gates, _halves_agree(old, new, findings), _wire(old.label, findings)]


def own_csharp(old: Revision, new: Revision) -> tuple[Gate, list[Finding]]:
    """The condition that the tree's C# has followed its own changes, and the lines that may not have."""
    name = "C# follows its API"
    try:
        lines = callers.findings(old.csharp, new.csharp)
    except SetupError as error:
        return Gate(name, Verdict.ERROR, error.message), []
    if stale := [line.message for line in lines if line.level == "break"]:
        return Gate(name, Verdict.FAIL, _first_few(stale)), lines
    if lines:
        return Gate(name, Verdict.ERROR, _first_few([line.message for line in lines])), lines
    return Gate(name, Verdict.PASS, f"No script was found to use what has gone since {old.label}."), lines


def version_warnings(new: Revision) -> Iterator[Finding]:
    for holder, fact in (_python_versions(new) | {places.PACKAGE: new.package.manifest_version}).items():
        if re.search(r"(?<![a-z])dev", (fact.value or "").lower()):
            message = f"{holder} has the development version {fact.value}."
            fix = "Set the version of the release before you tag it."
            yield Finding("warning", "requirements", "development-version", message, fact.where, fix=fix)


def _python_versions(revision: Revision) -> dict[str, Fact[Any]]:
    present = [folder for folder in places.PYTHON_FOLDERS if revision.python.paths(folder)]
    return {folder: revision.trainer.version_of(folder) for folder in present or [places.TRAINER_DISTRIBUTION]}


def _same(name: str, facts: Mapping[str, Fact[Any]]) -> Gate:
    message = f"{listed(f'{holder} has {fact.read or UNREAD}' for holder, fact in facts.items())}."
    if len({fact.read for fact in facts.values()} - {None}) > 1:
        return Gate(name, Verdict.FAIL, message)
    if reasons := [fact.why or "" for fact in facts.values() if fact.read is None]:
        return Gate(name, Verdict.ERROR, " ".join([message, *dict.fromkeys(reasons)]))
    return Gate(name, Verdict.PASS, message)


def _whole_source(repository: Repository, old: Revision | None, new: Revision) -> Gate:
    name = "source is whole"
    files = new.python
    paths = [path for path in files.paths(*_SHIPPED) if path.endswith((*_PARSERS, *_OTHER_TEXT))]
    # Only files that changed since the baseline are judged.
    changed = [path for path in paths if old is None or not files.same(old.python, path)]
    faults = [*_unfinished(repository), *filter(None, (_fault_in(files, path) for path in changed))]
    if faults:
        return Gate(name, Verdict.ERROR, _first_few(faults))
    return Gate(name, Verdict.PASS, f"No conflict and no syntax error in {counted(len(changed), 'changed file')}.")


def _unfinished(repository: Repository) -> Iterator[str]:
    for ref, operation in _UNFINISHED.items():
        if repository.resolve(ref):
            yield f"A {operation} is under way: finish or abort it."
    entries = repository.git("ls-files", "--unmerged", "-z").split("\0")
    if unmerged := dict.fromkeys(entry.partition("\t")[2] for entry in entries if entry):
        yield f"git has unresolved conflicts in {listed(unmerged)}."


def _fault_in(files: SourceFiles, path: str) -> str | None:
    try:
        if _CONFLICT.search(files.code(path)):
            return f"{path} holds conflict markers."
        for suffix, parse in _PARSERS.items():
            if path.endswith(suffix):
                parse(files, path)
    except SetupError as error:
        return error.message
    return None


def _halves_agree(old: Revision, new: Revision, findings: list[Finding]) -> Gate:
    name = "halves agree"
    if splits := [each.message for each in findings if each.level == "break" and each.direction == BOTH_NEW]:
        return Gate(name, Verdict.FAIL, _first_few(splits))
    tensors = ((old.trainer.tensors, new.trainer.tensors), (old.package.tensor_names, new.package.tensor_names))
    if unread := [f"The {now.title} are unread. {now.why}" for was, now in tensors if was.read and not now.read]:
        return Gate(name, Verdict.ERROR, _first_few(unread))
    return Gate(name, Verdict.PASS, "No declaration of this tree's C# newly contradicts its Python.")


def _no_baseline() -> Gate:
    message = f"There is no tag of an earlier release, such as {catalog.tagged_packages()[-1].tag}, to compare with."
    fix = "Run `git fetch --tags`, with --unshallow in a shallow clone, or give --baseline."
    return Gate("no silent wire break", Verdict.ERROR, f"{message} {fix}")


def _wire(baseline: str, findings: list[Finding]) -> Gate:
    name = "no silent wire break"
    if silent := [each.message for each in findings if each.kind == UNBUMPED]:
        return Gate(name, Verdict.FAIL, f"Since {baseline}: {' '.join(silent)}")
    if unread := [each.message for each in findings if each.surface == "wire" and each.kind == UNREAD]:
        return Gate(name, Verdict.ERROR, _first_few(unread))
    return Gate(name, Verdict.PASS, f"None found since {baseline}, and no part of the wire was unread.")


def _first_few(sentences: list[str]) -> str:
    more = len(sentences) - _MOST_FAULTS_NAMED
    return " ".join(sentences[:_MOST_FAULTS_NAMED]) + (f" And {more} more." if more > 0 else "")
