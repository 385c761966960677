"""Finds the Unity Editor."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.trees import Tree
from compat_harness.system import platforms


@dataclass(frozen=True)
class Editor:
    path: Path
    version: str | None = None

    @property
    def build_support(self) -> Path:
        return self.path.parent / platforms.current().build_support


def installed() -> list[Editor]:
    """Hub's installs, oldest first, then the wrapper that game-ci's images put on the PATH."""
    platform = platforms.current()
    roots = [*platform.editor_roots(), *_custom_root()]
    paths = [path for root in roots for path in root.glob(f"*/{platform.editor_in_install}")]
    depth = platform.editor_in_install.count("/")
    editors = sorted((Editor(path, path.parents[depth].name) for path in paths), key=_order)
    wrapper = shutil.which("unity-editor")
    return editors + ([Editor(Path(wrapper))] if wrapper else [])


def wanted_version(tree: Tree | None) -> str | None:
    texts = (tree.text(f"{project}/ProjectSettings/ProjectVersion.txt") for project in places.PROJECTS if tree)
    declared = re.search(r"m_EditorVersion: *(\S+)", "".join(filter(None, texts)))
    return os.environ.get("UNITY_VERSION", "").strip() or (declared[1] if declared else None)


def find(named: Path | None, wanted: str | None) -> Editor:
    if named:
        return _named(named)
    editors = installed()
    stream = ".".join((wanted or "").split(".")[:2]) + "."
    fitting = (
        [editor for editor in editors if editor.version == wanted]
        or [editor for editor in editors if (editor.version or "").startswith(stream)]
        or [editor for editor in editors if editor.version is None or wanted is None]
    )
    if not fitting:
        present = ", ".join(editor.version or str(editor.path) for editor in editors) or "none"
        raise SetupError(
            f"Found no Unity Editor {wanted or ''} (installed: {present}).".replace("  ", " "),
            fix="Install it with Unity Hub, choose another with UNITY_VERSION or --unity, or use --player=simulated.",
        )
    return fitting[-1]


def _named(path: Path) -> Editor:
    """The executable, or any folder above it up to the install."""
    inside = Path(platforms.current().editor_in_install).parts
    candidates = [path, *(path.joinpath(*inside[start:]) for start in range(len(inside)))]
    found = next((candidate for candidate in candidates if candidate.is_file()), None)
    if found is None or not os.access(found, os.X_OK):
        raise SetupError(f"There is no Unity Editor that can be run at {path}.", fix="Give --unity its executable.")
    return Editor(found.absolute())


def _custom_root() -> list[Path]:
    try:
        root = json.loads((platforms.current().hub_settings() / "secondaryInstallPath.json").read_bytes())
    except (OSError, ValueError):
        return []
    return [Path(root)] if root and isinstance(root, str) else []


def _order(editor: Editor) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", editor.version or "")]
