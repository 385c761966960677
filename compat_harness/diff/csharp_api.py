"""The csharp-api surface: the public types of the package's runtime."""

import re
from collections.abc import Collection, Generator, Iterator
from dataclasses import replace

from compat_harness.diff import csharp_members
from compat_harness.diff.both import read_both, unchanged, worth_parsing
from compat_harness.diff.csharp_members import finding
from compat_harness.diff.csharp_types import Type, declared_in
from compat_harness.diff.finding import Finding, listed, unread
from compat_harness.diff.reading import StrictTree, file_name
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError
from compat_harness.source import places

Types = dict[tuple[str, str], Type]

_DEFINES = re.compile(r"(?:class|interface|struct|enum|record)\s+(\w+)")
_MAY_MATTER = re.compile(
    r"public\s+(?:\w+\s+){0,3}(?:class|interface|struct|enum|record|delegate)\b|partial\s|interface\s"
)


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    if unchanged(old, new, *places.CSHARP_ROOTS):
        return
    files = yield from read_both(old, new, "csharp-api", "the C# API", _files)
    if not files:
        return
    paths = worth_parsing(old.tree, new.tree, sorted({*files[0], *files[1]}), _relatives, _DEFINES)
    before, lost_before = yield from _read(old.tree, paths)
    after, lost_after = yield from _read(new.tree, paths, wanted={name for _, name in before})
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
            yield finding("break", kind, message, (now or was).where, "Stop using it, or keep it as obsolete.")
    for (source, target), types in moves.items():
        names = listed(sorted(moved.name for moved in types), limit=40)
        message = f"{names} moved from the namespace {source or '(global)'} to {target or '(global)'}."
        yield finding("break", "namespace-changed", message, types[0].where, "Update the `using` lines.")


def _relatives(code: str) -> set[str]:
    """The names of the base types, and of the types that may have further parts."""
    bases = re.findall(r"(?:class|interface|struct|record)\s+\w+(?:<[^>]*>)?\s*:([^{;]*)", code)
    return {*re.findall(r"\w+", " ".join(bases)), *re.findall(r"partial\s+\w+\s+(\w+)", code)}


def _files(tree: StrictTree) -> list[str]:
    tree.require(*places.CSHARP_ROOTS)
    # The generated classes are the wire surface's.
    return [p for p in tree.paths(*places.CSHARP_ROOTS) if p.endswith(".cs") and "/CommunicatorObjects/" not in p]


def _read(
    tree: StrictTree, paths: list[str], wanted: Collection[str] = ()
) -> Generator[Finding, None, tuple[Types, list[str]]]:
    """Types, and the files that could not be read. A file of internal classes is read only if wanted."""
    types: Types = {}
    lost = []
    for path in paths:
        try:
            code = tree.code(path)
            if not _MAY_MATTER.search(code) and not any(name in wanted for name in _DEFINES.findall(code)):
                continue
            declared, why = declared_in(code), "It does not parse as C#."
        except SetupError as error:
            declared, why = None, error.message
        if declared is None:
            lost.append(path)
            yield unread("csharp-api", f"the types in {file_name(path)}", tree.label, why, path)
        for part in declared or ():
            first = types.setdefault((part.namespace, part.name), replace(part, where=path, members=(), bases=()))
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
