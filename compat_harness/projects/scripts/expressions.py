"""The type of an expression, as far as declarations show it. Nothing is compiled."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.formats.csharp.types import Type
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript

_VARIABLES = ("variable_declarator", "parameter", "implicit_parameter", "declaration_pattern", "declaration_expression")
_LITERALS = {"integer_literal": "int", "real_literal": "float", "boolean_literal": "bool", "string_literal": "string"}
_QUERIES = {"Select", "SelectMany", "Where", "Concat", "Take", "Skip", "Append", "Prepend", "Cast", "Zip", "Repeat"}
_QUERIES |= {"OrderBy", "OrderByDescending", "ThenBy", "ThenByDescending", "Distinct", "TakeWhile", "SkipWhile"}
_MAX_DEPTH = 40


@dataclass(frozen=True)
class Typed:
    # As it was written. Empty for a type that nothing here declares or names, such as that of `transform`.
    name: str = ""
    # None unless the project or the package declares it.
    declared: Type | None = None
    # The file whose `using` lines give `name` its meaning.
    seen_from: str | None = None


def type_of(script: UserScript, node: Node | None, depth: int = 0) -> Typed | None:
    """None if the type is unknown, in which case it may be one of the package's."""
    if node is None or depth > _MAX_DEPTH:
        return None

    def inner(name: str) -> Typed | None:
        return type_of(script, node.child_by_field_name(name), depth + 1)

    match node.type:
        case "this" | "base":
            own = script.enclosing(node)
            if node.type == "base":
                own = next((parent for parent in script.lineage(own)[1:2] if parent.kind == "class"), own)
            return Typed(own.name, own) if own else None
        case "identifier" if variable := variable_named(node):
            return _of_variable(script, variable, depth + 1)
        case "identifier":
            return _of_member(script, script.enclosing(node), text(node)) or _named(script, text(node))
        case "generic_name":
            return _named(script, text(node))
        case "member_access_expression" | "member_binding_expression":
            return _of_access(script, node, depth + 1)
        case "invocation_expression":
            return _of_call(script, node, depth + 1)
        case "element_access_expression":
            return _element(script, inner("expression"))
        case "object_creation_expression" | "array_creation_expression" | "cast_expression":
            return _named(script, field(node, "type"))
        case "as_expression":
            return _named(script, field(node, "right"))
        case "conditional_expression":
            return inner("consequence")
        case "parenthesized_expression" | "postfix_unary_expression" | "conditional_access_expression":
            return type_of(script, syntax.operands(node)[-1], depth + 1)
        case "predefined_type" | "interpolated_string_expression" | "typeof_expression":
            return Typed()
    return Typed(_LITERALS[node.type]) if node.type in _LITERALS else None


def receiver_of(access: Node) -> Node | None:
    """`a`, for the `b` of both `a.b` and `a?.b`."""
    if access.type == "member_access_expression":
        return access.child_by_field_name("expression")
    for outer in syntax.ancestors(access):
        condition = outer.child_by_field_name("condition") if outer.type == "conditional_access_expression" else None
        if condition and condition.end_byte <= access.start_byte:
            return condition
    return None


def variable_named(use: Node) -> Node | None:
    """The declaration of the local variable or parameter that this identifier means: the last one before it."""
    name = text(use)
    for scope in syntax.ancestors(use):
        if scope.type in ("declaration_list", "compilation_unit", *TYPE_DECLARATIONS):
            break
        if scope.type == "foreach_statement" and field(scope, "left") == name:
            return scope
        earlier = [child for child in scope.named_children if child.end_byte <= use.start_byte]
        for part in reversed(earlier):
            if name in text(part) and (found := _declared_by(part, name)):
                return found
    return None


def _declared_by(part: Node, name: str) -> Node | None:
    """What a block, a loop or a lambda declares is not seen outside it."""
    waiting = [part]
    while waiting:
        node = waiting.pop()
        if node.type in _VARIABLES and (field(node, "name") or text(node)) == name:
            return node
        if node.type not in ("block", "for_statement", "lambda_expression", "local_function_statement"):
            waiting += node.named_children
    return None


def _of_variable(script: UserScript, variable: Node, depth: int) -> Typed | None:
    declaration = variable.parent if variable.type == "variable_declarator" else variable
    written = field(declaration, "type") if declaration else ""
    if written not in ("", "var"):
        return _named(script, written)
    if variable.type == "foreach_statement":
        return _element(script, type_of(script, variable.child_by_field_name("right"), depth))
    values = syntax.operands(variable)[1:] if variable.type == "variable_declarator" else []
    return type_of(script, values[-1], depth) if values else None


def _of_access(script: UserScript, node: Node, depth: int) -> Typed | None:
    receiver = type_of(script, receiver_of(node), depth)
    if receiver is None:
        return None
    if found := _of_member(script, receiver.declared, field(node, "name")):
        return found
    if receiver.declared is None and _element(script, receiver):
        return None  # A member of a collection may give one of its elements.
    named = _named(script, text(node)) if re.fullmatch(r"[\w.]+", text(node)) else Typed()
    return named if named.declared else Typed()


def _of_call(script: UserScript, node: Node, depth: int) -> Typed | None:
    function = node.child_by_field_name("function")
    name = (field(function, "name") or text(function)) if function else ""
    plain, _, type_argument = name.removesuffix(">").partition("<")
    if plain in _QUERIES:
        return Typed("IEnumerable<>")
    if type_argument:
        # As with Unity's GetComponent<T>, GetComponents<T> and FindObjectsOfType<T>.
        gives_many = plain.startswith(("GetComponents", "FindObjects"))
        return _named(script, f"{type_argument}[]" if gives_many else type_argument)
    if plain == "Instantiate":
        first = next(syntax.descendants(node, "argument"), None)
        return type_of(script, syntax.operands(first)[-1], depth) if first else None
    return type_of(script, function, depth)


def _of_member(script: UserScript, owner: Type | None, name: str) -> Typed | None:
    for declarer, member in script.members(owner, name):
        return (
            Typed(declarer.name, declarer) if declarer.kind == "enum" else _named(script, member.type, declarer.where)
        )
    return None


def _element(script: UserScript, collection: Typed | None) -> Typed | None:
    """The type of the elements of an array or list, or of the values of a dictionary."""
    if collection is None:
        return None
    if indexed := _of_member(script, collection.declared, "this"):
        return indexed
    element = re.fullmatch(r"(.+)\[,*\]|[\w.]+<(?:\w+,\s*)?(.*)>", collection.name)
    return _named(script, element[1] or element[2], collection.seen_from) if element else None


def _named(script: UserScript, name: str, seen_from: str | None = None) -> Typed:
    return Typed(name, script.find(name, seen_from), seen_from)
