"""Scripts and assembly definitions that use the inference library which the old package brought in."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.compatibility import library_types
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts.rewriting import before, parent, replaced, separator
from compat_harness.packages.package import Package
from compat_harness.projects.scripts.expressions import receiver_of, variable_named
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import UserScript
from compat_harness.projects.scripts.uses import is_a_type

# A finding, with the edits that mend it if there are any.
Found = tuple[Finding, list[Edit]]


def change_in(move: Move) -> "LibraryChange | None":
    """None if the scripts keep the library that they have."""
    if move.old is None:
        return None
    old, new = move.old.release.inference_package, move.new.release.inference_package
    change = LibraryChange(move.old, move.new)
    is_kept = old != new and old in move.project.folder.dependencies
    return None if is_kept or not (change.is_another or change.is_renamed) else change


class LibraryChange:
    """This needs neither package's source."""

    def __init__(self, old: Package, new: Package) -> None:
        self._old, self._new = (library_types.of_package(each.release.version) for each in (old, new))
        self._was, self._now = old.release.inference_namespace, new.release.inference_namespace
        self._package = new.name
        self.is_another = self._old != self._new
        self.is_renamed = self._was != self._now
        self.renamed_types = {self._old.model: self._new.model} if self._old.model != self._new.model else {}

    def uses(self, where: str, code: str, own: Index) -> Iterator[Found]:
        if not where.lower().endswith(".cs"):
            yield from self._in_definition(where, code.encode()) if self.is_renamed else ()
        elif self._was in code or self._now in code:
            root = syntax.parse(code)
            lines = namespaces.lines_naming(code, self._was)
            if root and (lines or namespaces.lines_naming(code, self._now)):
                yield from self._in_script(UserScript(where, root, own, Index({})), code, lines)
            elif root is None:
                yield from ((self._namespace_went(where, line), []) for line in lines if self.is_renamed)
                yield unparsed(where), []

    def _in_definition(self, where: str, content: bytes) -> Iterator[Found]:
        for found in re.finditer(f'"{re.escape(self._was)}"|"GUID:{self._old.assembly_guid}"'.encode(), content):
            line = content.count(b"\n", 0, found.start()) + 1
            yield self._namespace_went(where, line), [Edit(*found.span(), f'"{self._now}"')]

    def _in_script(self, script: UserScript, code: str, lines: list[int]) -> Iterator[Found]:
        """`lines` name the old namespace."""
        named = [node for node in syntax.descendants(script.root, "identifier") if self._is_old(script, code, node)]
        mentions = [node for node in self._mentions(script.root) if self.is_renamed and syntax.line(node) in lines]
        if self.renamed_types and mentions:
            yield from self._moving(script, code, named, mentions)
            return
        # The library keeps the names of its types, or the script has the new namespace already.
        yield from (
            (self._namespace_went(script.where, syntax.line(each)), [replaced(each, self._now)]) for each in mentions
        )
        gone = [node for node in named if self.is_another and text(node) not in self._new.types]
        yield from ((self._type_went(script.where, node), []) for node in gone)
        if lines and (kept := [node for node in named if node not in gone and text(node) != self._old.model]):
            why, place = (
                f"The changes to the members of {self._was} were unread.",
                f"{script.where}:{syntax.line(kept[0])}",
            )
            yield Finding("warning", "scripts", UNREAD, why, place, fix=f"See the manual of {self._now}."), []

    def _moving(self, script: UserScript, code: str, named: list[Node], mentions: list[Node]) -> Iterator[Found]:
        """Only the type of a model is moved. While a script needs more, it keeps the old `using` line."""
        movable = [] if script.find(self._new.model) else self._plain_models(named)
        imports = [each for each in mentions if _is_an_import(each)]
        qualified = {parent(node).children[0]: node for node in movable if parent(node).children[0] in mentions}
        is_all_moved, alias = len(movable) == len(named), f"{self._new.model} = {self._now}.{self._new.model}"
        # Sentis has a Random, for one, which would clash with Unity's.
        would_clash = syntax.identifiers(script.root) & (set(self._new.types) - {self._new.model})
        added = []
        for mention in mentions:
            edits = []
            if mention in qualified:
                edits = [replaced(mention, self._now)]
            elif is_all_moved and parent(mention).type == "using_directive":
                edits = [replaced(mention, alias if would_clash and mention in imports else self._now)]
            elif mention in imports:
                added.append(before(parent(mention), f"using {alias};{separator(code.encode(), parent(mention))}"))
            yield self._namespace_went(script.where, syntax.line(mention)), edits
        for node in named:
            can_move = node in movable and (is_all_moved or node in qualified.values() or _is_bare(node))
            edits = [replaced(node, self._new.model), *(added if _is_bare(node) else ())] if can_move else []
            yield self._type_went(script.where, node), edits

    def _plain_models(self, named: list[Node]) -> list[Node]:
        """The namings of the model's type, but for those whose object is asked for a member that the new type lacks."""
        asking = [parent(node) for node in named if text(node) in self._old.model_members]
        receivers = [receiver_of(access) for access in asking]
        if not all(each and each.type == "identifier" and variable_named(each) for each in receivers):
            return []
        holders = set(map(_member_round, asking))
        return [node for node in named if text(node) == self._old.model and _member_round(node) not in holders]

    def _mentions(self, root: Node) -> Iterator[Node]:
        for node in syntax.descendants(root, "identifier", "qualified_name", "member_access_expression"):
            if text(node).removeprefix("global::") == self._was and parent(node).child_by_field_name("name") != node:
                yield node

    def _is_old(self, script: UserScript, code: str, node: Node) -> bool:
        """Whether it names one of the old library's types, or a member of its model."""
        name, outer = text(node), parent(node)
        if name in self._old.model_members:
            is_accessed = outer.type.startswith("member_") and outer.child_by_field_name("name") == node
            return is_accessed and field(outer, "expression") not in set(self._old.types) - {"Model"}
        if name not in self._old.types:
            return False
        aliases = namespaces.aliases_in(code)
        if not _is_bare(node):
            start = text(outer.children[0]).removeprefix("global::")
            return f"{aliases.get(start, start)}.".startswith(f"{self._was}.")
        parameters = {field(each, "name") for each in syntax.descendants(script.root, "type_parameter")}
        if name in aliases or name in parameters or script.find(name):
            return False
        if outer.type == "member_access_expression":
            return not variable_named(node) and not script.members(script.enclosing(node), name)
        return is_a_type(node) or outer.type == "generic_name"

    def _namespace_went(self, where: str, line: int) -> Finding:
        message = f"Package {self._package} brings in {self._now}, and no longer {self._was}."
        return _break(message, where, line, f"Move this to {self._now}.")

    def _type_went(self, where: str, node: Node) -> Finding:
        name, fix = text(node), f"Rewrite this for {self._new.name}, whose tensors, workers and models differ."
        if name == self._old.model:
            fix = f"Use {self._new.model}."
        elif name in self._old.converters:
            fix = f"Converting ONNX as the game runs has no equal in {self._now}. Import each model in the Editor."
        return _break(f"{name} is {self._old.name}'s.", where, syntax.line(node), fix)


def _break(message: str, where: str, line: int, fix: str) -> Finding:
    return Finding("break", "scripts", "inference-library", message, f"{where}:{line}", fix=fix)


def _is_an_import(namespace: Node) -> bool:
    return parent(namespace).type == "using_directive" and not field(parent(namespace), "name")


def _is_bare(name: Node) -> bool:
    """Written with nothing before it."""
    outer = parent(name)
    return not (outer.type.startswith(("qualified_name", "member_")) and outer.child_by_field_name("name") == name)


def _member_round(node: Node) -> Node | None:
    return next(
        (each for each in syntax.ancestors(node) if each.parent and each.parent.type == "declaration_list"), None
    )


def unparsed(where: str) -> Finding:
    message = "This script was unread, since it does not parse as C#."
    return Finding("warning", "scripts", UNREAD, message, where, fix="Check it by hand.")
