"""The csharp-api surface: the public types of the package's runtime."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from compat_harness.contract import places
from compat_harness.contract.compare import csharp_members
from compat_harness.contract.compare.both import read_both
from compat_harness.contract.compare.csharp_members import finding
from compat_harness.contract.compare.csharp_types import Type, declared_in
from compat_harness.contract.compare.finding import Finding, listed, unread
from compat_harness.contract.compare.reading import StrictTree, file_name
from compat_harness.contract.compare.revision import Revision
from compat_harness.errors import SetupError

Types = dict[tuple[str, str], Type]


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    files = yield from read_both(old, new, "csharp-api", "the C# API", _files)
    if not files or old.tree.digest(*files[0]) == new.tree.digest(*files[1]):
        return
    before, lost_before = yield from _read(old.tree, files[0])
    after, lost_after = yield from _read(new.tree, files[1])
    lost = {file_name(path).partition(".")[0] for path in lost_before + lost_after}
    moves: dict[tuple[str, str], list[Type]] = {}
    for was in before.values():
        # A partial class may have a part in the unread file, which is named after it.
        if not _is_public(was, before) or {was.name, file_name(was.where).partition(".")[0]} & lost:
            continue
        now = _successor(was, before, after)
        if now and _is_public(now, after):
            if now.namespace != was.namespace and "." not in now.name:
                moves.setdefault((was.namespace, now.namespace), []).append(now)
            yield from csharp_members.compare(was, now, list(before.values()), list(after.values()))
        elif _outer_survives(was, before, after):
            kind, fate = ("type-hidden", "is no longer public") if now else ("type-removed", "was removed")
            message = f"The {was.kind} {_in_full(was)} {fate}."
            yield finding(
                "break", kind, message, (now or was).where, "Stop using it, or keep it as obsolete."
            )
    for (source, target), types in moves.items():
        names = listed(sorted(moved.name for moved in types), limit=40)
        message = f"{names} moved from the namespace {source or '(global)'} to {target or '(global)'}."
        yield finding("break", "namespace-changed", message, types[0].where, "Update the `using` lines.")


def _files(tree: StrictTree) -> list[str]:
    tree.require(*places.CSHARP_ROOTS)
    # The generated classes are the wire surface's.
    return [
        p for p in tree.paths(*places.CSHARP_ROOTS) if p.endswith(".cs") and "/CommunicatorObjects/" not in p
    ]


def _read(tree: StrictTree, paths: list[str]) -> Generator[Finding, None, tuple[Types, list[str]]]:
    types: Types = {}
    lost = []
    for path in paths:
        try:
            declared, why = declared_in(tree.code(path)), "It does not parse as C#."
        except SetupError as error:
            declared, why = None, error.message
        if declared is None:
            lost.append(path)
            yield unread("csharp-api", f"the types in {file_name(path)}", tree.label, why, path)
        for part in declared or ():
            first = types.setdefault(
                (part.namespace, part.name), replace(part, where=path, members=(), bases=())
            )
            types[part.namespace, part.name] = replace(
                first,
                modifiers=first.modifiers | part.modifiers,
                bases=first.bases + part.bases,
                members=first.members + part.members,
            )
    return types, lost


def _outer(inner: Type, types: Types) -> Type | None:
    return types.get((inner.namespace, inner.name.rpartition(".")[0]))


def _is_public(declared: Type, types: Types) -> bool:
    outer = _outer(declared, types)
    return csharp_members.reach(declared.modifiers) > 0 and (outer is None or _is_public(outer, types))


def _successor(was: Type, before: Types, after: Types) -> Type | None:
    moved = (now for key, now in after.items() if now.name == was.name and key not in before)
    return after.get((was.namespace, was.name)) or next(moved, None)


def _outer_survives(was: Type, before: Types, after: Types) -> bool:
    """A nested type that goes with its outer type needs no finding of its own."""
    if (outer := _outer(was, before)) is None:
        return True
    now = _successor(outer, before, after)
    return now is not None and _is_public(now, after)


def _in_full(declared: Type) -> str:
    return f"{declared.namespace}.{declared.name}".lstrip(".")
