"""What the rewrites of one script share: edits at nodes, unused names and `using` lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.projects.scripts.script import UserScript

LINQ = "System.Linq"

_FUNCTIONS = ("method_declaration", "lambda_expression", "anonymous_method_expression", "local_function_statement")
_NEW_ARRAYS = ("array_creation_expression", "implicit_array_creation_expression", "initializer_expression")


@dataclass
class Rewrite:
    edits: list[Edit] = field(default_factory=list)
    # The namespaces that the new text needs.
    usings: list[str] = field(default_factory=list)


def replaced(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)


def before(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.start_byte, text)


def after(node: Node, text: str) -> Edit:
    return Edit(node.end_byte, node.end_byte, text)


def removed(code: bytes, node: Node) -> Edit:
    """With its line, unless it shares that."""
    start = code.rfind(b"\n", 0, node.start_byte) + 1
    is_alone = not code[start : node.start_byte].strip() and code[node.end_byte :].startswith(b"\n")
    return Edit(start, node.end_byte + 1, "") if is_alone else replaced(node, "")


def part(node: Node, name: str) -> Node:
    """A child that the grammar always gives."""
    found = node.child_by_field_name(name)
    assert found is not None
    return found


def parent(node: Node) -> Node:
    assert node.parent is not None
    return node.parent


def call_of(name: Node) -> Node | None:
    """The call of the method that this identifier names."""
    function = parent(name) if parent(name).child_by_field_name("name") == name else name
    return parent(function) if parent(function).child_by_field_name("function") == function else None


def arguments_of(node: Node | None) -> list[Node]:
    """The values that a call or an indexer is given. Empty if any is given by name."""
    listing = node and (node.child_by_field_name("arguments") or node.child_by_field_name("subscript"))
    given = syntax.children(listing, "argument") if listing else []
    return [] if any(each.child_by_field_name("name") for each in given) else [syntax.operands(a)[-1] for a in given]


def method_round(node: Node) -> Node | None:
    return next((outer for outer in syntax.ancestors(node) if outer.type == "method_declaration"), None)


def returns_of(method: Node) -> list[Node]:
    """Its own `return` statements, without those of a lambda or a function in it."""
    return [
        statement
        for statement in syntax.descendants(method, "return_statement")
        if next(outer for outer in syntax.ancestors(statement) if outer.type in _FUNCTIONS) == method
    ]


def results_of(method: Node) -> list[Node]:
    """The expressions that it returns."""
    ends = syntax.children(method, "arrow_expression_clause") or returns_of(method)
    return [value for end in ends for value in syntax.operands(end)]


def elements_of(array: Node) -> Node | None:
    """The braces of a new array, with the values in them."""
    lists = [array] if array.type == "initializer_expression" else syntax.children(array, "initializer_expression")
    return lists[0] if lists and array.type in _NEW_ARRAYS else None


def length_of(array: Node) -> int | None:
    """None unless it is a new array, whose length is written out."""
    if elements := elements_of(array):
        return len(syntax.operands(elements))
    stated = re.fullmatch(r"\w+\s*\[\s*(\d{1,9})\s*\]", syntax.field(array, "type"))
    return int(stated[1]) if stated and array.type in _NEW_ARRAYS else None


def has_effects(node: Node) -> bool:
    """Whether it may matter when, or how often, this is evaluated."""
    kinds = ("invocation_expression", "assignment_expression", "postfix_unary_expression")
    return any(syntax.descendants(node, *kinds)) or "++" in syntax.text(node) or "--" in syntax.text(node)


def unused_name(wanted: str, scope: Node) -> str:
    taken = syntax.identifiers(scope) | set(map(syntax.text, syntax.descendants(scope, "implicit_parameter")))
    return next(name for number in count(1) if (name := f"{wanted}{number if number > 1 else ''}") not in taken)


def separator(code: bytes, node: Node) -> str:
    """What goes between this statement and a new one beside it: a new line with its indent, if it starts one."""
    indent = code[code.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte].decode()
    return " " if indent.strip() else f"\n{indent}"


def using_edits(script: UserScript, code: bytes, gone: dict[Node, list[str]], needed: Iterable[str]) -> list[Edit]:
    """`gone` has each `using` of a namespace that went, with those that take its place."""
    edits: list[Edit] = []
    written: dict[Node, set[str]] = {script.root: set()}
    for node, homes in gone.items():
        beside = written.setdefault(parent(node), set())
        new = [home for home in homes if home not in beside and not script.imports(home)]
        beside.update(new)
        if new:
            edits.append(replaced(node, separator(code, node).join(f"using {home};" for home in new)))
        else:
            edits.append(removed(code, node))
    missing = sorted({name for name in needed if not script.imports(name)} - written[script.root])
    conditional = syntax.conditional_lines(code.decode())
    usings = syntax.children(script.root, "using_directive")
    anchors = [node for node in usings if syntax.line(node) not in conditional and (node not in gone or gone[node])]
    anchors = [node for node in anchors if not any(e.start <= node.end_byte < e.end for e in edits)]
    if missing and anchors:
        end = code.find(b"\n", anchors[-1].end_byte)
        rest = code[anchors[-1].end_byte : end].strip()
        at = end if end >= 0 and (not rest or rest.startswith(b"//")) else anchors[-1].end_byte
        edits.append(Edit(at, at, "".join(f"{separator(code, anchors[-1])}using {name};" for name in missing)))
    elif missing:
        # `#define` lines must come first.
        at = max((found.end() for found in re.finditer(rb"^\s*#\s*(define|undef)\b.*\n", code, re.M)), default=0)
        edits.append(Edit(at, at, "".join(f"using {name};\n" for name in missing)))
    return edits
