"""Names changes to the code that speaks the protocol, whose effect only a run can show."""

from collections.abc import Iterator

from compat_harness.declarations.logic import LogicChange, changed_logic
from compat_harness.diff.finding import Finding, Surface, unread
from compat_harness.diff.wire.mixed_pair import MixedPair
from compat_harness.errors import SetupError
from compat_harness.source.source_files import file_name
from compat_harness.system.text import listed

_MOST_METHODS_NAMED = 12


def changed(pair: MixedPair) -> Iterator[Finding]:
    if pair.before.logic_files.value is None or pair.after.logic_files.value is None:
        return
    language = pair.after.language
    try:
        changes = changed_logic(pair.before, pair.after)
    except SetupError as error:
        yield unread(
            "wire", f"the {language} side's protocol logic", f"{pair.old.label} or {pair.new.label}", error.message
        )
        return
    yield from logic_warnings("wire", f"{language} protocol logic", changes, pair.direction, pair.settling_run)


def logic_warnings(
    surface: Surface, subject: str, changes: list[LogicChange], direction: str, fix: str
) -> Iterator[Finding]:
    """One for each file."""
    by_path: dict[str, list[LogicChange]] = {}
    for change in changes:
        by_path.setdefault(change.path, []).append(change)
    for path, group in by_path.items():
        message = f"{subject} changed in {file_name(path)}: {listed(map(_described, group), _MOST_METHODS_NAMED)}."
        lines = tuple(None if change.removed else change.line for change in group)
        yield Finding("warning", surface, "logic-changed", message, path, direction, fix, lines=lines)


def _described(change: LogicChange) -> str:
    name = change.method or "a statement"
    return f"{name} (removed)" if change.removed else f"{name} (line {change.line})"
