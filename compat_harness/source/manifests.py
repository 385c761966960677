"""Reads a package's `package.json`, and a project's manifest, lock file and Editor version."""

import json
import re
from pathlib import Path
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.trees import Tree
from compat_harness.system.decoding import decoded

VERSION_FILE = "ProjectSettings/ProjectVersion.txt"
MAX_BYTES = 16 * 1024 * 1024


def read(file: Path) -> dict[str, Any]:
    """Empty for a file that is absent."""
    if not file.is_file():
        return {}
    if file.stat().st_size > MAX_BYTES:
        raise SetupError(f"{file} is larger than the limit for a JSON file, {MAX_BYTES >> 20} MiB.")
    return parse(file.read_bytes(), str(file))


def of_package(tree: Tree) -> dict[str, Any]:
    """Empty for C# from before there was a package."""
    content = tree.read(f"{places.PACKAGE}/package.json")
    return {} if content is None else parse(content, f"package.json in {tree.label}")


def in_tree(tree: Tree, path: str) -> dict[str, Any]:
    """Empty for a file that is absent."""
    content = tree.read(path)
    return {} if content is None else parse(content, f"{path} in {tree.label}")


def version_of(tree: Tree) -> str | None:
    return text_at(of_package(tree), "version")


def editor_version(tree: Tree, project: str = "") -> str | None:
    """The version of the Unity Editor that last saved the project in this folder of the tree."""
    found = re.search(r"m_EditorVersion:\s*(\S+)", tree.text(f"{project}/{VERSION_FILE}".lstrip("/")) or "")
    return found[1] if found else None


def table_at(document: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Empty where the keys lead to nothing, or to something else."""
    for key in keys:
        value = document.get(key)
        document = value if isinstance(value, dict) else {}
    return document


def text_at(document: dict[str, Any], *keys: str) -> str | None:
    value = table_at(document, *keys[:-1]).get(keys[-1])
    return value.strip() if isinstance(value, str) else None


def parse(content: bytes, name: str) -> dict[str, Any]:
    fix = "Mend the file. A merge conflict or a comma too many is the usual cause."
    try:
        document = json.loads(decoded(content))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{name} is not valid JSON: {error}.", fix=fix) from error
    if not isinstance(document, dict):
        raise SetupError(f"{name} does not hold a JSON object.", fix=fix)
    return document
