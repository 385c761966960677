"""A Python distribution's version and what it requires, from its `setup.py` or its installed metadata."""

import ast
import re

from compat_harness.compatibility.versions import TrainerVersion
from compat_harness.declarations.fact import Found
from compat_harness.declarations.python import syntax
from compat_harness.declarations.python.syntax import nodes_in, parsed_file
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

# A placeholder for the distribution's own version, in a requirement such as `mlagents_envs=={VERSION}`.
OWN_VERSION = "0.0.0"
_IMPORT_ROOTS = {
    places.TRAINER_DISTRIBUTION: (places.TRAINERS_ROOT,),
    places.ENVS_DISTRIBUTION: places.ENVS_ROOTS,
    places.GYM_DISTRIBUTION: (f"{places.GYM_DISTRIBUTION}/gym_unity",),
}
_INSTALL_KEYWORDS = ("name", "install_requires", "python_requires", "entry_points")


def version(files: SourceFiles, distribution: str) -> Found[TrainerVersion]:
    holders = [*(f"{root}/__init__.py" for root in _IMPORT_ROOTS[distribution]), f"{distribution}/setup.py"]
    for path in holders:
        module = parsed_file(files, path)
        if found := syntax.fixed_string(module, "__version__") or syntax.fixed_string(module, "VERSION"):
            return TrainerVersion(found), path
    return TrainerVersion(_setup_string(files, distribution, "version")), holders[-1]


def python_requires(files: SourceFiles, distribution: str = places.TRAINER_DISTRIBUTION) -> Found[str]:
    if metadata := _metadata(files, distribution):
        return ",".join(_headers(files, metadata, "Requires-Python")), metadata
    return _setup_string(files, distribution, "python_requires"), f"{distribution}/setup.py"


def python_bounds(files: SourceFiles, distribution: str) -> Found[str]:
    """Like `python_requires`, but empty for a distribution that takes any Python."""
    path = f"{distribution}/setup.py"
    if files.paths(path) and "python_requires" not in files.code(path):
        return "", path
    return python_requires(files, distribution)


def requirements(files: SourceFiles, distribution: str) -> Found[list[str]]:
    if metadata := _metadata(files, distribution):
        return _headers(files, metadata, "Requires-Dist"), metadata
    path = f"{distribution}/setup.py"
    module = parsed_file(files, path)
    listed = _setup_argument(module, "install_requires")
    if not isinstance(listed, ast.List | ast.Tuple):
        raise Unreadable(f"{path} does not give install_requires as a plain list.")
    return [_requirement(item, path) for item in listed.elts], path


def install_inputs(files: SourceFiles, distribution: str) -> list[str]:
    lines = _setup_inputs(files, f"{distribution}/setup.py")
    for path in files.paths(distribution):
        if re.fullmatch(rf"{distribution}/(pyproject\.toml|setup\.cfg|requirements[^/]*\.txt)", path):
            lines += files.code(path).splitlines()
    return [f"{distribution}: {line.strip()}" for line in lines if line.strip()]


def _requirement(item: ast.expr, path: str) -> str:
    match item:
        case ast.Constant(value=str(text)):
            return text
        case ast.JoinedStr(values=[ast.Constant(value=str(start)), ast.FormattedValue(value=ast.Name(id="VERSION"))]):
            return start + OWN_VERSION
        case ast.Call(
            func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format"), args=[ast.Name("VERSION")]
        ):
            return text.replace("{}", OWN_VERSION)
    raise Unreadable(f"{path} computes a requirement, at line {item.lineno}.")


def _metadata(files: SourceFiles, distribution: str) -> str | None:
    """A published distribution has this in place of a `setup.py`."""
    if files.paths(f"{distribution}/setup.py"):
        return None
    return next((path for path in files.paths(distribution) if path.endswith(".dist-info/METADATA")), None)


def _headers(files: SourceFiles, path: str, name: str) -> list[str]:
    from email.parser import HeaderParser

    return HeaderParser().parsestr(files.code(path)).get_all(name, [])


def _setup_argument(module: ast.Module, name: str) -> ast.expr | None:
    return next((node.value for node in nodes_in(module) if isinstance(node, ast.keyword) and node.arg == name), None)


def _setup_string(files: SourceFiles, distribution: str, name: str) -> str:
    path = f"{distribution}/setup.py"
    module = parsed_file(files, path)
    argument = _setup_argument(module, name)
    if argument and (value := syntax.string_value(module, argument)):
        return value
    raise Unreadable(f"{distribution} states no fixed {name}.")


def _setup_inputs(files: SourceFiles, path: str) -> list[str]:
    try:
        module = parsed_file(files, path)
    except Unreadable:
        return files.code(path).splitlines()
    values = [
        node.value for node in nodes_in(module) if isinstance(node, ast.keyword) and node.arg in _INSTALL_KEYWORDS
    ]
    names = {node.id for value in values for node in ast.walk(value) if isinstance(node, ast.Name)}
    computed = [name for name in names if name != "VERSION" and not name.startswith("ML_AGENTS_")]
    if computed or not values:
        # If the requirements are computed, any line may change them.
        return ast.unparse(module).splitlines()
    return [ast.unparse(item) for value in values for item in getattr(value, "elts", [value])]
