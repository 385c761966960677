"""A player that the user already holds: an executable, a wrapper script or a build folder."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.formats.builds import layout
from compat_harness.packages.package import Package
from compat_harness.players import table, unity_platforms
from compat_harness.players.player import NeededScene, Player, Provider
from compat_harness.system import cache, platforms


class PrebuiltProvider(Provider):
    kind = "prebuilt"
    runs_csharp = True
    takes_package = False

    @property
    def argument(self) -> str:
        return str(Path(self.settings.player).absolute())

    def validate(self) -> None:
        locate(Path(self.settings.player))

    def inputs(self, package: Package | None) -> object | None:
        """Only a Unity build shows all its files. A wrapper, or any other program, could start anything."""
        executable = self._executable()
        data = executable.with_name(f"{executable.stem}_Data")
        if executable.parent.name == "MacOS":
            files = list(executable.parent.parent.rglob("*"))
        elif data.is_dir():
            files = [*executable.parent.glob("*.so"), *executable.parent.glob("*.dll"), *data.rglob("*")]
        else:
            return None
        with executable.open("rb") as file:
            if not file.read(4).startswith(platforms.current().executable_magic):
                return None
        # The player writes its timers into its own folder on every run.
        kept = (path for path in {executable, *files} if path.is_file() and not path.name.endswith("timers.json"))
        return sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in kept)

    @contextmanager
    def provide(self, package: Package | None, scene: NeededScene) -> Iterator[Player]:
        executable = self._executable()
        yield Player((str(executable),), cache.fingerprint(executable))

    def _executable(self) -> Path:
        return executable_in(locate(Path(self.settings.player)))


def locate(path: Path) -> Path:
    """Like `mlagents-learn --env`, takes a name without its extension too."""
    for candidate in (path, Path(f"{path}{platforms.current().player_suffix}")):
        if candidate.exists():
            return candidate.absolute()
    raise UsageError(
        f"There is no player at {path}.",
        fix=f"Give an executable or a build folder. --player also takes {', '.join(table.words())}.",
    )


def executable_in(path: Path) -> Path:
    """The file to start, once it is known that this machine can start it."""
    executable = _only_player(path) if path.is_dir() else path
    built_for = _built_for(executable)
    if built_for and built_for is not platforms.current():
        raise _foreign(executable, built_for)
    if built_for is None:
        raise SetupError(
            f"{executable} is not a program, so it is no ML-Agents player.",
            fix="Give its executable, its build folder, or a script that starts with #!. Unpack an archive first.",
        )
    if not os.access(executable, os.X_OK):
        raise SetupError(
            f"{executable} is not executable: it has lost its execute bit, as files often do in a copy.",
            fix=f"Run `{shlex.join(['chmod', '+x', str(executable)])}`.",
        )
    return executable


def _built_for(file: Path) -> platforms.Platform | None:
    """A script counts as this machine's. None for a file that is no program."""
    with file.open("rb") as content:
        start = content.read(4)
    if start.startswith(b"#!") or file.suffix.lower() in (".bat", ".cmd"):
        return platforms.current()
    return next((system for system in platforms.ALL if start.startswith(system.executable_magic)), None)


def _only_player(folder: Path) -> Path:
    here = platforms.current()
    programs = [
        file for file in unity_platforms.players_in(folder, here) if file.is_file() and _built_for(file) is here
    ]
    # Only Unity gives a program this suffix.
    found = [*filter(layout.is_unity_player, programs)] or [file for file in programs if file.suffix == ".x86_64"]
    if len(found) == 1:
        return found[0]
    if found:
        names = ", ".join(file.name for file in found)
        raise SetupError(f"{folder} holds several programs: {names}.", fix="Name the player itself.")
    for other in platforms.ALL:
        if other is not here and any(
            file.is_file() and _built_for(file) is other for file in unity_platforms.players_in(folder, other)
        ):
            raise _foreign(folder, other)
    raise SetupError(
        f"{folder} holds no player that is plainly a Unity build.",
        fix="Give the folder that holds the executable and its _Data folder. To run any other program, name its file.",
    )


def _foreign(path: Path, built_for: platforms.Platform) -> SetupError:
    here = platforms.current().name
    return SetupError(
        f"{path} is built for {built_for.name}, and this machine runs {here}.",
        fix=f"Use a {here} build of the player, or run on {built_for.name}.",
    )
