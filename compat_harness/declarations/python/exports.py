"""The model versions and tensor names that a trainer's source exports."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.declarations.fact import Found
from compat_harness.declarations.python.syntax import TRAINER_ROOT, last_name, nodes_in, parsed_file, strings_in
from compat_harness.errors import Unreadable
from compat_harness.source.source_files import SourceFiles, file_name

_VERSION = re.compile(
    r"(?:MODEL_(?:EXPORT|FORMAT)_VERSION|_version_number_)\s*(?::\s*int\s*)?=\s*(\d{1,9})"
    r"|version_number\s*=\s*torch\.nn\.Parameter\(\s*torch\.Tensor\(\[(\d{1,9})"
)
_VERSION_HOLDERS = ("networks.py", "tf_policy.py", "models.py")
_EXPORTERS = ("model_serialization.py", "tf_policy.py", "policy.py")
_NAME_LIST = re.compile(r"(input|output)_(?:names|nodes)\b|model_constants|observation_prefix", re.I)


@dataclass(frozen=True)
class Tensor:
    is_input: bool
    where: str


def versions(files: SourceFiles) -> Found[frozenset[int]]:
    files.require(TRAINER_ROOT)
    paths = files.python_files(TRAINER_ROOT)
    usual = [path for path in paths if file_name(path) in _VERSION_HOLDERS]
    for candidates in (usual, paths):
        stated = {path: numbers for path in candidates if (numbers := _versions_in(files.code(path)))}
        if stated:
            return frozenset(number for numbers in stated.values() for number in numbers), next(iter(stated))
    raise Unreadable("No file states the model's version in a known way.")


def tensors(files: SourceFiles) -> Found[dict[str, Tensor]]:
    files.require(TRAINER_ROOT)
    found: dict[str, Tensor] = {}
    for path in files.python_files(TRAINER_ROOT):
        if file_name(path) in _EXPORTERS and _NAME_LIST.search(files.code(path)):
            found |= {name: Tensor(is_input, path) for name, is_input in _listed_in(parsed_file(files, path))}
    if not found:
        raise Unreadable("No file lists the model's inputs and outputs in a known way.")
    return found, None


def _versions_in(code: str) -> list[int]:
    if "version_number" not in code and "MODEL_" not in code:
        return []
    return [int(named or literal) for named, literal in _VERSION.findall(code)]


def _listed_in(module: ast.Module) -> Iterator[tuple[str, bool]]:
    """Names that are put into the lists of inputs and outputs. A constant alone exports nothing."""
    constants = _tensor_constants(module)
    for node in nodes_in(module):
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                pass
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                pass
            case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend"), args=[value]):
                pass
            case _:
                continue
        holder = last_name(target)
        if _NAME_LIST.search(holder):
            for name in strings_in(value) + _constants_in(value, constants):
                yield name, bool(re.search("input|prefix", holder, re.I))


def _tensor_constants(module: ast.Module) -> dict[str, list[str]]:
    """The names behind each member of `TensorNames`, whose methods build numbered names from prefixes."""
    constants: dict[str, list[str]] = {}
    classes = (node for node in module.body if isinstance(node, ast.ClassDef) and node.name == "TensorNames")
    for member in (member for node in classes for member in node.body):
        match member:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                constants[name] = strings_in(member)
            case ast.FunctionDef(name=name):
                constants[name] = _constants_in(member, constants)
    return constants


def _constants_in(node: ast.AST, constants: dict[str, list[str]]) -> list[str]:
    members = (n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute))
    return [name for member in members for name in constants.get(member, [])]
