"""Finds the Unity Editor."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.players import unity_platforms
from compat_harness.source import manifests, places
from compat_harness.source.trees import Tree

# Where upstream's Yamato jobs download an Editor, at the top of the checkout.
_DOWNLOADED = ".Editor"


@dataclass(frozen=True)
class Editor:
    path: Path
    # Known only for Hub's installs, from the name of the folder.
    version: str | None = None

    @property
    def build_support(self) -> Path:
        return self.path.parent / unity_platforms.current().build_support


def any_installed(checkout: Path | None) -> bool:
    return bool(_downloaded(checkout) or _from_hub() or _wrapper())


def wanted_version(tree: Tree | None) -> str | None:
    if named := os.environ.get("UNITY_VERSION", "").strip():
        return named
    if tree is None:
        return None
    return next(filter(None, (manifests.editor_version(tree, project) for project in places.PROJECTS)), None)


def find(named: Path | None, wanted: str | None, checkout: Path | None) -> Editor:
    if named:
        editor = _at(named)
        if editor is None:
            raise SetupError(
                f"There is no Unity Editor that can be run at {named}.", fix="Give --unity its executable."
            )
        return editor
    hub = _from_hub()
    if editor := _downloaded(checkout) or _closest(hub, wanted) or _wrapper():
        return editor
    present = ", ".join(editor.version or "" for editor in hub) or "none"
    sought = f"Unity Editor {wanted}" if wanted else "Unity Editor"
    raise SetupError(
        f"Found no {sought} (installed: {present}).",
        fix="Install it with Unity Hub, choose another with UNITY_VERSION or --unity, or use --player=dotnet.",
    )


def _closest(editors: list[Editor], wanted: str | None) -> Editor | None:
    """That very version, else the newest with the same year and minor number."""
    if wanted is None:
        return editors[-1] if editors else None
    exact = [editor for editor in editors if editor.version == wanted]
    same_minor = [editor for editor in editors if _numbers(editor.version)[:2] == _numbers(wanted)[:2]]
    fitting = exact or same_minor
    return fitting[-1] if fitting else None


def _from_hub() -> list[Editor]:
    """Oldest first."""
    platform = unity_platforms.current()
    editors = [
        Editor(install / platform.editor_in_install, install.name)
        for root in (*platform.editor_roots, *_custom_root())
        for install in root.glob("*")
        if os.access(install / platform.editor_in_install, os.X_OK)
    ]
    return sorted(editors, key=lambda editor: _numbers(editor.version))


def _downloaded(checkout: Path | None) -> Editor | None:
    return _at(checkout / _DOWNLOADED) if checkout else None


def _wrapper() -> Editor | None:
    """game-ci's images put one on the PATH."""
    path = shutil.which("unity-editor")
    return Editor(Path(path)) if path else None


def _at(path: Path) -> Editor | None:
    """`path` is the executable, or any folder above it up to the install."""
    inside = Path(unity_platforms.current().editor_in_install).parts
    candidates = [path, *(path.joinpath(*inside[start:]) for start in range(len(inside)))]
    runnable = (candidate for candidate in candidates if candidate.is_file() and os.access(candidate, os.X_OK))
    return next((Editor(candidate.absolute()) for candidate in runnable), None)


def _custom_root() -> list[Path]:
    try:
        root = json.loads((unity_platforms.current().hub_settings / "secondaryInstallPath.json").read_bytes())
    except (OSError, ValueError):
        return []
    return [Path(root)] if root and isinstance(root, str) else []


def _numbers(version: str | None) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version or "")]
