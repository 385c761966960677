"""What changed in the public C# types, for the scripts that use them."""

from collections.abc import Iterator, Sequence

from compat_harness.diff.csharp_api import members
from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.csharp_api.runtime import Runtime, read_both
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp.types import Type
from compat_harness.source import places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.source_files import SourceFiles
from compat_harness.source.trees import Tree


def api_changes(old: Tree, new: Tree, roots: Sequence[str]) -> list[ApiChange]:
    """Raises SetupError if any file cannot be read."""
    old_files, new_files = SourceFiles.of(old), SourceFiles.of(new)
    for files in (old_files, new_files):
        files.require(*places.CSHARP_ROOTS)
    before, after = read_both(old_files, new_files, roots)
    for runtime in (before, after):
        for why in runtime.unread.values():
            raise Unreadable(f"The C# API of {runtime.files.label} cannot be read. {why}")
    return list(between(before, after))


def between(before: Runtime, after: Runtime) -> Iterator[ApiChange]:
    for was in before.types.values():
        if not before.is_public(was) or before.may_have_lost(was) or after.may_have_lost(was):
            continue
        now = after.successor(was, before)
        if now and after.is_public(now):
            yield from _moves(was, now)
            yield from members.compare(before.lineage(was), after.lineage(now))
        elif _outer_survives(was, before, after):
            kind, fate = ("type-hidden", "is no longer public") if now else ("type-removed", "was removed")
            message = f"The {was.kind} {_in_full(was)} {fate}."
            yield ApiChange("break", kind, message, members.STOP_USING, was, new_type=now)


def added_types(before: Runtime, after: Runtime) -> list[str]:
    known = {was.name for was in before.types.values() if before.is_public(was)}
    fresh = (now for now in after.types.values() if now.name not in known)
    # A nested type comes with its new outer type.
    named = (now for now in fresh if "." not in now.name or now.name.rpartition(".")[0] in known)
    return [now.name for now in named if after.is_public(now) and not before.may_have_lost(now)]


def added_members(before: Runtime, after: Runtime, changes: list[ApiChange]) -> list[str]:
    """Those of types that were public before. One that a change names already is left out."""
    named = {(change.type.name, each) for change in changes for each in (change.member, change.successor)}
    added = []
    for was in before.types.values():
        now = after.successor(was, before)
        if now and before.is_public(was) and after.is_public(now) and not before.may_have_lost(was):
            fresh = members.added(before.lineage(was), now)
            added += [members.name_of(now, member) for member in fresh if (was.name, member) not in named]
    return added


def _moves(was: Type, now: Type) -> Iterator[ApiChange]:
    if "." in now.name:
        return  # A nested type moves with its outer type.
    if now.namespace != was.namespace:
        source, target = was.namespace or "(global)", now.namespace or "(global)"
        message = f"{was.name} moved from the namespace {source} to {target}."
        yield ApiChange("break", "namespace-changed", message, "Update the `using` lines.", was, new_type=now)
    if now.where.startswith(EXTENSIONS) and not was.where.startswith(EXTENSIONS):
        message = f"{was.name} moved to the package {EXTENSIONS}."
        yield ApiChange("break", "package-changed", message, "Add that package to the project.", was, new_type=now)


def _outer_survives(was: Type, before: Runtime, after: Runtime) -> bool:
    """A nested type that is removed with its outer type needs no finding of its own."""
    outer = before.outer(was)
    if outer is None:
        return True
    now = after.successor(outer, before)
    return now is not None and after.is_public(now)


def _in_full(declared: Type) -> str:
    return f"{declared.namespace}.{declared.name}".lstrip(".")
