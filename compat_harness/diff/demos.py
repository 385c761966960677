"""The demo surface: does a trainer read the `.demo` files that a package records?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from compat_harness.declarations import demos
from compat_harness.declarations.demos import Layout
from compat_harness.declarations.fact import Fact
from compat_harness.declarations.logic import FileLogic, changed_logic
from compat_harness.diff.finding import BOTH_NEW, NEW_TRAINER, OLD_TRAINER, Finding, unread
from compat_harness.diff.revision import Half, Revision, UnreadSurface, settling_run
from compat_harness.diff.wire.logic import logic_warnings
from compat_harness.errors import SetupError
from compat_harness.source.source_files import SourceFiles
from compat_harness.system.text import listed

_WHAT = "the layout of demos"
# These are compared by their values.
_CONSTANTS = ("MetaDataBytes", "ApiVersion", "INITIAL_POS", "SUPPORTED_DEMONSTRATION_VERSIONS")
_ACTIONS = {
    NEW_TRAINER: "Record your demos again with this release.",
    OLD_TRAINER: "Upgrade the trainer before you use demos from this package.",
}


@dataclass(frozen=True)
class _DemoCode:
    """The files of one half that write or read a demo."""

    half: Half
    files: SourceFiles
    paths: list[str]
    texts: list[str]

    @classmethod
    def of(cls, half: Half, files: SourceFiles, find: Callable[[SourceFiles], list[str]]) -> "_DemoCode":
        paths = find(files)
        return cls(half, files, paths, [files.code(path) for path in paths])

    @property
    def logic_files(self) -> Fact[list[str]]:
        return Fact(_WHAT, "read", self.paths)

    def logic_in(self, path: str) -> FileLogic:
        logic = self.half.logic_in(path)
        return FileLogic(tuple(each for each in logic.routines if each.name not in _CONSTANTS), logic.private_names)


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    writers = [revision.read("demo", _WHAT, _writer) for revision in (old, new)]
    readers = [revision.read("demo", _WHAT, _reader) for revision in (old, new)]
    if all(before.texts == after.texts for before, after in (writers, readers)):
        return
    old_written, new_written = (each.read("demo", _WHAT, lambda at: demos.written(at.csharp)) for each in (old, new))
    old_expected, new_expected = (each.read("demo", _WHAT, lambda at: demos.expected(at.python)) for each in (old, new))
    known = _misfit(old_written, old_expected)
    for direction, written, expected, ages in (
        (BOTH_NEW, new_written, new_expected, ("new", "new")),
        (NEW_TRAINER, old_written, new_expected, ("new", "old")),
        (OLD_TRAINER, new_written, old_expected, ("old", "new")),
    ):
        if (misfit := _misfit(written, expected)) and misfit != known:
            message = f"The {ages[0]} trainer cannot read the {ages[1]} package's demos: {misfit}."
            where = ", ".join([written.where, expected.where])
            fix = "Keep the layout, or give the new one a version of its own and read both."
            yield Finding("break", "demo", "demo-layout", message, where, direction, fix, _ACTIONS.get(direction))
    for (before, after), direction, run in (
        (writers, OLD_TRAINER, settling_run(old, new, "features")),
        (readers, NEW_TRAINER, settling_run(new, old, "features")),
    ):
        try:
            changes = changed_logic(before, after)
        except SetupError as error:
            raise UnreadSurface(unread("demo", _WHAT, f"{old.label} or {new.label}", error.message)) from error
        yield from logic_warnings("demo", f"{after.half.language} code for demos", changes, direction, run)


def _writer(revision: Revision) -> _DemoCode:
    return _DemoCode.of(revision.package, revision.csharp, demos.writer_files)


def _reader(revision: Revision) -> _DemoCode:
    return _DemoCode.of(revision.trainer, revision.python, demos.reader_files)


def _misfit(written: Layout, expected: Layout) -> str | None:
    if written.start != expected.start:
        return f"their content starts at byte {written.start}, and it looks at byte {expected.start}"
    if written.versions and expected.versions is not None and not written.versions <= expected.versions:
        taken = listed(map(str, sorted(expected.versions))) or "none"
        return f"they are in version {max(written.versions)} of the format, and it reads {taken}"
    return None
