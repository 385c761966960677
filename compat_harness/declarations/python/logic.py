"""Reduces the hand-written Python of the protocol to tokens, so that two revisions can be compared."""

import ast
import re
from collections.abc import Iterator

from compat_harness.declarations.fact import Found
from compat_harness.declarations.logic import FileLogic, Routine, Token
from compat_harness.declarations.python.syntax import TRAINER_ROOT, Function, last_name, nodes_in, parsed_file
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

_PROTOCOL_FILES = re.compile(
    r"/(environment|env_utils|rpc_utils|(rpc_)?communicator|brain|behavior_id_utils|\w+_pb2_grpc)\.py$"
    r"|/side_channel/[^_]|_side_channel\.py$"
)
_IGNORED_FIELDS = {"annotation", "returns", "ctx", "type_comment", "kind", "simple"}
_LOGGERS = {"logger", "logging", "warnings"}


def protocol_files(files: SourceFiles) -> Found[list[str]]:
    paths = list(filter(_PROTOCOL_FILES.search, files.python_files(*places.ENVS_ROOTS, TRAINER_ROOT)))
    if not paths:
        raise Unreadable("None of the files that usually hold the protocol was found.")
    return paths, None


def field_words(files: SourceFiles) -> Found[frozenset[str]]:
    words = set()
    for path in protocol_files(files)[0]:
        for node in nodes_in(parsed_file(files, path)):
            if isinstance(node, ast.Attribute):
                words.add(node.attr)
            elif isinstance(node, ast.keyword) and node.arg:
                words.add(node.arg)
    return frozenset(word.replace("_", "").lower() for word in words), None


def in_file(files: SourceFiles, path: str) -> FileLogic:
    module = parsed_file(files, path)
    routines = tuple(_routines(module, ""))
    stored = [node.attr for node in nodes_in(module) if isinstance(node, ast.Attribute) and _is_stored(node)]
    names = [*stored, *(routine.name for routine in routines)]
    return FileLogic(routines, frozenset(name for name in names if name.startswith("_") and not name.endswith("__")))


def _routines(scope: ast.Module | ast.ClassDef, owner: str) -> Iterator[Routine]:
    for statement in scope.body:
        if isinstance(statement, ast.ClassDef):
            bases = tuple(Token(last_name(base), statement.lineno) for base in statement.bases)
            if bases:
                yield Routine("", statement.name, statement.lineno, bases)
            yield from _routines(statement, statement.name)
            continue
        name = _name(statement)
        # The protocol version is compared separately.
        if name != "API_VERSION" and not _cannot_matter(statement):
            tokens = tuple(_tokens(statement))
            yield Routine(owner, name, statement.lineno, tokens, runs_unnamed=not name or name.endswith("__"))


def _name(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return name
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return last_name(target)
    return ""


def _tokens(statement: ast.stmt) -> Iterator[Token]:
    local_names = _local_names(statement) if isinstance(statement, Function) else set()
    waiting: list[ast.AST | Token] = [statement]
    line = statement.lineno
    while waiting:
        node = waiting.pop()
        if isinstance(node, Token):
            yield node
        elif not _cannot_matter(node):
            line = getattr(node, "lineno", line)
            waiting += reversed(list(_parts(node, line, local_names)))


def _parts(node: ast.AST, line: int, local_names: set[str]) -> Iterator[ast.AST | Token]:
    match node:
        case ast.Name(id=name) | ast.arg(arg=name):
            yield Token(name, line, name in local_names)
        case ast.Constant(value=value):
            yield Token(repr(value), line)
        case ast.Raise(exc=ast.Call(func=exception)):
            yield from (Token("Raise", line), exception)
        case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
            yield from (Token("Assign", line), target, value)
        case _:
            yield Token(type(node).__name__, line)
            for name, content in ast.iter_fields(node):
                if name in _IGNORED_FIELDS:
                    continue
                for part in content if isinstance(content, list) else [content]:
                    yield part if isinstance(part, ast.AST) else Token(str(part), line)
                if isinstance(content, list):
                    yield Token("end", getattr(content[-1], "end_lineno", line) if content else line)


def _cannot_matter(node: ast.AST) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=logger)) as call) if last_name(logger) in _LOGGERS:
            # A read advances the position in the message, so it matters even inside a log call.
            return not any(last_name(part).startswith("read_") for part in ast.walk(call))
    return False


def _local_names(function: ast.AST) -> set[str]:
    parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    return parameters | {node.id for node in ast.walk(function) if isinstance(node, ast.Name) and _is_stored(node)}


def _is_stored(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)
