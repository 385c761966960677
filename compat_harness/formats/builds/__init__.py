"""Reads a built player for any system from its files: its layout, versions and agents."""

import re
from dataclasses import dataclass
from pathlib import Path

from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.formats import timers
from compat_harness.formats.builds import assemblies
from compat_harness.formats.builds import scenes as built_scenes
from compat_harness.formats.builds.layout import IN_A_BUNDLE
from compat_harness.formats.builds.scenes import BuiltScenes
from compat_harness.formats.wire.hello import Hello
from compat_harness.system import platforms
from compat_harness.system.platforms import Platform

_UNITY_VERSION = re.compile(rb"\d+\.\d+\.\d+[abfp]\d+")


@dataclass(frozen=True)
class BuiltPlayer:
    # None where the executable is missing.
    system: Platform | None
    hello: Hello | None
    unity: str | None
    scenes: BuiltScenes
    notes: list[str]


def read(data: Path) -> BuiltPlayer:
    scenes = built_scenes.read(data)
    notes = list(scenes.unread)
    hello = assemblies.announced(data / "Managed")
    if hello is None and timers.PROTOCOL in (last := timers.of_last_play(data)):
        hello = Hello(ProtocolVersion(last[timers.PROTOCOL]), last[timers.PACKAGE])
        notes.append(
            f"No assembly gave the versions, so they are those that its last run left in {timers.PLAYER_FOLDER}."
        )
    return BuiltPlayer(_system(data), hello, _unity_version(data) or scenes.unity, scenes, notes)


def _system(data: Path) -> Platform | None:
    if data.as_posix().endswith(IN_A_BUNDLE):
        return platforms.MacOS()
    stem = data.name.removesuffix("_Data")
    for file in sorted(data.parent.iterdir()):
        if stem in (file.stem, file.name) and file.is_file():
            start = _start_of(file)
            if system := next((each for each in platforms.ALL if start.startswith(each.executable_magic)), None):
                return system
    return None


def _unity_version(data: Path) -> str | None:
    """From the header of a file that every build has."""
    for file in filter(Path.is_file, (data / "globalgamemanagers", data / "data.unity3d")):
        if version := _UNITY_VERSION.search(_start_of(file)):
            return version[0].decode()
    return None


def _start_of(file: Path) -> bytes:
    with file.open("rb") as content:
        return content.read(128)
