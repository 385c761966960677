"""What changed in one public C# type, for the code that calls it or derives from it."""

from collections.abc import Iterator

from compat_harness.diff.csharp_types import Member, Type
from compat_harness.diff.finding import Finding, Level, listed

_UPDATE = "Update the code that uses it, or keep the old form as obsolete."
_OVERRIDABLE = {"virtual", "abstract", "override"}


def finding(level: Level, kind: str, message: str, where: str, fix: str = _UPDATE) -> Finding:
    return Finding(level, "csharp-api", kind, message, where, "old C# code with new package", fix)


def reach(modifiers: frozenset[str]) -> int:
    """2 for any outside code, 1 for its subclasses only, 0 for none."""
    return 2 if "public" in modifiers else int("protected" in modifiers and "private" not in modifiers)


def compare(was: Type, now: Type, old_types: list[Type], new_types: list[Type]) -> Iterator[Finding]:
    old_line, new_line = _lineage(was, old_types), _lineage(now, new_types)
    if old_line == new_line:
        return
    for text in _type_changes(old_line, new_line):
        yield finding("break", "type-changed", f"The {was.kind} {was.name} {text}.", now.where)
    if "obsolete" in now.modifiers - was.modifiers:
        yield finding("warning", "deprecated", f"The {was.kind} {was.name} is now obsolete.", now.where)
    own = _own_members(was)
    offered = _own_members(now) + [m for base in new_line[1:] for m in base.members if m.name != "new"]
    for member in own:
        if reach(member.modifiers) > ("sealed" in was.modifiers):
            for level, kind, text in _member_changes(member, own, offered):
                yield finding(level, kind, f"{_title(was, member)} {text}.", now.where)
    demanded = _demanded(old_line)
    for signature, member in _demanded(new_line).items():
        # A changed signature is reported above.
        replaces = any(m.name == member.name and m.signature not in _demanded(new_line) for m in demanded.values())
        if signature not in demanded and not replaces and (was.kind == "interface" or "abstract" in now.modifiers):
            message = f"{_title(now, member)} must now be implemented by every type that derives from {now.name}."
            yield finding("break", "abstract-added", message, now.where, "Implement it.")


def _lineage(start: Type, types: list[Type]) -> list[Type]:
    """The type, then those of its ancestors that the package declares."""
    found = [start]
    for known in found:
        names = {base.partition("<")[0] for base in known.bases}
        found += [t for t in types if t.name.rpartition(".")[2].partition("<")[0] in names and t not in found]
    return found


def _own_members(declared: Type) -> list[Member]:
    constructors = [m for m in declared.members if m.name == "new" and "static" not in m.modifiers]
    implicit = declared.kind == "struct" or (declared.kind == "class" and not constructors)
    if implicit and not declared.modifiers & {"static", "abstract"}:
        return [*declared.members, Member("new", frozenset(["public"]), parameters=())]
    return list(declared.members)


def _demanded(lineage: list[Type]) -> dict[str, Member]:
    """The abstract members that nothing in this line of descent implements."""
    members = [m for t in lineage if t.kind == lineage[0].kind for m in t.members]
    supplied = {member.signature for member in members if "override" in member.modifiers}
    return {m.signature: m for m in members if "abstract" in m.modifiers and m.signature not in supplied}


def _type_changes(old_line: list[Type], new_line: list[Type]) -> Iterator[str]:
    was, now = old_line[0], new_line[0]
    if was.kind != now.kind:
        yield f"became {'an' if now.kind[0] in 'ei' else 'a'} {now.kind}"
    for modifier in sorted((now.modifiers - was.modifiers) & {"sealed", "abstract", "static"}):
        yield f"is now {modifier}"
    kept = {base for ancestor in new_line for base in ancestor.bases}
    internal = {ancestor.name for ancestor in old_line if not reach(ancestor.modifiers)}
    if lost := [base for base in was.bases if base not in kept | internal]:
        yield f"no longer derives from {listed(lost)}"


def _member_changes(was: Member, own: list[Member], offered: list[Member]) -> Iterator[tuple[Level, str, str]]:
    namesakes = [member for member in offered if member.name == was.name]
    fitting = [m for m in namesakes if m.parameters == was.parameters] or [m for m in namesakes if _extends(was, m)]
    if fitting:
        yield from _altered(was, max(fitting, key=lambda member: reach(member.modifiers)))
        return
    if "override" in was.modifiers and not namesakes:
        return  # The base class still has it, or has a finding of its own.
    known = {member.signature for member in own}
    fresh = [m for m in offered if m.signature not in known and reach(m.modifiers)]
    if heirs := [m for m in fresh if m.name == was.name]:
        yield "break", "signature-changed", f"now takes ({', '.join(heirs[0].parameters or ())})"
    elif heirs := [m for m in fresh if _plain(m.name) == _plain(was.name)]:
        yield "break", "member-renamed", f"is now {heirs[0].signature}"
    else:
        yield "break", "member-removed", "was removed"


def _extends(was: Member, now: Member) -> bool:
    """Whether it only gained optional parameters, which callers do not notice but overriders do."""
    if was.parameters is None or now.parameters is None or was.modifiers & _OVERRIDABLE:
        return False
    count = len(was.parameters)
    return now.parameters[:count] == was.parameters and len(now.parameters) - now.optional <= count


def _altered(was: Member, now: Member) -> Iterator[tuple[Level, str, str]]:
    if reach(now.modifiers) < reach(was.modifiers):
        yield "break", "member-hidden", "is now protected" if reach(now.modifiers) else "is no longer public"
        return
    changes = []
    if was.type != now.type:
        changes.append(f"changed its {'type' if was.parameters is None else 'result'} from {was.type} to {now.type}")
    if bool(was.modifiers & {"static", "const"}) != bool(now.modifiers & {"static", "const"}):
        changes.append("is no longer static" if was.modifiers & {"static", "const"} else "is now static")
    if was.modifiers & {"virtual", "abstract"} and not now.modifiers & _OVERRIDABLE:
        changes.append("can no longer be overridden")
    if lost := was.accessors - now.accessors:
        changes.append(f"can no longer be {'set' if 'set' in lost else 'read'}")
    if len(now.parameters or ()) - now.optional > len(was.parameters or ()) - was.optional:
        changes.append("requires a parameter that was optional")
    if changes:
        yield "break", "signature-changed", listed(changes)
    if was.value != now.value:
        yield "warning", "value-changed", f"went from {was.value} to {now.value}, and scenes store the number"
    if "obsolete" in now.modifiers - was.modifiers:
        yield "warning", "deprecated", "is now obsolete"


def _plain(name: str) -> str:
    return name.removeprefix("m_").replace("_", "").lower()


def _title(owner: Type, member: Member) -> str:
    if member.name == "new":
        return f"The constructor {owner.name}{member.signature.removeprefix('new')}"
    return f"{owner.name}.{member.signature}"
