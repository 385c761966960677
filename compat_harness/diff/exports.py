"""The model versions and tensor names that a trainer's source exports."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.diff.reading import StrictTree, file_name, strings_in
from compat_harness.source import places

_ROOT = f"{places.TRAINER_DISTRIBUTION}/mlagents"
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


def versions(tree: StrictTree) -> frozenset[int]:
    """There are two where the trainer has two backends that disagree."""
    tree.require(_ROOT)
    return frozenset(number for path in version_files(tree) for number in _versions_in(tree.code(path)))


def version_files(tree: StrictTree) -> list[str]:
    files = tree.python_files(_ROOT)
    usual = [path for path in files if file_name(path) in _VERSION_HOLDERS and _versions_in(tree.code(path))]
    return usual or [path for path in files if _versions_in(tree.code(path))]


def tensors(tree: StrictTree) -> dict[str, Tensor]:
    """A name that ends in `_` is a prefix, which a number follows."""
    tree.require(_ROOT)
    found: dict[str, Tensor] = {}
    for path in tree.python_files(_ROOT):
        if file_name(path) in _EXPORTERS and _NAME_LIST.search(tree.code(path)):
            found |= {name: Tensor(is_input, path) for name, is_input in _listed_in(tree.syntax(path))}
    return found


def _versions_in(code: str) -> list[int]:
    if "version_number" not in code and "MODEL_" not in code:
        return []
    return [int(named or literal) for named, literal in _VERSION.findall(code)]


def _listed_in(module: ast.Module) -> Iterator[tuple[str, bool]]:
    """Names that are put into the lists of inputs and outputs. A constant alone exports nothing."""
    constants = _tensor_constants(module)
    for node in ast.walk(module):
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                pass
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                pass
            case ast.Call(func=ast.Attribute(value=target, attr="append" | "extend"), args=[value]):
                pass
            case _:
                continue
        holder = getattr(target, "attr", None) or getattr(target, "id", "")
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
