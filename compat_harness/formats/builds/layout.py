"""Recognises a Unity build by its data folder."""

from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.system.text import listed

IN_A_BUNDLE = "Contents/Resources/Data"
_MARKS = ("Managed", "il2cpp_data", "globalgamemanagers", "data.unity3d")


def data_folder(path: Path) -> Path | None:
    """From the executable, the folder that holds it, a bundle, or the data folder itself."""
    if path.is_dir():
        candidates = [path, path / IN_A_BUNDLE, *path.glob("*_Data"), *path.glob(f"*.app/{IN_A_BUNDLE}")]
    else:
        candidates = [path.with_name(f"{path.stem}_Data"), path.with_name(f"{path.name}_Data")]
        candidates += [path.parent.parent.parent / IN_A_BUNDLE] if path.parent.name == "MacOS" else []
    found = sorted({folder for folder in candidates if any((folder / mark).exists() for mark in _MARKS)})
    if len(found) > 1:
        names = listed(folder.relative_to(path).parts[0] for folder in found)
        raise SetupError(f"{path} holds several builds: {names}.", fix="Name one of them.")
    return found[0] if found else None


def is_unity_player(file: Path) -> bool:
    """Whether a data folder has the same name. Any other program runs only when the user names it."""
    is_named_alike = file.suffix in (".x86_64", ".x86", ".exe") and file.with_name(f"{file.stem}_Data").is_dir()
    return file.is_file() and (is_named_alike or bool(data_folder(file)))


def completed(name: Path, suffix: str) -> Path | None:
    """Like `mlagents-learn --env`, takes a build's name without its extension."""
    path = Path(f"{name}{suffix}")
    return path if is_unity_player(path) or (path.is_dir() and data_folder(path)) else None
