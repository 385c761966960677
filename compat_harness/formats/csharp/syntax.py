"""Parses C# with tree-sitter, and finds things in the result."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser

from compat_harness.errors import Unreadable
from compat_harness.source.source_files import SourceFiles

DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+).*", re.M)
COMMENTS = ("comment", "documentation_comment")


@lru_cache(maxsize=512)
def parse(source: str) -> Node | None:
    """None if it is not C#. Every branch of an `#if` is kept, since some platform compiles each."""
    root = _parsed(source)
    return None if root.has_error else root


def parsed_file(files: SourceFiles, path: str) -> Node:
    source = files.code(path)
    if root := parse(source):
        return root
    raise Unreadable(f"{path} does not parse as C#, at line {_error_line(_parsed(source))}.")


def descendants(node: Node, *types: str) -> Iterator[Node]:
    """The named nodes of these types, in the order of the source, starting with this one."""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        if current.type in types:
            yield current
        waiting += reversed(current.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield parent
        node = parent


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.type == kind]


def operands(node: Node) -> list[Node]:
    """The named children, comments aside."""
    return [child for child in node.named_children if child.type not in COMMENTS]


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def line(node: Node) -> int:
    return node.start_point[0] + 1


def last_name(node: Node | None) -> str:
    """`c` for both `c` and `a.b.c`."""
    if node and node.type in ("member_access_expression", "qualified_name"):
        return field(node, "name")
    return text(node)


def identifiers(node: Node) -> set[str]:
    return set(map(text, descendants(node, "identifier")))


def strings(node: Node) -> list[str]:
    """The text of each string literal, and each fixed part of an interpolated one."""
    return list(map(text, descendants(node, "string_literal_content", "string_content")))


def _parsed(source: str) -> Node:
    root = Parser(_language()).parse(DIRECTIVE.sub("", source).encode()).root_node
    if root.has_error and DIRECTIVE.search(source):
        # The branches of an `#if` may each open the same statement, and then make no sense together.
        return Parser(_language()).parse(_first_branches(source).encode()).root_node
    return root


@cache
def _language() -> Language:
    return Language(tree_sitter_c_sharp.language())


def _first_branches(source: str) -> str:
    """With the directives and all later branches blanked, so that line numbers stay."""
    kept, taking = [], [True]
    for content in source.split("\n"):
        directive = DIRECTIVE.match(content)
        word = directive[1] if directive else None
        if word == "if":
            taking.append(True)
        elif word in ("else", "elif") and len(taking) > 1:
            taking[-1] = False
        elif word == "endif" and len(taking) > 1:
            taking.pop()
        kept.append(content if word is None and all(taking) else "")
    return "\n".join(kept)


def _error_line(node: Node) -> int:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return line(node)
