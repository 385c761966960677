"""Finds where a script calls, reads or sets a member, and which of its overloads each use could mean."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import short_name, text
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.projects.scripts.expressions import Typed, receiver_of, type_of, variable_named
from compat_harness.projects.scripts.script import UserScript

_ACCESSES = ("member_access_expression", "member_binding_expression")
# Collections that are not an IList, which arrays and lists are.
_ONLY_ENUMERABLE = {"IEnumerable", "ICollection", "IReadOnlyList", "HashSet", "Queue", "Stack", "LinkedList"}


@dataclass(frozen=True)
class Use:
    line: int
    # `new` for a constructor, and `this` for an indexer.
    name: str
    # The object whose member is used. None if its type is unknown.
    receiver: Typed | None
    # The type of each argument, or an empty name if unknown. None if the use is not a call.
    arguments: tuple[str, ...] | None
    is_write: bool = False
    # Written with nothing before its name.
    is_bare: bool = False
    # The member's name, or for a constructor or an indexer the whole expression.
    node: Node | None = None

    def fits(self, member: Member) -> bool:
        """Whether the member takes this number of arguments."""
        if self.arguments is None or member.parameters is None:
            return True
        takes_any_more = any(parameter.startswith("params ") for parameter in member.parameters)
        too_many = len(self.arguments) > len(member.parameters) and not takes_any_more
        return len(self.arguments) >= len(member.parameters) - member.optional and not too_many

    def matches(self, member: Member) -> bool:
        """Whether the arguments are known to be of its parameters' types."""
        pairs = zip(self.arguments or (), member.parameters or (), strict=False)
        return self.arguments is not None and self.fits(member) and all(is_a(given, taken) for given, taken in pairs)

    def meant(self, script: UserScript) -> list[tuple[Type, Member]]:
        """The members that it could mean. A member of the project's own hides the package's, unless it overrides."""
        owner = self.receiver.declared if self.receiver else None
        fitting = [(each, member) for each, member in script.members(owner, self.name) if self.fits(member)]
        if self.name == "new":
            fitting = [(each, member) for each, member in fitting if each == owner]
        fitting = [(each, member) for each, member in fitting if self.matches(member)] or fitting
        if any(script.is_own(each) and "override" not in member.modifiers for each, member in fitting):
            return []
        return [(each, member) for each, member in fitting if not script.is_own(each)]


def is_a(given: str, taken: str) -> bool:
    given, taken = (name.split()[-1] if name and "<" not in name else name for name in (given, taken))
    if short_name(taken) == "IEnumerable":
        return short_name(given) in _ONLY_ENUMERABLE
    if short_name(taken) == "IList":
        return given.endswith("[]") or short_name(given) in ("List", "IList")
    return short_name(given) == short_name(taken)


def uses_in(script: UserScript, names: Collection[str]) -> Iterator[Use]:
    """The uses of members with these names, and of every constructor and indexer."""
    wanted = ("identifier", "object_creation_expression", "element_access_expression", "constructor_initializer")
    for node in syntax.descendants(script.root, *wanted):
        if node.type == "identifier":
            if text(node) in names and (use := _by_name(script, node)):
                yield use
        elif node.type == "object_creation_expression":
            arguments = _arguments(script, node.child_by_field_name("arguments")) or ()
            yield Use(syntax.line(node), "new", type_of(script, node), arguments, node=node)
        elif node.type == "element_access_expression":
            receiver = type_of(script, node.child_by_field_name("expression"))
            if receiver and receiver.declared:
                arguments = _arguments(script, node.child_by_field_name("subscript")) or ()
                yield Use(syntax.line(node), "this", receiver, arguments, _is_written(node), node=node)
        elif syntax.children(node, "base"):
            for base in script.lineage(script.enclosing(node))[1:2]:
                given = _arguments(script, syntax.children(node, "argument_list")[0])
                yield Use(syntax.line(node), "new", Typed(base.name, base), given)


def _by_name(script: UserScript, name: Node) -> Use | None:
    whole = name.parent if name.parent and name.parent.type == "generic_name" else name
    parent = whole.parent
    assert parent is not None
    is_the_name = parent.child_by_field_name("name") == whole
    if is_the_name and parent.type in _ACCESSES:
        whole, receiver = parent, type_of(script, receiver_of(parent))
    elif is_the_name or is_a_type(whole):
        return None
    elif created := _initialised(whole):
        receiver = type_of(script, created)
    elif variable_named(name):
        return None
    else:
        own = script.enclosing(name)
        receiver = Typed(own.name if own else "", own)
    call = whole.parent if whole.parent and whole.parent.child_by_field_name("function") == whole else None
    arguments = _arguments(script, call.child_by_field_name("arguments")) if call else None
    is_bare = whole.type not in _ACCESSES
    return Use(syntax.line(name), text(name), receiver, arguments, _is_written(whole), is_bare, name)


def is_a_type(name: Node) -> bool:
    """Whether it stands where only a type or a namespace can."""
    parent = name.parent
    assert parent is not None
    lists = ("base_list", "type_argument_list", "qualified_name", "using_directive", "explicit_interface_specifier")
    fields = ["type", "returns", *(["right"] if parent.type in ("as_expression", "is_expression") else [])]
    return parent.type in lists or any(parent.child_by_field_name(field) == name for field in fields)


def _initialised(name: Node) -> Node | None:
    """The `new A { ... }` in which this name is set."""
    if _is_written(name):
        outer = list(syntax.ancestors(name))[1:3]
        if outer[0].type == "initializer_expression":
            return outer[1]
    return None


def _is_written(node: Node) -> bool:
    parent = node.parent
    return parent is not None and parent.type == "assignment_expression" and parent.child_by_field_name("left") == node


def _arguments(script: UserScript, listing: Node | None) -> tuple[str, ...] | None:
    if listing is None:
        return None
    values = [syntax.operands(argument)[-1:] for argument in syntax.children(listing, "argument")]
    types = [type_of(script, value[0]) if value else None for value in values]
    return tuple(each.name if each else "" for each in types)
