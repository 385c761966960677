"""The command that runs one check of one pair again."""

from dataclasses import fields, replace
from pathlib import Path

from compat_harness.checks import table
from compat_harness.checks.check import Check
from compat_harness.pairs.pair import Pair
from compat_harness.settings import Settings, flag_for
from compat_harness.source.repository import Repository
from compat_harness.system.invocation import command_line

_STATED_APART = ("player", "check", "env_args", "behaviors")


def command(pair: Pair, check: Check, settings: Settings, player: str, repository: Repository | None) -> str:
    """It works from any folder."""
    if repository:
        settings = replace(settings, repo=repository.argument)
    words = [f"--python={pair.python.argument}"]
    if pair.csharp:
        words.append(f"--csharp={pair.csharp.argument}")
    words += [f"--player={player}", f"--check={check.name}"]
    changed = [field.name for field in fields(Settings) if getattr(settings, field.name) != field.default]
    for_other_checks = [setting for name, setting in table.asked_for_by(set(changed)).items() if name != check.name]
    for setting in changed:
        if setting not in (*_STATED_APART, *for_other_checks):
            words += _as_flags(flag_for(setting), getattr(settings, setting))
    if settings.env_args:
        words += ["--env-args", *settings.env_args]
    return command_line(*words)


def _as_flags(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag if value else flag.replace("--", "--no-")]
    if isinstance(value, tuple):
        return [f"{flag}={item}" for item in value]
    return [f"{flag}={value.absolute() if isinstance(value, Path) else value}"]
