"""What Unity does differently on Linux, macOS and Windows: its Editor's folders and options, and a build's files."""

import os
from dataclasses import dataclass
from pathlib import Path

from compat_harness.system import platforms


@dataclass(frozen=True)
class UnityPlatform:
    # The platform's name for the Editor's `-buildTarget`, and in C#'s `BuildTarget`.
    editor_target: str
    build_target: str
    editor_in_install: str
    # Relative to the folder of the Editor's executable.
    build_support: str
    hub_settings: Path
    # Folders that hold one Editor install per version.
    editor_roots: tuple[Path, ...]


def current() -> UnityPlatform:
    home = Path.home()
    match platforms.current():
        case platforms.MacOS():
            return UnityPlatform(
                "osxuniversal",
                "StandaloneOSX",
                "Unity.app/Contents/MacOS/Unity",
                "../PlaybackEngines/MacStandaloneSupport",
                home / "Library/Application Support/UnityHub",
                # The second is where Yamato's agents keep their Editors.
                (Path("/Applications/Unity/Hub/Editor"), Path("/Users/bokken")),
            )
        case platforms.Windows():
            return UnityPlatform(
                "win64",
                "StandaloneWindows64",
                "Editor/Unity.exe",
                "Data/PlaybackEngines/windowsstandalonesupport",
                Path(os.environ.get("APPDATA", home), "UnityHub"),
                (Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "Unity/Hub/Editor"),),
            )
    return UnityPlatform(
        "linux64",
        "StandaloneLinux64",
        "Editor/Unity",
        "Data/PlaybackEngines/LinuxStandaloneSupport",
        home / ".config/UnityHub",
        (home / "Unity/Hub/Editor",),
    )


def players_in(folder: Path, platform: platforms.Platform) -> list[Path]:
    """The executables that could be the player of this build folder."""
    match platform:
        case platforms.MacOS():
            return sorted(folder.glob("Contents/MacOS/*")) or sorted(folder.glob("*.app/Contents/MacOS/*"))
        case platforms.Windows():
            return [file for file in sorted(folder.glob("*.exe")) if not file.name.startswith("UnityCrashHandler")]
    files = [file for file in sorted(folder.iterdir()) if file.is_file()]
    return (
        [file for file in files if file.suffix == ".x86_64"]
        or [file for file in files if file.suffix == ".x86"]
        or [file for file in files if (folder / f"{file.stem}_Data").is_dir() and file.suffix != ".exe"]
        or [file for file in files if os.access(file, os.X_OK) and ".so" not in file.suffixes]
    )
