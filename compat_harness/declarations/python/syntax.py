"""Parses Python, and finds things in the result. Nothing is imported or run."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache

from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

TRAINER_ROOT = f"{places.TRAINER_DISTRIBUTION}/mlagents"
Function = ast.FunctionDef | ast.AsyncFunctionDef


def parsed_file(files: SourceFiles, path: str) -> ast.Module:
    """The tree is cached, so callers must not change it."""
    try:
        return _parsed(files.code(path))
    except (SyntaxError, ValueError, RecursionError) as error:
        reason = f"{error.msg}, at line {error.lineno}" if isinstance(error, SyntaxError) else error
        raise Unreadable(f"{path} is not valid Python: {reason}.") from error


@lru_cache(maxsize=512)
def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Old sources have escapes that today's Python complains about.
        return ast.parse(source)


@lru_cache(maxsize=512)
def nodes_in(node: ast.AST) -> tuple[ast.AST, ...]:
    """Everything at or below the node. Several readers go through the same file."""
    return tuple(ast.walk(node))


def classes_in(node: ast.Module | ast.ClassDef) -> Iterator[ast.ClassDef]:
    for statement in node.body:
        if isinstance(statement, ast.ClassDef):
            yield statement
            yield from classes_in(statement)


def strings_in(node: ast.AST) -> list[str]:
    return [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def last_name(node: ast.AST) -> str:
    """`c` for both `c` and `a.b.c`, and empty for any other expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def assignments(module: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with the value that it is given."""
    for node in nodes_in(module):
        if isinstance(node, ast.Assign):
            yield from ((target, node.value) for target in node.targets)
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield node.target, node.value


def fixed_string(module: ast.Module, name: str) -> str | None:
    """The string assigned to this name. None if it is also assigned anything else."""
    values = [value for target, value in assignments(module) if last_name(target) == name]
    if len(values) == 1 and isinstance(values[0], ast.Constant) and isinstance(values[0].value, str):
        return values[0].value
    return None


def string_value(module: ast.Module, node: ast.AST) -> str | None:
    """A string literal, or a name in this module for one."""
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) else None
    return fixed_string(module, last_name(node)) if last_name(node) else None
