"""Notices changes to the code that speaks the protocol, whose effect only a run can show."""

from collections.abc import Iterator

from compat_harness.diff.finding import Finding, listed, unread
from compat_harness.diff.halves import Crossing, Half
from compat_harness.diff.reading import file_name
from compat_harness.errors import SetupError


def changed(crossing: Crossing) -> Iterator[Finding]:
    before, after = crossing.before, crossing.after
    if before.logic_files is None or after.logic_files is None:
        return
    essences = []
    for half, other in ((before, after), (after, before)):
        try:
            essences.append(_unlike(half, other))
        except SetupError as error:
            yield unread("wire", f"the {half.language} side's protocol logic", half.tree.label, error.message)
            return
    # By content, so that a file that was only moved or renamed is the same file.
    old, new = essences
    paths = [new[code] for code in new if code not in old] or [old[code] for code in old if code not in new]
    if paths:
        message = (
            f"{after.language} logic that bears on the protocol changed in "
            f"{listed([file_name(path) for path in paths])}. No declaration shows a break, but it may be one."
        )
        fix = f"Settle it with: {crossing.command()}"
        yield Finding("warning", "wire", "logic-changed", message, ", ".join(paths), crossing.direction, fix)


def _unlike(half: Half, other: Half) -> dict[str, str]:
    """Paths by their essence, for the files that the other revision does not hold word for word."""
    theirs = set(other.logic_files or ())
    differing = (p for p in half.logic_files or () if p not in theirs or half.tree.code(p) != other.tree.code(p))
    return {half.essence(path): path for path in differing}
