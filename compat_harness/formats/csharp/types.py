"""The types and members that a C# file declares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import children, line, text

_TYPES = {f"{kind}_declaration": kind for kind in ("class", "struct", "interface", "enum", "record")}
_QUALIFIER = re.compile(r"\b(?:\w+(?:\.|::))+")


@dataclass(frozen=True)
class Member:
    name: str
    modifiers: frozenset[str]
    type: str = ""
    # None for a member that takes no arguments, such as a field.
    parameters: tuple[str, ...] | None = None
    optional: int = 0
    # What outside code may do with a field or property: `get` and `set`.
    accessors: frozenset[str] = frozenset()
    # An enum member's number.
    value: str | None = None
    # Attribute names lack the `Attribute` at their end. The former names come from `FormerlySerializedAs`.
    attributes: frozenset[str] = field(default=frozenset(), compare=False)
    former_names: frozenset[str] = field(default=frozenset(), compare=False)
    is_field: bool = field(default=False, compare=False)
    line: int = field(default=0, compare=False)

    @property
    def signature(self) -> str:
        return self.name if self.parameters is None else f"{self.name}({', '.join(self.parameters)})"


@dataclass(frozen=True)
class Type:
    namespace: str
    # With the types that enclose it, as in `Outer.Inner`.
    name: str
    kind: str
    modifiers: frozenset[str]
    bases: tuple[str, ...]
    members: tuple[Member, ...]
    where: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)
    attributes: frozenset[str] = field(default=frozenset(), compare=False)


@lru_cache(maxsize=1024)
def declared_in(source: str) -> tuple[Type, ...] | None:
    """None if the file does not parse."""
    root = syntax.parse(source)
    return None if root is None else tuple(_types_below(root, "", ""))


def bases_of(declaration: Node) -> tuple[str, ...]:
    """The base class and the interfaces, without their namespaces."""
    return tuple(_type(base) for part in children(declaration, "base_list") for base in syntax.operands(part))


def joined(first: Type | None, part: Type, where: str) -> Type:
    """Adds a part of a partial type, from the file `where`, to the parts found so far."""
    if first is None:
        return replace(part, where=where)
    modifiers = first.modifiers | part.modifiers
    return replace(first, modifiers=modifiers, bases=first.bases + part.bases, members=first.members + part.members)


def _declarations(node: Node | None) -> list[Node]:
    return node.named_children if node else []


def _types_below(node: Node | None, namespace: str, outer: str, implied: str = "") -> Iterator[Type]:
    for child in _declarations(node):
        if child.type == "file_scoped_namespace_declaration":
            # Its types are its children or its later siblings, depending on the grammar's version.
            namespace = text(child.child_by_field_name("name"))
            yield from _types_below(child, namespace, "")
        elif child.type == "namespace_declaration":
            inner = f"{namespace}.{text(child.child_by_field_name('name'))}".lstrip(".")
            yield from _types_below(child.child_by_field_name("body"), inner, "")
        elif child.type == "delegate_declaration":
            call = replace(_member(child, "public"), name="Invoke", modifiers=frozenset(["public"]))
            yield Type(
                namespace, outer + _name(child), "delegate", _modifiers(child, implied), (), (call,), line=line(child)
            )
        elif kind := _TYPES.get(child.type):
            name, body = outer + _name(child), child.child_by_field_name("body")
            members = _enum_members(body) if kind == "enum" else _members(body, kind == "interface")
            declared = Type(namespace, name, kind, _modifiers(child, implied), bases_of(child), tuple(members))
            yield replace(declared, line=_name_line(child), attributes=frozenset(_attributes(child)))
            yield from _types_below(body, namespace, f"{name}.", "public" if kind == "interface" else "")


def _enum_members(body: Node | None) -> Iterator[Member]:
    base, offset = "0", -1
    for child in _declarations(body):
        if child.type == "enum_member_declaration":
            given = text(child.child_by_field_name("value"))
            base, offset = (given, 0) if given else (base, offset + 1)
            value = str(int(base) + offset) if re.fullmatch(r"-?\d{1,20}", base) else f"{base}+{offset}"
            yield Member(
                _name(child), _modifiers(child, "public"), value=value.removesuffix("+0"), line=_name_line(child)
            )


def _members(body: Node | None, in_interface: bool) -> Iterator[Member]:
    for child in _declarations(body):
        if child.type in ("field_declaration", "event_field_declaration"):
            modifiers = _modifiers(child, "public" if in_interface else "")
            accessors = frozenset(["get"] if modifiers & {"const", "readonly"} else ["get", "set"])
            for declaration in children(child, "variable_declaration"):
                kind = _type(declaration.child_by_field_name("type"))
                for variable in children(declaration, "variable_declarator"):
                    member = Member(_name(variable), modifiers, kind, accessors=accessors, line=line(variable))
                    yield _with_attributes(replace(member, is_field=child.type == "field_declaration"), child)
        elif child.type.endswith("_declaration") and child.type not in (*_TYPES, "delegate_declaration"):
            member = _member(child, "public" if in_interface else "")
            if in_interface and not child.child_by_field_name("body"):
                member = replace(member, modifiers=member.modifiers | {"abstract"})
            if child.type != "destructor_declaration" and not children(child, "explicit_interface_specifier"):
                yield member


def _member(node: Node, implied: str) -> Member:
    kind = _type(node.child_by_field_name("returns") or node.child_by_field_name("type"))
    name = {
        "constructor_declaration": "new",
        "indexer_declaration": "this",
        "operator_declaration": f"operator {text(node.child_by_field_name('operator'))}",
        "conversion_operator_declaration": f"operator {kind}",
    }.get(node.type) or _name(node)
    accessors = {"get"} if node.type in ("property_declaration", "indexer_declaration") else set()
    if listing := node.child_by_field_name("accessors"):
        open_ones = (a for a in children(listing, "accessor_declaration") if not _is_closed(a))
        accessors = {text(accessor.child_by_field_name("name")) for accessor in open_ones}
        accessors = {"get", "set"} if "add" in accessors else accessors
    member = Member(name, _modifiers(node, implied), kind, accessors=frozenset(accessors), line=_name_line(node))
    member = _with_attributes(member, node)
    if listing := node.child_by_field_name("parameters"):
        parameters = children(listing, "parameter")
        types = list(map(_parameter_type, parameters))
        optional = sum(any(part.type == "=" for part in parameter.children) for parameter in parameters)
        # The grammar hangs a `params` parameter on the list itself.
        if rest := listing.child_by_field_name("type"):
            types, optional = [*types, f"params {_type(rest)}"], optional + 1
        return replace(member, parameters=tuple(types), optional=optional)
    return member


def _parameter_type(parameter: Node) -> str:
    modifiers = map(text, children(parameter, "modifier"))
    return " ".join([*modifiers, _type(parameter.child_by_field_name("type"))])


def _with_attributes(member: Member, node: Node) -> Member:
    attributes = _attributes(node)
    former_names = frozenset(attributes.get("FormerlySerializedAs", ()))
    return replace(member, attributes=frozenset(attributes), former_names=former_names)


def _attributes(node: Node) -> dict[str, list[str]]:
    """Each attribute's name, with the strings that it is given."""
    found: dict[str, list[str]] = {}
    for listing in children(node, "attribute_list"):
        for attribute in children(listing, "attribute"):
            name = syntax.last_name(attribute.child_by_field_name("name")).removesuffix("Attribute")
            found.setdefault(name, []).extend(syntax.strings(attribute))
    return found


def _name_line(node: Node) -> int:
    """A declaration's own first line may be that of an attribute."""
    return line(node.child_by_field_name("name") or node)


def _is_closed(accessor: Node) -> bool:
    modifiers = _modifiers(accessor, "")
    return "private" in modifiers or ("internal" in modifiers and "protected" not in modifiers)


def _modifiers(node: Node, implied: str) -> frozenset[str]:
    """The `[Obsolete]` attribute counts as the modifier `obsolete`."""
    words = {text(modifier) for modifier in children(node, "modifier")}
    if "Obsolete" in _attributes(node):
        words.add("obsolete")
    if implied and not words & {"private", "internal", "protected"}:
        words.add(implied)
    return frozenset(words)


def _name(node: Node) -> str:
    """Type parameters are counted and not named, since callers never name them."""
    count = sum(len(children(part, "type_parameter")) for part in children(node, "type_parameter_list"))
    return text(node.child_by_field_name("name")) + (f"<{',' * (count - 1)}>" if count else "")


def _type(node: Node | None) -> str:
    return _QUALIFIER.sub("", "".join(text(node).split())).replace(",", ", ")
