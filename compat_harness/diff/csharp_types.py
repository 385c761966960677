"""The types and members that a C# file declares, read with tree-sitter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser

_TYPES = {f"{kind}_declaration": kind for kind in ("class", "struct", "interface", "enum", "record")}
_QUALIFIER = re.compile(r"\b(?:\w+(?:\.|::))+")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#[ \t]*(\w*).*")


@dataclass(frozen=True)
class Member:
    name: str
    modifiers: frozenset[str]
    type: str = ""
    # None for what is not called, such as a field.
    parameters: tuple[str, ...] | None = None
    optional: int = 0
    # What outside code may do with a field or property: `get` and `set`.
    accessors: frozenset[str] = frozenset()
    value: str | None = None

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


@lru_cache(maxsize=1024)
def declared_in(source: str) -> tuple[Type, ...] | None:
    """None if the file does not parse."""
    root = _parser().parse(source.encode()).root_node
    if root.has_error and "#if" in source:
        # A conditional may split a statement, which the grammar cannot follow.
        root = _parser().parse(_first_branches(source).encode()).root_node
    return None if root.has_error else tuple(_types_below(root, "", ""))


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_c_sharp.language()))


def _first_branches(source: str) -> str:
    kept, taking = [], [True]
    for line in source.splitlines():
        match = _DIRECTIVE.match(line)
        word = match[1] if match else None
        if word == "if":
            taking.append(True)
        elif word in ("else", "elif") and len(taking) > 1:
            taking[-1] = False
        elif word == "endif" and len(taking) > 1:
            taking.pop()
        elif word is None and all(taking):
            kept.append(line)
    return "\n".join(kept)


def _declarations(node: Node | None) -> Iterator[Node]:
    """Every branch of an `#if` counts, since some platform compiles each."""
    for child in node.named_children if node else ():
        yield from _declarations(child) if child.type.startswith("preproc_") else [child]


def _types_below(node: Node | None, namespace: str, outer: str, implied: str = "") -> Iterator[Type]:
    for child in _declarations(node):
        if child.type == "file_scoped_namespace_declaration":
            # Its types are its children or its later siblings, depending on the grammar's version.
            namespace = _text(child.child_by_field_name("name"))
            yield from _types_below(child, namespace, "")
        elif child.type == "namespace_declaration":
            inner = f"{namespace}.{_text(child.child_by_field_name('name'))}".lstrip(".")
            yield from _types_below(child.child_by_field_name("body"), inner, "")
        elif child.type == "delegate_declaration":
            call = replace(_member(child, "public"), name="Invoke", modifiers=frozenset(["public"]))
            yield Type(namespace, outer + _name(child), "delegate", _modifiers(child, implied), (), (call,))
        elif kind := _TYPES.get(child.type):
            name, body = outer + _name(child), child.child_by_field_name("body")
            bases = (base for part in _children(child, "base_list") for base in part.named_children)
            names = tuple(_type(base) for base in bases if not base.type.startswith(("comment", "preproc")))
            members = _enum_members(body) if kind == "enum" else _members(body, kind == "interface")
            yield Type(namespace, name, kind, _modifiers(child, implied), names, tuple(members))
            yield from _types_below(body, namespace, f"{name}.", "public" if kind == "interface" else "")


def _enum_members(body: Node | None) -> Iterator[Member]:
    base, offset = "0", -1
    for child in _declarations(body):
        if child.type == "enum_member_declaration":
            given = _text(child.child_by_field_name("value"))
            base, offset = (given, 0) if given else (base, offset + 1)
            value = str(int(base) + offset) if re.fullmatch(r"-?\d{1,20}", base) else f"{base}+{offset}"
            yield Member(_name(child), _modifiers(child, "public"), value=value.removesuffix("+0"))


def _members(body: Node | None, in_interface: bool) -> Iterator[Member]:
    for child in _declarations(body):
        if child.type in ("field_declaration", "event_field_declaration"):
            modifiers = _modifiers(child, "public" if in_interface else "")
            accessors = frozenset(["get"] if modifiers & {"const", "readonly"} else ["get", "set"])
            for declaration in _children(child, "variable_declaration"):
                kind = _type(declaration.child_by_field_name("type"))
                for variable in _children(declaration, "variable_declarator"):
                    yield Member(_name(variable), modifiers, kind, accessors=accessors)
        elif child.type.endswith("_declaration") and child.type not in (*_TYPES, "delegate_declaration"):
            member = _member(child, "public" if in_interface else "")
            if in_interface and not child.child_by_field_name("body"):
                member = replace(member, modifiers=member.modifiers | {"abstract"})
            if child.type != "destructor_declaration" and not _children(child, "explicit_interface_specifier"):
                yield member


def _member(node: Node, implied: str) -> Member:
    kind = _type(node.child_by_field_name("returns") or node.child_by_field_name("type"))
    name = {
        "constructor_declaration": "new",
        "indexer_declaration": "this",
        "operator_declaration": f"operator {_text(node.child_by_field_name('operator'))}",
        "conversion_operator_declaration": f"operator {kind}",
    }.get(node.type) or _name(node)
    accessors = {"get"} if node.type in ("property_declaration", "indexer_declaration") else set()
    if listing := node.child_by_field_name("accessors"):
        open_ones = (a for a in _children(listing, "accessor_declaration") if not _is_closed(a))
        accessors = {_text(accessor.child_by_field_name("name")) for accessor in open_ones}
        accessors = {"get", "set"} if "add" in accessors else accessors
    member = Member(name, _modifiers(node, implied), kind, accessors=frozenset(accessors))
    if listing := node.child_by_field_name("parameters"):
        parameters = _children(listing, "parameter")
        types = [
            " ".join([*map(_text, _children(p, "modifier")), _type(p.child_by_field_name("type"))]) for p in parameters
        ]
        optional = sum(any(part.type == "=" for part in parameter.children) for parameter in parameters)
        # The grammar hangs a `params` parameter on the list itself.
        if rest := listing.child_by_field_name("type"):
            types, optional = [*types, f"params {_type(rest)}"], optional + 1
        return replace(member, parameters=tuple(types), optional=optional)
    return member


def _is_closed(accessor: Node) -> bool:
    modifiers = _modifiers(accessor, "")
    return "private" in modifiers or ("internal" in modifiers and "protected" not in modifiers)


def _modifiers(node: Node, implied: str) -> frozenset[str]:
    """With `obsolete` for the attribute of that name."""
    words = {_text(modifier) for modifier in _children(node, "modifier")}
    if any(re.search(r"\bObsolete(Attribute)?\b", _text(part)) for part in _children(node, "attribute_list")):
        words.add("obsolete")
    if implied and not words & {"private", "internal", "protected"}:
        words.add(implied)
    return frozenset(words)


def _name(node: Node) -> str:
    """Type parameters are counted and not named, since callers never name them."""
    count = sum(len(_children(part, "type_parameter")) for part in _children(node, "type_parameter_list"))
    return _text(node.child_by_field_name("name")) + (f"<{',' * (count - 1)}>" if count else "")


def _type(node: Node | None) -> str:
    return _QUALIFIER.sub("", "".join(_text(node).split())).replace(",", ", ")


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.type == kind]


def _text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""
