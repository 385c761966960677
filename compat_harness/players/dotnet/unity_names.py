"""The names in Unity's libraries. They tell a misspelt name from a real one that the stand-ins lack."""

from pathlib import Path

import yaml

from compat_harness.players.dotnet.compiler_settings import UnityVersion

LAST_LISTED: UnityVersion = (6000, 7)
_FILE = Path(__file__).with_suffix(".yaml")


def known_in(unity: UnityVersion) -> dict[str, list[str]]:
    """By namespace or type. A Unity that is newer than the lists may have any name, and so gets none."""
    if unity > LAST_LISTED:
        return {}
    return {owner: names.split() for owner, names in yaml.load(_FILE.read_bytes(), yaml.CBaseLoader).items()}
