"""Gives a custom sensor the specs that package 2 asks for. They call its old methods, which stay as they are."""

from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, short_name, text
from compat_harness.formats.csharp.types import Type
from compat_harness.jobs.upgrade.scripts.action_kinds import ByHand
from compat_harness.jobs.upgrade.scripts.actions import uses_of
from compat_harness.jobs.upgrade.scripts.rewriting import (
    Rewrite,
    after,
    arguments_of,
    length_of,
    parent,
    part,
    results_of,
    separator,
)
from compat_harness.projects.scripts.expressions import receiver_of, type_of, variable_named
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript

# Each new method, with the one whose place it takes.
SPECS = {"GetObservationSpec": "GetObservationShape", "GetCompressionSpec": "GetCompressionType"}

_OF_A_VECTOR = "public ObservationSpec GetObservationSpec() => ObservationSpec.Vector(GetObservationShape()[0]);"
_OF_AN_IMAGE = (
    "public ObservationSpec GetObservationSpec() => ObservationSpec.Visual("
    "height: GetObservationShape()[0], width: GetObservationShape()[1], channels: GetObservationShape()[2]);"
)
_OF_COMPRESSION = "public CompressionSpec GetCompressionSpec() => new CompressionSpec(GetCompressionType());"


def add_spec(script: UserScript, own: Index, declaration: Node, name: str, *, channels_first: bool) -> Rewrite:
    sensor, code = script.enclosing(declaration), own.sources[script.where].encode()
    methods = syntax.children(part(declaration, "body"), "method_declaration")
    old = next((each for each in methods if field(each, "name") == SPECS[name]), None)
    if sensor is None or old is None or syntax.children(old, "explicit_interface_specifier"):
        raise ByHand(f"The class has no public {SPECS[name]} of its own.")
    if syntax.line(old) in syntax.conditional_lines(code.decode()):
        raise ByHand(f"Its {SPECS[name]} lies under an `#if`.")
    if name == "GetObservationSpec":
        new = _observation_spec(script, own, sensor, channels_first=channels_first)
    elif any(_methods(own, sensor, "GetCompressedChannelMapping")):
        raise ByHand("Its channel mapping must go into the spec too.")
    else:
        new = _OF_COMPRESSION
    gap = separator(code, old)
    return Rewrite([after(old, ("\n" if "\n" in gap else "") + gap + new)], ["Unity.MLAgents.Sensors"])


def _observation_spec(script: UserScript, own: Index, sensor: Type, *, channels_first: bool) -> str:
    ranks = {
        rank
        for where, method in _methods(own, sensor, "GetObservationShape")
        for result in results_of(method)
        for rank in (_lengths(script, own, result) if where == script.where else [length_of(result)])
    }
    if ranks == {1}:
        return _OF_A_VECTOR
    if ranks != {3}:
        raise ByHand("It could not be told whether its shape is always a vector's, or always an image's.")
    writes = [method for _, method in _methods(own, sensor, "Write")]
    if channels_first and not (writes and all(map(_writes_by_axes, writes))):
        raise ByHand("It may write its image as one run of values, whose order must now have the channels first.")
    return _OF_AN_IMAGE


def _writes_by_axes(method: Node) -> bool:
    writers = syntax.children(part(method, "parameters"), "parameter")[:1]
    uses = (parent(use) for writer in writers for use in uses_of(method, writer, []))
    return all(use.type == "element_access_expression" and len(arguments_of(use)) == 3 for use in uses)


def _lengths(script: UserScript, own: Index, value: Node) -> list[int | None]:
    """Those that an array may have. It is followed through one private field, or one call of the project's own."""
    if value.type == "invocation_expression":
        function = part(value, "function")
        receiver = type_of(script, receiver_of(function)) if function.type == "member_access_expression" else None
        if receiver is None or receiver.declared is None or receiver.declared.kind == "interface":
            return [None]
        methods = [method for _, method in _methods(own, receiver.declared, field(function, "name"))]
        is_inherited = len({each.name for each, _ in script.members(receiver.declared, field(function, "name"))}) > 1
        return [length_of(each) for method in methods for each in results_of(method) if not is_inherited] or [None]
    if value.type != "identifier" or variable_named(value):
        return [length_of(value)]
    owner, member = next(iter(script.members(script.enclosing(value), text(value))), (None, None))
    if owner is None or member is None or not member.is_field or "partial" in owner.modifiers:
        return [None]
    if member.modifiers & {"public", "protected", "internal"} or member.attributes:
        return [None]
    return [length for use in _named(script.root, text(value)) for length in _given_to(use)] or [None]


def _named(root: Node, name: str) -> Iterator[Node]:
    """With any `this.` before it."""
    for node in syntax.descendants(root, "identifier"):
        if text(node) == name:
            is_a_member = parent(node).type == "member_access_expression" and field(parent(node), "name") == name
            yield parent(node) if is_a_member else node


def _given_to(use: Node) -> list[int | None]:
    outer = parent(use)
    if outer.type in ("variable_declarator", "assignment_expression") and syntax.operands(outer)[0] == use:
        return list(map(length_of, syntax.operands(outer)[1:]))
    is_handed_on = any(child.type in ("ref", "out") for child in outer.children)
    return [None] if is_handed_on or parent(outer).type == "tuple_expression" else []


def _methods(own: Index, base: Type, name: str) -> Iterator[tuple[str, Node]]:
    """Those of this name in a type and in all that derive from it, each with its file."""
    family = own.with_descendants([short_name(base.name)])
    for where, code in own.sources.items():
        for declaration in syntax.descendants(syntax.parse_leniently(code), *TYPE_DECLARATIONS) if name in code else ():
            body = declaration.child_by_field_name("body") if field(declaration, "name") in family else None
            methods = syntax.children(body, "method_declaration") if body else []
            yield from ((where, method) for method in methods if field(method, "name") == name)
