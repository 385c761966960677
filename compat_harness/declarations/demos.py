"""How the C# lays out a `.demo`, and what layout the Python expects."""

import ast
import re
from dataclasses import dataclass

from tree_sitter import Node

from compat_harness.declarations.csharp.constants import Constants
from compat_harness.declarations.python import syntax as python_syntax
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp import syntax
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles, file_name

_CSHARP_FILES = re.compile(r"/Demonstration(Writer|Store|MetaData)?\.cs$")
_PYTHON_FILE = "demo_loader.py"


@dataclass(frozen=True)
class Layout:
    # The byte at which the messages after the metadata start.
    start: int
    # The version of the format that is written, or those that are read. None for a reader that takes any.
    versions: frozenset[int] | None
    where: str


def writer_files(files: SourceFiles) -> list[str]:
    files.require(*places.CSHARP_ROOTS)
    return list(filter(_CSHARP_FILES.search, files.paths(*places.CSHARP_ROOTS)))


def reader_files(files: SourceFiles) -> list[str]:
    files.require(places.TRAINERS_ROOT)
    return places.files_named(files, (places.TRAINERS_ROOT,), _PYTHON_FILE)


def written(files: SourceFiles) -> Layout:
    path = files.named(places.CSHARP_ROOTS, "DemonstrationWriter.cs", "DemonstrationStore.cs")
    root = syntax.parsed_file(files, path)
    calls = syntax.descendants(root, "invocation_expression")
    seeks = [call for call in calls if syntax.last_name(call.child_by_field_name("function")) == "Seek"]
    # The writer also goes back to byte 0, to write the final metadata.
    starts = {_number(next(syntax.descendants(call, "argument"), None), Constants(root)) for call in seeks} - {0}
    if len(starts) != 1 or (start := starts.pop()) is None:
        raise Unreadable(f"{file_name(path)} leaves room for the metadata in an unknown way.")
    for holder in writer_files(files):
        if isinstance(version := Constants(syntax.parsed_file(files, holder)).named("ApiVersion"), int):
            return Layout(start, frozenset([version]), path)
    raise Unreadable("No file states the ApiVersion of a demo as a fixed number.")


def expected(files: SourceFiles) -> Layout:
    path = files.named((places.TRAINERS_ROOT,), _PYTHON_FILE)
    module = python_syntax.parsed_file(files, path)
    values = {python_syntax.last_name(target): value for target, value in python_syntax.assignments(module)}
    start = values.get("INITIAL_POS")
    if not isinstance(start, ast.Constant) or not isinstance(start.value, int):
        raise Unreadable(f"{_PYTHON_FILE} does not give INITIAL_POS as a fixed number.")
    match values.get("SUPPORTED_DEMONSTRATION_VERSIONS"):
        case None:
            return Layout(start.value, None, path)
        case ast.Call(func=ast.Name(id="frozenset" | "set"), args=[listing]) | listing:
            pass
    try:
        return Layout(start.value, frozenset(ast.literal_eval(listing)), path)
    except (ValueError, TypeError) as error:
        raise Unreadable(f"{_PYTHON_FILE} does not give the versions that it reads as a plain list.") from error


def _number(node: Node | None, constants: Constants) -> int | None:
    if node and node.type == "argument":
        node = syntax.operands(node)[-1]
    if node and node.type == "binary_expression" and syntax.field(node, "operator") == "+":
        left, right = (_number(side, constants) for side in syntax.operands(node))
        return None if left is None or right is None else left + right
    value = constants.value(node)
    return value if isinstance(value, int) else None
