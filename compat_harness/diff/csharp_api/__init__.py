"""Compares the types, members, script GUIDs and saved fields that users' scripts and prefabs rely on."""

from collections.abc import Iterator

from compat_harness.diff.changed_files import unchanged
from compat_harness.diff.csharp_api import assets, changes
from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.csharp_api.runtime import EXTENSIONS_ROOT, read_both
from compat_harness.diff.finding import Finding, additions, unread
from compat_harness.diff.revision import Revision
from compat_harness.source import places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.source_files import SourceFiles, file_name
from compat_harness.system.text import listed

_DIRECTION = "old C# code with new package"
_KEEP_IT = "Update the code that uses it, or keep the old form as obsolete."
_MOST_MOVED_TYPES_NAMED = 60


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    old_files, new_files = (revision.read("csharp-api", "the C# API", _runtime_files) for revision in (old, new))
    roots = [*places.CSHARP_ROOTS]
    out_of_reach = [revision for revision in (old, new) if revision.csharp.is_submodule(EXTENSIONS)]
    for revision in out_of_reach:
        yield unread("csharp-api", "the extensions package", revision.label, f"{EXTENSIONS} is a submodule.")
    # The extensions were never published, so a published release has none to compare.
    if not out_of_reach and not old.is_published and not new.is_published:
        roots.append(EXTENSIONS_ROOT)
    if unchanged(old_files, new_files, *roots):
        return
    before, after = read_both(old_files, new_files, roots)
    for revision, runtime in ((old, before), (new, after)):
        for path, why in runtime.unread.items():
            yield unread("csharp-api", f"the types in {file_name(path)}", revision.label, why, path)
    moves: dict[str, list[ApiChange]] = {}
    found = list(changes.between(before, after))
    for change in found:
        if change.kind in ("namespace-changed", "package-changed"):
            moves.setdefault(change.message.removeprefix(change.type.name), []).append(change)
        else:
            yield _finding(change, change.message)
    for rest_of_message, group in moves.items():
        names = listed(sorted(change.type.name for change in group), _MOST_MOVED_TYPES_NAMED)
        yield _finding(group[0], names + rest_of_message)
    yield from assets.compare(before, after)
    yield from additions("csharp-api", "public types", changes.added_types(before, after))
    yield from additions("csharp-api", "members", changes.added_members(before, after, found))


def _runtime_files(revision: Revision) -> SourceFiles:
    revision.csharp.require(*places.CSHARP_ROOTS)
    return revision.csharp


def _finding(change: ApiChange, message: str) -> Finding:
    fix = _KEEP_IT if change.level == "break" and change.kind != "namespace-changed" else change.fix
    return Finding(change.level, "csharp-api", change.kind, message, change.where, _DIRECTION, fix, change.fix)
