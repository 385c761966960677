"""Changes that still compile, but make scenes and prefabs lose scripts or saved values."""

import re
from collections.abc import Iterator

from compat_harness.diff.csharp_api.members import plain_name
from compat_harness.diff.csharp_api.runtime import Runtime, stem
from compat_harness.diff.finding import Finding, Level, unread
from compat_harness.errors import SetupError
from compat_harness.formats.csharp.types import Member, Type

_DIRECTION = "old scenes and prefabs with new package"
_ATTACHABLE = {"MonoBehaviour", "ScriptableObject"}
_GUID = re.compile(r"^guid:\s*(\w+)", re.M)


def compare(before: Runtime, after: Runtime) -> Iterator[Finding]:
    for was in before.types.values():
        now = after.successor(was, before)
        if now is None or before.may_have_lost(was) or after.may_have_lost(was):
            continue
        is_attachable = _is_attachable(was, before) and _is_attachable(now, after)
        # Unity attaches only the class that is named like its file.
        if is_attachable and "abstract" not in was.modifiers and was.name == stem(was.where):
            yield from _script(was, now, before, after)
        if is_attachable or ("Serializable" in was.attributes and before.is_public(was)):
            yield from _fields(was, after.lineage(now))


def _is_attachable(declared: Type, runtime: Runtime) -> bool:
    return any(_ATTACHABLE & set(ancestor.bases) for ancestor in runtime.lineage(declared))


def _script(was: Type, now: Type, before: Runtime, after: Runtime) -> Iterator[Finding]:
    meta = f"{now.where}.meta"
    try:
        old_guid, new_guid = _guid(before, was), _guid(after, now)
    except SetupError as error:
        labels = f"{before.files.label} or {after.files.label}"
        yield unread("csharp-api", f"the GUID of {was.name}", labels, error.message, meta)
        return
    if old_guid and old_guid != new_guid:
        fate = "has a new GUID" if new_guid else "has lost its .meta file's GUID"
        message = f"The script {was.name} {fate}, which detaches it from every scene and prefab."
        fix = f"Put `guid: {old_guid}` back in its .meta file."
        action = "Add these components again wherever Unity shows a missing script."
        yield Finding("break", "csharp-api", "script-guid", message, meta, _DIRECTION, fix, action)


def _guid(runtime: Runtime, declared: Type) -> str | None:
    found = _GUID.search(runtime.files.code(f"{declared.where}.meta"))
    return found[1].lower() if found else None


def _fields(was: Type, new_line: list[Type]) -> Iterator[Finding]:
    stored = [member for ancestor in new_line for member in stored_fields(ancestor)]
    still_read = {name for member in stored for name in (member.name, *member.former_names)}
    old_names = {member.name for member in stored_fields(was)}
    lost = [member for member in stored_fields(was) if member.name not in still_read]
    fresh = [member for member in stored_fields(new_line[0]) if not {member.name, *member.former_names} & old_names]

    def finding(level: Level, kind: str, message: str, fix: str, action: str) -> Finding:
        return Finding(level, "csharp-api", kind, message, new_line[0].where, _DIRECTION, fix, action)

    for member in lost:
        subject = f"The serialised field {was.name}.{member.name}"
        fix = f'If another field takes its place, mark that [FormerlySerializedAs("{member.name}")].'
        if replacement := _replacement(member, lost, fresh):
            message = f"{subject} is now {replacement.name}, with no FormerlySerializedAs, so saved values are lost."
            yield finding("break", "field-unserialised", message, fix, "Set these again in every scene and prefab.")
        elif "public" not in member.modifiers or any(now.name == member.name for now in new_line[0].members):
            # A public field that is simply gone is reported as a member.
            message = f"{subject} is no longer stored, so saved values are ignored."
            yield finding("warning", "field-unserialised", message, fix, "Check the components that had this set.")


def _replacement(member: Member, lost: list[Member], fresh: list[Member]) -> Member | None:
    """The field that replaces a removed one: it has a similar name, or is the only new one of that type."""
    alike = [now for now in fresh if now.type == member.type]
    for now in alike:
        if plain_name(now.name) == plain_name(member.name):
            return now
    is_only_loss = sum(other.type == member.type for other in lost) == 1
    return alike[0] if is_only_loss and len(alike) == 1 else None


def stored_fields(declared: Type) -> list[Member]:
    return list(filter(_is_stored, declared.members))


def _is_stored(member: Member) -> bool:
    if (
        not member.is_field
        or member.modifiers & {"static", "const", "readonly"}
        or "NonSerialized" in member.attributes
    ):
        return False
    return "public" in member.modifiers or bool(member.attributes & {"SerializeField", "SerializeReference"})
