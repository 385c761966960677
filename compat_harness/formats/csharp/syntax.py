"""Parses C# with tree-sitter, and finds nodes. Lines and byte offsets are those of the source, encoded as UTF-8."""

import re
from collections.abc import Iterator
from functools import lru_cache

import tree_sitter_c_sharp
from tree_sitter import Language, Node, Parser

from compat_harness.errors import Unreadable
from compat_harness.source.source_files import SourceFiles

DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+).*", re.M)
COMMENTS = ("comment", "documentation_comment")
# Each costs one more parse of the file.
_MOST_BRANCHES_TRIED = 64
_LANGUAGE = Language(tree_sitter_c_sharp.language())


def parse(source: str) -> Node | None:
    """None if it is not C#. Every branch of an `#if` is kept, since some platform compiles each."""
    root = parse_leniently(source)
    return None if root.has_error else root


@lru_cache(maxsize=512)
def parse_leniently(source: str) -> Node:
    """Like `parse`, but a file with a syntax error gives a tree of the parts that could be parsed."""
    lines = source.split("\n")
    branches = list(_branch_of_each(lines))
    root = _parse_branches(lines, branches, set(branches) - {None})
    if not root.has_error or not any(branches):
        return root
    # The branches of an `#if` may each open the same statement, and then do not parse together.
    kept: set[int | None] = {0}
    root = _parse_branches(lines, branches, kept)
    for branch in sorted(filter(None, set(branches)))[:_MOST_BRANCHES_TRIED]:
        if not root.has_error and not (wider := _parse_branches(lines, branches, kept | {branch})).has_error:
            root, kept = wider, kept | {branch}
    return root


def parsed_file(files: SourceFiles, path: str) -> Node:
    source = files.code(path)
    if root := parse(source):
        return root
    raise Unreadable(f"{path} does not parse as C#, at line {_error_line(parse_leniently(source))}.")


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


def short_name(name: str) -> str:
    """`Inner` for `Outer.Inner<T>`, and `Model` for `GetComponent<A.B>().Model`."""
    start = depth = 0
    for mark in re.finditer(r"[.<>]", name):
        depth = max(0, depth + {"<": 1, ">": -1, ".": 0}[mark[0]])
        if mark[0] == "." and depth == 0:
            start = mark.end()
    return name[start:].partition("<")[0].strip()


def identifiers(node: Node) -> set[str]:
    return set(map(text, descendants(node, "identifier")))


def strings(node: Node) -> list[str]:
    """The text of each string literal, and each fixed part of an interpolated one."""
    return list(map(text, descendants(node, "string_literal_content", "string_content")))


@lru_cache(maxsize=512)
def conditional_lines(source: str) -> frozenset[int]:
    """The lines under an `#if`, which some builds do not compile."""
    found, depth = set(), 0
    for number, content in enumerate(source.split("\n") if "#" in source else (), 1):
        directive = DIRECTIVE.match(content)
        depth += {"if": 1, "endif": -1}.get(directive[1], 0) if directive else 0
        if depth > 0:
            found.add(number)
    return frozenset(found)


def _branch_of_each(lines: list[str]) -> Iterator[int | None]:
    """For each line: None for a directive, the line number of the `#else` or `#elif` that it is under, or else 0."""
    nested = [0]
    for number, content in enumerate(lines, 1):
        directive = DIRECTIVE.match(content)
        word = directive[1] if directive else None
        if word == "if":
            nested.append(nested[-1])
        elif word in ("else", "elif") and len(nested) > 1:
            nested[-1] = number
        elif word == "endif" and len(nested) > 1:
            nested.pop()
        yield None if directive else nested[-1]


def _parse_branches(lines: list[str], branches: list[int | None], kept: set[int | None]) -> Node:
    """Every other line becomes spaces, so that no position moves."""
    encoded = zip(map(str.encode, lines), branches, strict=True)
    source = b"\n".join(content if branch in kept else b" " * len(content) for content, branch in encoded)
    return Parser(_LANGUAGE).parse(source).root_node


def _error_line(node: Node) -> int:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return line(node)
