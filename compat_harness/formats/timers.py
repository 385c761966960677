"""The metadata that trainers and players leave in their JSON files after every run."""

import json
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.source import places
from compat_harness.system.decoding import decoded

PLAYER_FOLDER = "ML-Agents/Timers"
PROTOCOL = "communication_protocol_version"
PACKAGE = f"{places.PACKAGE}_version"
TRAINER = "mlagents_version"
UNITY = "unity_version"
MAX_BYTES = 16 * 1024 * 1024


def metadata(path: Path) -> dict[str, str]:
    """Empty for a file from a release that wrote no metadata."""
    whole_files.require_whole(path, "a JSON file", MAX_BYTES)
    try:
        document = json.loads(decoded(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{path} is cut short, or is not JSON.", fix=whole_files.AGAIN) from error
    found = document.get("metadata") if isinstance(document, dict) else None
    return {key: value for key, value in found.items() if isinstance(value, str)} if isinstance(found, dict) else {}


def of_last_play(data_folder: Path) -> dict[str, str]:
    """The metadata of the package's last run. `data_folder` is a project's `Assets`, or a build's data folder."""
    found = []
    for path in (data_folder / PLAYER_FOLDER).glob("*timers.json"):
        try:
            found.append(metadata(path))
        except SetupError:
            continue  # A damaged file is skipped: a killed player leaves half a file, and this is only a hint.
    return max((each for each in found if PACKAGE in each), key=started_at, default={})


def started_at(found: dict[str, str]) -> int:
    seconds = found.get("start_time_seconds", "")[:20]
    return int(seconds) if seconds.isdecimal() else 0
