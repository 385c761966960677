"""What changed in one public C# type, for the code that calls it or derives from it."""

from collections.abc import Iterator
from typing import NamedTuple

from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.csharp_api.runtime import reach
from compat_harness.diff.finding import Level
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.system.text import listed

STOP_USING = "Stop using these in your scripts."
_USE_NEW_FORM = "Change your scripts to the new form."
_FIXES = {
    "member-removed": STOP_USING,
    "member-hidden": STOP_USING,
    "abstract-added": "Implement these in your own types.",
    "deprecated": "Move off these before they are removed.",
    "value-changed": "Check this setting in your scenes and prefabs.",
}
_OVERRIDABLE = {"virtual", "abstract", "override"}


class _Edit(NamedTuple):
    level: Level
    kind: str
    # Completes a sentence that starts with the member's name.
    text: str
    successor: Member | None = None


def compare(old_line: list[Type], new_line: list[Type]) -> Iterator[ApiChange]:
    """Each list holds a type and then its ancestors."""
    if old_line == new_line:
        return
    was, now = old_line[0], new_line[0]

    def change(edit: _Edit, member: Member | None = None) -> ApiChange:
        subject = _title(was, member) if member else f"The {was.kind} {was.name}"
        fix = _FIXES.get(edit.kind, _USE_NEW_FORM)
        return ApiChange(edit.level, edit.kind, f"{subject} {edit.text}.", fix, was, member, now, edit.successor)

    yield from map(change, _type_edits(old_line, new_line))
    own = _own_members(was)
    inherited = [member for base in new_line[1:] for member in base.members if member.name != "new"]
    offered = _own_members(now) + inherited
    # Nothing derives from a sealed type, so no user can reach its protected members.
    least_reach = 2 if "sealed" in was.modifiers else 1
    for member in own:
        if reach(member.modifiers) >= least_reach:
            for edit in _member_edits(member, own, offered):
                yield change(edit, member)
    for member in _newly_unimplemented(old_line, new_line):
        text = f"must now be implemented by every type that derives from {now.name}"
        yield change(_Edit("break", "abstract-added", text), member)


def added(old_line: list[Type], now: Type) -> list[Member]:
    """What a script can use in this type now, and could not before. An override adds nothing to its base."""
    before = [member for declared in old_line for member in _own_members(declared) if reach(member.modifiers)]
    return [
        member
        for member in now.members
        if reach(member.modifiers)
        and "override" not in member.modifiers
        and not any(was.signature == member.signature or _is_extended(was, member, now) for was in before)
    ]


def name_of(owner: Type, member: Member) -> str:
    if member.name == "new":
        return f"{owner.name}{member.signature.removeprefix('new')}"
    return f"{owner.name}.{member.signature}"


def _is_extended(was: Member, member: Member, now: Type) -> bool:
    """Whether the member is the old one, with further optional parameters."""
    is_kept = any(each.signature == was.signature for each in now.members)
    return was.name == member.name and not is_kept and _only_gained_options(was, member)


def plain_name(name: str) -> str:
    """The same for `m_MaxStep`, `maxStep` and `MaxStep`."""
    return name.removeprefix("m_").replace("_", "").lower()


def _own_members(declared: Type) -> list[Member]:
    constructors = [each for each in declared.members if each.name == "new" and "static" not in each.modifiers]
    has_implicit_constructor = declared.kind == "struct" or (declared.kind == "class" and not constructors)
    if has_implicit_constructor and not declared.modifiers & {"static", "abstract"}:
        return [*declared.members, Member("new", frozenset(["public"]), parameters=())]
    return list(declared.members)


def _newly_unimplemented(old_line: list[Type], new_line: list[Type]) -> list[Member]:
    if old_line[0].kind != "interface" and "abstract" not in new_line[0].modifiers:
        return []
    before, after = _unimplemented(old_line), _unimplemented(new_line)
    # A member whose signature changed is reported as that.
    changed = {member.name for signature, member in before.items() if signature not in after}
    return [member for signature, member in after.items() if signature not in before and member.name not in changed]


