"""The values in scenes and prefabs that the new package reads as something else, or not at all."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from compat_harness.compatibility import csharp_names
from compat_harness.diff.csharp_api.assets import stored_fields
from compat_harness.diff.finding import Finding
from compat_harness.errors import SetupError
from compat_harness.formats.csharp.syntax import short_name
from compat_harness.formats.csharp.types import Member, Type, declared_in
from compat_harness.formats.scenes.assets import PACKAGE_SCRIPTS
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts.api import Api
from compat_harness.projects.scripts.index import Index
from compat_harness.system.decoding import decoded

_SCRIPT = re.compile(rb"^  m_Script: \{[^}]*guid: (\w+)", re.M)

# For each number of an enum whose meaning changed: what happened, and the number to store.
_Meanings = dict[str, tuple[str, str | None]]


@dataclass(frozen=True)
class _Field:
    """A stored field that the new package reads differently."""

    owner: str
    name: str
    # Those of the scripts that have it.
    guids: frozenset[str]
    # None if the field is gone.
    meanings: _Meanings | None
    # Whether an override of this name can be of no other field.
    is_unique: bool


def findings(move: Move, api: Api, own: Index) -> Iterator[Finding]:
    enums = {change.type.name: change.type for change in api.every_change if change.type.kind == "enum"}
    meanings = {name: changed for name, was in enums.items() if (changed := _meanings(was, api))}
    fields = [*_of_the_package(api, own, meanings), *_of_the_project(move, own, meanings)]
    files = move.project.files
    for where in map(files.place_of, files.imported(".unity", ".prefab", ".asset") if fields else ()):
        try:
            content = files.read(where) or b""
        except SetupError as error:
            yield move.unread("scene", where, error)
            continue
        if not content.removeprefix(codecs.BOM_UTF8).startswith(b"%YAML"):
            if not where.endswith(".asset"):
                why = SetupError("It is not in Unity's text format.", fix="Set Asset Serialization to Force Text.")
                yield move.unread("scene", where, why)
        elif present := [field for field in fields if field.name.encode() in content]:
            text = decoded(content).encode()
            found = [each for field in present for each in _in_text(move, where, text, field)]
            is_taken = move.mend(where, [edit for _, edit in found if edit])
            yield from (replace(finding, patched=is_taken and edit is not None) for finding, edit in found)


def _meanings(was: Type, api: Api) -> _Meanings:
    found = {}
    # An enum that moves into or out of a class keeps its meaning.
    enum = short_name(was.name)
    for now in api.new.named(enum)[:1]:
        numbers = {f"{enum}.{member.name}": member.value for member in now.members}
        names = {number: name for name, number in numbers.items()}
        for member in was.members:
            name, meant = f"{enum}.{member.name}", names.get(member.value, "nothing")
            heirs = [each for each in (name, *csharp_names.with_same_purpose(name)) if each in numbers]
            if member.value and meant not in heirs and not csharp_names.have_same_effect(name, meant):
                found[member.value] = f"meant {name}, and now means {meant}", numbers[heirs[0]] if heirs else None
    return found


def _of_the_package(api: Api, own: Index, meanings: dict[str, _Meanings]) -> Iterator[_Field]:
    for name in dict.fromkeys(PACKAGE_SCRIPTS.values()):
        guids = frozenset(guid for guid, script in PACKAGE_SCRIPTS.items() if script == name)
        still_read = {each for member in _stored(api.new, name) for each in (member.name, *member.former_names)}
        for member in _stored(api.old, name):
            if member.name not in still_read:
                yield _Field(name, member.name, guids, None, False)
            elif member.type in meanings:
                is_unique = not any(member.name in code for code in own.sources.values())
                yield _Field(name, member.name, guids, meanings[member.type], is_unique)


def _of_the_project(move: Move, own: Index, meanings: dict[str, _Meanings]) -> Iterator[_Field]:
    """The user's own fields of one of the package's enums."""
    enums = {name for name in meanings if not own.named(name)}
    for code in own.sources.values():
        for declared in (declared_in(code) or ()) if any(name in code for name in enums) else ():
            for member in stored_fields(declared):
                if member.type in enums:
                    heirs = (each for name in own.with_descendants([declared.name]) for each in own.named(name))
                    metas = (move.project.files.text(f"{each.where}.meta") or "" for each in heirs)
                    guids = frozenset(guid for meta in metas for guid in re.findall(r"^guid: *(\w+)", meta, re.M))
                    yield _Field(declared.name, member.name, guids, meanings[member.type], False)


def _stored(package: Index, name: str) -> list[Member]:
    """With those of its base classes."""
    line = package.named(name)[:1]
    for known in line:
        line += [base for each in known.bases for base in package.named(short_name(each))[:1] if base not in line]
    return [member for declared in line for member in stored_fields(declared)]


def _in_text(move: Move, where: str, text: bytes, field: _Field) -> Iterator[tuple[Finding, Edit | None]]:
    name, title = re.escape(field.name).encode(), f"{field.owner}.{field.name}"
    for found in re.finditer(rb"^(?:  %s:|( +propertyPath: %s\n +value:)) ?(.*?) *$" % (name, name), text, re.M):
        is_an_override, value = bool(found[1]), found[2].decode()
        script = _SCRIPT.search(text, max(0, text.rfind(b"\n--- ", 0, found.start())), found.start())
        is_its_own = script is not None and script[1].decode() in field.guids
        if field.meanings is None:
            if is_its_own:
                message = f"{title} is no longer stored, so its saved value is ignored."
                yield (
                    Finding("warning", "scene", "field-unserialised", message, where, fix="Check the component."),
                    None,
                )
        elif value in field.meanings and (is_its_own or is_an_override):
            happened, number = field.meanings[value]
            message, fix = f"{title} is stored as {value}, which {happened}.", "Set it again in the Inspector."
            edit = None
            if move.is_under_way:
                fix = "Set it again in the Inspector, unless you chose it since the move."
            elif is_an_override and not field.is_unique:
                message += " This override may be of another field of that name."
            elif number:
                fix, edit = f"Store {number}.", Edit(*found.span(2), number)
            line = text.count(b"\n", 0, found.end()) + 1
            yield Finding("warning", "scene", "value-changed", message, f"{where}:{line}", fix=fix), edit
