"""Finds the lines of one script that cannot compile against the tree as it is now."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.syntax import line, short_name, text
from compat_harness.formats.csharp.types import Member, Type, declared_in
from compat_harness.jobs.release.callers.changes import Changes
from compat_harness.jobs.upgrade.scripts.breaks import type_named_by
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript
from compat_harness.projects.scripts.uses import Use, uses_in
from compat_harness.source.source_files import file_name


def stale_lines(script: UserScript, changes: Changes) -> Iterator[Finding]:
    yield from _namespaces(script, changes)
    yield from _types(script, changes)
    for node in syntax.descendants(script.root, *TYPE_DECLARATIONS):
        if own := script.enclosing(node):
            yield from _overrides(script, changes, node, own)
            yield from _unimplemented(script, changes, node, own)
    for use in uses_in(script, changes.member_names):
        if use.name in changes.member_names:
            yield from _use(script, changes, use)


def _namespaces(script: UserScript, changes: Changes) -> Iterator[Finding]:
    for name in sorted(changes.gone_namespaces):
        for number in namespaces.lines_naming(changes.new.sources[script.where], name):
            yield _finding(script, number, f"names the namespace {name}, which is gone")


def _types(script: UserScript, changes: Changes) -> Iterator[Finding]:
    code = changes.new.sources[script.where]
    imported_since = namespaces.visible_in(code) - namespaces.visible_in(changes.old.sources.get(script.where, code))
    if not all(map(changes.new.has_namespace, imported_since)):
        return  # Another library may have a type of the same name.
    at_baseline = UserScript(script.where, script.root, Index({script.where: code}), changes.old)
    for node in syntax.descendants(script.root, "identifier"):
        was = type_named_by(at_baseline, node) if text(node) in changes.gone_types else None
        if was and not type_named_by(script, node) and not script.members(script.enclosing(node), text(node)):
            yield _finding(script, line(node), f"uses the {was.kind} {was.name}, which is gone or has moved")


def _overrides(script: UserScript, changes: Changes, node: Node, own: Type) -> Iterator[Finding]:
    ancestors = script.lineage(own)[1:]
    offered = {member.signature for each in ancestors for member in each.members}
    lost = {member.signature: each for each in ancestors for member in changes.lost.get(each.name, ())}
    for member in script.members_declared_by(node):
        if "override" in member.modifiers and member.signature in lost.keys() - offered:
            title = f"{lost[member.signature].name}.{member.signature}"
            yield _finding(script, member.line, f"overrides {title}, which is gone")


def _unimplemented(script: UserScript, changes: Changes, node: Node, own: Type) -> Iterator[Finding]:
    if own.kind == "interface" or "abstract" in own.modifiers:
        return
    lineage = script.lineage(own)
    supplied = {member.name for each in lineage for member in each.members if "abstract" not in member.modifiers}
    for ancestor in lineage[1:]:
        for member in changes.owed.get(ancestor.name, ()):
            # An explicit implementation is no member of its class.
            explicit = re.compile(rf"\b{short_name(ancestor.name)}(<.*>)?\.{re.escape(short_name(member.name))}\b")
            is_explicit = any(explicit.search(changes.new.sources[each.where]) for each in lineage if each != ancestor)
            if member in ancestor.members and member.name not in supplied and not is_explicit:
                yield _finding(script, own.line, f"does not implement {ancestor.name}.{member.signature}")


def _use(script: UserScript, changes: Changes, use: Use) -> Iterator[Finding]:
    if use.receiver is None or use.receiver.declared is None:
        return
    # Types with the same name are not always told apart, so any of them may supply the member.
    owners = changes.new.named(short_name(use.receiver.declared.name))
    if use.name != "new":
        owners = [ancestor for owner in owners for ancestor in script.lineage(owner)]
    lost = [(owner, member) for owner in owners for member in _lost(changes, owner.name, use) if use.fits(member)]
    if use.is_bare:
        # A bare name may also mean a variable, a type, or a member of an enclosing type.
        lost = [(owner, member) for owner, member in lost if owner.where != script.where and member.type != use.name]
        owners = owners + [each for node in _declarations(script) for each in script.lineage(script.enclosing(node))]
    if not use.is_bare and use.name not in ("new", "this"):
        if _has_extension(changes.new, use.name):
            return
        if not lost and not script.members(use.receiver.declared, use.name):
            lost = _lost_extensions(changes, use, owners)
    if lost and not any(_serves(script, changes, owner, use) for owner in owners):
        owner, member = lost[0]
        yield _finding(script, use.line, f"uses {owner.name}.{member.signature}, which is gone, hidden or changed")


def doubtful_lines(scripts: list[UserScript], changes: Changes) -> Iterator[Finding]:
    """Uses of a name that no type of the tree has any more, on an object whose type cannot be told."""
    uses = [(script, use) for script in scripts for use in uses_in(script, changes.member_names)]
    # Names that are also seen on another library's types, as `AddRange` is on a list.
    foreign = {use.name for _, use in uses if use.receiver and use.receiver.name and not use.receiver.declared}
    for script, use in uses:
        if use.receiver is None and use.name not in foreign and not _is_declared(changes.new, use.name):
            lost = [(owner, member) for owner in changes.lost for member in _lost(changes, owner, use)]
            for owner, member in lost[:1]:
                said = f"may use {owner}.{member.signature}, which is gone. The type before it could not be told"
                fix = "Update this line, or write out the type of the object."
                yield replace(_finding(script, use.line, said), level="warning", kind=UNREAD, fix=fix)


def _is_declared(index: Index, name: str) -> bool:
    types = (each for code in index.sources.values() if name in code for each in declared_in(code) or ())
    return any(short_name(member.name) == name for each in types for member in each.members)


def _lost(changes: Changes, owner: str, use: Use) -> list[Member]:
    return [member for member in changes.lost.get(owner, ()) if short_name(member.name) == use.name]


def _lost_extensions(changes: Changes, use: Use, owners: list[Type]) -> list[tuple[Type, Member]]:
    receivers = {f"this {short_name(owner.name)}" for owner in owners}
    return [
        (holder, member)
        for name in changes.lost
        for member in _lost(changes, name, use)
        if member.parameters and member.parameters[0] in receivers
        for holder in changes.old.named(short_name(name))
    ]


def _has_extension(index: Index, name: str) -> bool:
    declaration = re.compile(rf"\b{re.escape(name)}\s*(<[^()]*>)?\s*\(\s*((ref|in)\s+)?this\s+\w")
    return any(declaration.search(code) for code in index.sources.values() if name in code)


def _serves(script: UserScript, changes: Changes, owner: Type, use: Use) -> bool:
    """Whether this type has a member that the use can mean."""
    members = [member for member in owner.members if short_name(member.name) == use.name]
    if use.name == "new" and not use.arguments and (owner.kind == "struct" or not members):
        return True
    if any(nested.name == f"{owner.name}.{use.name}" for nested in changes.new.named(use.name)):
        return True
    return any(use.fits(member) and _is_open(script, changes, owner, member) for member in members)


def _is_open(script: UserScript, changes: Changes, owner: Type, member: Member) -> bool:
    if member.modifiers & {"public", "protected"} or owner.where == script.where or "partial" in owner.modifiers:
        return True
    return "internal" in member.modifiers and changes.sees_internals(script.where, owner)


def _declarations(script: UserScript) -> Iterator[Node]:
    return syntax.descendants(script.root, *TYPE_DECLARATIONS)


def _finding(script: UserScript, number: int, predicate: str) -> Finding:
    message = f"Line {number} of {file_name(script.where)} {predicate}."
    return Finding("break", "scripts", "stale-use", message, f"{script.where}:{number}", fix="Update this line.")
