"""Turns `--player` into a provider."""

import os
from pathlib import Path

from compat_harness.config.settings import SIMULATED, UNITY, Settings
from compat_harness.errors import SetupError, UsageError
from compat_harness.players.player import Provider
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress


def choose(settings: Settings, repository: Repository | None, progress: Progress) -> Provider:
    if settings.player_is_path:
        from compat_harness.players.prebuilt import PrebuiltProvider

        return PrebuiltProvider(Path(settings.player))
    if settings.player != SIMULATED:
        wants_unity = settings.player == UNITY or settings.unity is not None
        if wants_unity and repository is None:
            raise UsageError(
                "Building with Unity needs an ML-Agents repository.", fix="Give --repo, or run in a checkout."
            )
        missing = None if wants_unity else _missing_for_unity(repository)
        if missing is None:
            from compat_harness.players.unity.provider import UnityProvider

            return UnityProvider(settings, progress)
        if os.environ.get("CI", "").lower() not in ("", "0", "false"):
            raise SetupError(
                f"A real player needs {missing}, and under CI the harness never falls back to a simulated one.",
                fix="Choose one: --player=simulated, --player=PATH, or --player=unity with --unity=PATH.",
            )
        progress.note(f"Using the simulated player, which runs no C#. A real one needs {missing}.")
    from compat_harness.players.simulated.provider import SimulatedProvider

    return SimulatedProvider(settings, repository)


def _missing_for_unity(repository: Repository | None) -> str | None:
    from compat_harness.players.unity import editors

    missing = [] if repository else ["an ML-Agents checkout (--repo)"]
    missing += [] if editors.installed() else ["a Unity Editor (--unity)"]
    return " and ".join(missing) or None