def _unimplemented(lineage: list[Type]) -> dict[str, Member]:
    """The abstract members that neither the type nor its ancestors implement, by signature."""
    members = [member for declared in lineage if declared.kind == lineage[0].kind for member in declared.members]
    supplied = {member.signature for member in members if "override" in member.modifiers}
    abstract = [member for member in members if "abstract" in member.modifiers]
    return {member.signature: member for member in abstract if member.signature not in supplied}


def _type_edits(old_line: list[Type], new_line: list[Type]) -> Iterator[_Edit]:
    was, now = old_line[0], new_line[0]
    if was.kind != now.kind:
        article = "an" if now.kind in ("enum", "interface") else "a"
        yield _Edit("break", "type-changed", f"became {article} {now.kind}")
    gained = now.modifiers - was.modifiers
    for modifier in sorted(gained & {"sealed", "abstract", "static"}):
        yield _Edit("break", "type-changed", f"is now {modifier}")
    kept = {base for ancestor in new_line for base in ancestor.bases}
    internal = {ancestor.name for ancestor in old_line if not reach(ancestor.modifiers)}
    if lost := [base for base in was.bases if base not in kept | internal]:
        yield _Edit("break", "type-changed", f"no longer derives from {listed(lost)}")
    if "obsolete" in gained:
        yield _Edit("warning", "deprecated", "is now obsolete")


def _member_edits(was: Member, own: list[Member], offered: list[Member]) -> Iterator[_Edit]:
    namesakes = [member for member in offered if member.name == was.name]
    fitting = [member for member in namesakes if member.parameters == was.parameters]
    fitting = fitting or [member for member in namesakes if _only_gained_options(was, member)]
    if fitting:
        yield from _alterations(was, max(fitting, key=lambda member: reach(member.modifiers)))
        return
    if "override" in was.modifiers and not namesakes:
        return  # The base class still has it, or has a finding of its own.
    known = {member.signature for member in own}
    fresh = [member for member in offered if member.signature not in known and reach(member.modifiers)]
    if heir := next((member for member in fresh if member.name == was.name), None):
        yield _Edit("break", "signature-changed", f"now takes ({', '.join(heir.parameters or ())})", heir)
    elif heir := next((member for member in fresh if plain_name(member.name) == plain_name(was.name)), None):
        yield _Edit("break", "member-renamed", f"is now {heir.signature}", heir)
    else:
        yield _Edit("break", "member-removed", "was removed")


def _only_gained_options(was: Member, now: Member) -> bool:
    """New optional parameters break overrides, but not calls."""
    if was.parameters is None or now.parameters is None or was.modifiers & _OVERRIDABLE:
        return False
    return now.parameters[: len(was.parameters)] == was.parameters and _required(now) <= len(was.parameters)


def _required(member: Member) -> int:
    return len(member.parameters or ()) - member.optional


def _is_static(member: Member) -> bool:
    return bool(member.modifiers & {"static", "const"})


def _alterations(was: Member, now: Member) -> Iterator[_Edit]:
    if reach(now.modifiers) < reach(was.modifiers):
        lost_reach = "is no longer public" if "public" in was.modifiers else "is no longer open to subclasses"
        yield _Edit("break", "member-hidden", "is now protected" if reach(now.modifiers) else lost_reach, now)
        return
    changes = []
    if was.type != now.type:
        changes.append(f"changed its {'type' if was.parameters is None else 'result'} from {was.type} to {now.type}")
    if _is_static(was) != _is_static(now):
        changes.append("is now static" if _is_static(now) else "is no longer static")
    if was.modifiers & {"virtual", "abstract"} and not now.modifiers & _OVERRIDABLE:
        changes.append("can no longer be overridden")
    if lost := was.accessors - now.accessors:
        changes.append(f"can no longer be {'set' if 'set' in lost else 'read'}")
    if _required(now) > _required(was):
        changes.append("requires a parameter that was optional")
    if changes:
        yield _Edit("break", "signature-changed", listed(changes), now)
    if was.value != now.value:
        yield _Edit(
            "warning", "value-changed", f"went from {was.value} to {now.value}, and scenes store the number", now
        )
    if "obsolete" in now.modifiers - was.modifiers:
        yield _Edit("warning", "deprecated", "is now obsolete", now)


def _title(owner: Type, member: Member) -> str:
    return ("The constructor " if member.name == "new" else "") + name_of(owner, member)
