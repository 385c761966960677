"""Loads Python packages into griffe from their text. Nothing is imported, run or written."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import griffe

from compat_harness.diff.finding import Finding, unread
from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

ENVS = "mlagents_envs"
_DEFINITION = re.compile(r"^(?:class|def) ([a-zA-Z]\w*)", re.M)


@dataclass
class PythonApi:
    # What users import the package as. It is loaded as `mlagents_envs` in every era, so that eras compare.
    envs_name: str
    files: SourceFiles
    packages: griffe.ModulesCollection = field(default_factory=griffe.ModulesCollection)
    unread: dict[str, Finding] = field(default_factory=dict)

    @cached_property
    def definitions(self) -> dict[str, set[str]]:
        """The classes and functions of every module, by its name. A name may have moved out of the compared ones."""
        found = {}
        for path in self.files.python_files(*places.PYTHON_FOLDERS):
            module = path.partition("/")[2].removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            with suppress(SetupError):
                found[module] = set(_DEFINITION.findall(self.files.code(path)))
        return found


def load(files: SourceFiles, public: list[str], wanted: list[str]) -> PythonApi:
    """Of the public paths that this revision has. Modules other than the wanted ones are left empty."""
    root = places.first_present(files, places.ENVS_ROOTS) or ""
    api = PythonApi(root.partition("/")[2].replace("/", "."), files)
    if files.is_submodule(places.GYM_DISTRIBUTION):
        why = f"{places.GYM_DISTRIBUTION} is a submodule."
        api.unread["gym_unity"] = unread("python-api", "the gym wrapper", files.label, why)
    paths = {}
    for path in files.paths(*public):
        # The first folder is the distribution's.
        module_path = path.replace(root, f"/{ENVS}").partition("/")[2]
        paths[tuple(module_path.removesuffix(".py").removesuffix("/__init__").split("/"))] = path
    folders = {parts[:end] for parts in paths for end in range(1, len(parts))}
    modules: dict[tuple[str, ...], griffe.Module] = {}
    for parts in sorted({*paths, *folders}):
        parent = modules.get(parts[:-1])
        path = paths.get(parts, "/".join((*parts, "__init__.py")))
        try:
            code = files.code(path).replace(api.envs_name, ENVS) if path in wanted else ""
            module = _visit(api, parts[-1], path, code, parent)
        except (SetupError, SyntaxError, ValueError, RecursionError) as error:
            why = error.message if isinstance(error, SetupError) else f"{path} is not valid Python: {error}."
            name = ".".join(parts)
            api.unread[name] = unread("python-api", f"the module {name}", files.label, why, path)
            module = _visit(api, parts[-1], path, "", parent)
        (parent or api.packages).set_member(parts[-1], module)
        modules[parts] = module
    return api


def _visit(api: PythonApi, name: str, path: str, code: str, parent: griffe.Module | None) -> griffe.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Old sources have escapes that today's Python complains about.
        module = griffe.visit(name, Path(path), code, parent=parent, modules_collection=api.packages)
    # What a package imports from its own modules is meant for its users, though griffe wants `__all__`.
    is_package = path.endswith("/__init__.py")
    for member in module.members.values():
        if is_package and isinstance(member, griffe.Alias) and member.target_path.startswith(f"{module.path}."):
            member.public = not member.name.startswith("_")
    return module
