"""The project's classes: their methods, and the fields whose values no script changes."""

import re
from dataclasses import dataclass
from functools import cache

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, short_name
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.formats.scenes.code import AGENT
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript
from compat_harness.projects.scripts.sources import Sources

_CHANGES_IT = r"\s*(?:=(?![=>])|[-+*/%|&^?]{1,2}=|\+\+|--|\.(?:Add|Remove|Clear|Insert)\w*\()"
_BEFORE_A_CHANGE = r"(?:\+\+|--|\bref\s+|\bout\s+)[\w.]*?"
_STARTS = ("Awake", "Start", "Initialize", "InitializeAgent")


@dataclass(frozen=True)
class Declared:
    """A method or a variable, with the class and the file that declare it."""

    node: Node
    owner: Type
    where: str

    @property
    def parameters(self) -> list[Node]:
        listing = self.node.child_by_field_name("parameters")
        return syntax.children(listing, "parameter") if listing else []


class Classes:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.of_agent = cache(self._of_agent)
        self.lineage = cache(self._lineage)
        self.changes = cache(self._changes)
        self._bodies = cache(self._bodies_of)
        self._script = cache(self._script_at)

    def _of_agent(self, path: str | None, name: str) -> Type | None:
        """None unless its whole line of descent, up to Agent, is in the project and parses."""
        own = next((each for each in self.sources.index.named(name) if self._declares(each, path)), None)
        is_whole = own and any(AGENT in each.bases for each in self.lineage(own))
        return own if is_whole else None

    def find(self, written: str, seen_from: str) -> Type | None:
        return self._script(seen_from).find(written) if written else None

    def member(self, start: Type | None, name: str) -> tuple[Type, Member] | None:
        owners = self.lineage(start) if start else []
        return next(((owner, each) for owner in owners for each in owner.members if each.name == name), None)

    def methods(self, start: Type | None, name: str) -> list[Declared]:
        """The nearest first."""
        owners = self.lineage(start) if start else []
        return [
            Declared(node, owner, where)
            for owner in owners
            for where, body in self._bodies(owner)
            for node in syntax.children(body, "method_declaration")
            if field(node, "name") == name
        ]

    def initial_value(self, owner: Type, name: str) -> Declared | None:
        for where, body in self._bodies(owner):
            for declaration in syntax.children(body, "field_declaration"):
                for variable in syntax.descendants(declaration, "variable_declarator"):
                    if field(variable, "name") == name and (given := syntax.operands(variable)[1:]):
                        return Declared(given[-1], owner, where)
        return None

    def value_at_the_start(self, owner: Type, name: str) -> Declared | None:
        """What a method that runs once, before the first step, always gives the field."""
        for method in (each for start in _STARTS for each in self.methods(owner, start) if each.owner == owner):
            local = {field(node, "name") for node in syntax.descendants(method.node, "variable_declarator")}
            for statement in syntax.children(
                method.node.child_by_field_name("body") or method.node, "expression_statement"
            ):
                step = syntax.operands(statement)[0]
                sets_it = field(step, "left") in (name, f"this.{name}") and field(step, "operator") == "="
                if sets_it and not local & syntax.identifiers(step) and (given := step.child_by_field_name("right")):
                    return Declared(given, owner, method.where)
        return None

    def _changes(self, owner: Type, member: Member) -> int:
        """How many places may change a field. A list may be changed by whatever it is given to."""
        if "const" in member.modifiers:
            return 0
        name = re.escape(member.name)
        handed_on = rf"|[(,=]\s*{name}\s*[,);]" if member.type.startswith("List<") else ""
        inside = re.compile(rf"\b{name}\b{_CHANGES_IT}|{_BEFORE_A_CHANGE}\b{name}\b{handed_on}")
        outside = re.compile(rf"\.{name}\b{_CHANGES_IT}|{_BEFORE_A_CHANGE}\.{name}\b")
        family = self.sources.index.with_descendants([short_name(owner.name)])
        own = {path for each in family for path in self.sources.declaring(each)}
        is_shared = bool(member.modifiers & {"public", "internal"})
        changes = sum(
            len((inside if path in own else outside).findall(code))
            for path, code in self.sources.in_the_game.items()
            if member.name in code and (is_shared or path in own)
        )
        return changes - bool(self.initial_value(owner, member.name))

    def _lineage(self, start: Type) -> list[Type]:
        return [each for each in self._script(start.where).lineage(start) if each.kind != "interface"]

    def _bodies_of(self, owner: Type) -> list[tuple[str, Node]]:
        name = short_name(owner.name)
        return [
            (where, body)
            for where in (self.sources.declaring(name) if "partial" in owner.modifiers else [owner.where])
            for node in syntax.descendants(self._script(where).root, *TYPE_DECLARATIONS)
            if field(node, "name") == name and (body := node.child_by_field_name("body"))
        ]

    def _declares(self, declared: Type, path: str | None) -> bool:
        return any(where == path for where, _ in self._bodies(declared))

    def _script_at(self, where: str) -> UserScript:
        """The package is left out, so that a count is the same with and without its source."""
        return UserScript(where, syntax.parse_leniently(self.sources.every[where]), self.sources.index, Index({}))
