"""The command that runs one check of one pair again."""

import shlex
from dataclasses import fields
from pathlib import Path

from compat_harness.config.settings import Settings
from compat_harness.pairs.pair import Pair

_STATED_APART = ("player", "check", "env_args", "behaviors")


def command(pair: Pair, check: str, settings: Settings, player_kind: str) -> str:
    words = ["python", "-m", "compat_harness", f"--python={pair.python}"]
    words += [f"--csharp={pair.csharp}"] if pair.csharp else []
    words.append(f"--player={Path(settings.player).absolute() if settings.player_is_path else player_kind}")
    words += [f"--check={check}"] if (check,) != Settings.check or settings.config else []
    for setting in fields(Settings):
        value, flag = getattr(settings, setting.name), setting.name.replace("_", "-")
        if setting.name in _STATED_APART or value == setting.default or (flag == "resume-from" and check != "resume"):
            continue
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words.append(f"--{flag}={value.absolute() if isinstance(value, Path) else value}")
    return shlex.join(words + (["--env-args", *settings.env_args] if settings.env_args else []))
