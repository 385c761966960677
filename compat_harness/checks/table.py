"""The table of checks, and how `--check` chooses from it."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from compat_harness.errors import UsageError
from compat_harness.settings import ALL_CHECKS, Settings, flag_for

if TYPE_CHECKING:
    from compat_harness.checks.check import Check
    from compat_harness.players.player import Provider

# By name, in the order in which they run. A check is imported only when it is asked for.
CHECKS = {
    "project": "compat_harness.checks.project:CHECK",
    "train": "compat_harness.checks.train:CHECK",
    "echo": "compat_harness.checks.echo:CHECK",
    "load": "compat_harness.checks.load:CHECK",
    "features": "compat_harness.checks.features:CHECK",
    "infer": "compat_harness.checks.infer:CHECK",
    "llapi": "compat_harness.checks.api:LLAPI",
    "gym": "compat_harness.checks.api:GYM",
    "resume": "compat_harness.checks.resume:CHECK",
    "config": "compat_harness.checks.config:CHECK",
}


def words() -> list[str]:
    """What `--check` takes."""
    return [*CHECKS, ALL_CHECKS]


def find(name: str) -> "Check":
    check: Check = resolve_name(CHECKS[name])
    return check


def every() -> list["Check"]:
    return [find(name) for name in CHECKS]


def asked(settings: Settings) -> list["Check"]:
    """The checks that make up the user's question, in order, whether or not the player can run them."""
    from compat_harness.checks.check import Chosen

    def joins_unnamed(check: "Check") -> bool:
        return _has_its_option(check, settings) and (bool(settings.check) or check.chosen is Chosen.BY_DEFAULT)

    if settings.check and ALL_CHECKS not in settings.check:
        return [find(name) for name in dict.fromkeys(settings.check)]
    return [check for check in every() if check.name in settings.check or joins_unnamed(check)]


def chosen(settings: Settings, provider: "Provider") -> list["Check"]:
    """The checks to run on this player. One that was named is kept, to say that it was skipped."""
    return [check for check in asked(settings) if provider.can_hold(check.scene) or check.name in settings.check]


def asked_for_by(flags: set[str]) -> dict[str, str]:
    """The checks that these settings serve alone, each with that setting."""
    options = {check.name: check.needs_option for check in every()}
    return {
        name: option.setting
        for name, option in options.items()
        if option and option.serves_only_this_check and option.setting in flags
    }


def validate(settings: Settings) -> None:
    for check in (find(name) for name in settings.check if name != ALL_CHECKS):
        if check.needs_option and not _has_its_option(check, settings):
            option = check.needs_option
            raise UsageError(f"The {check.name} check needs {option.holds}.", fix=f"Give {flag_for(option.setting)}.")
    for check in every():
        if not settings.check or {check.name, ALL_CHECKS} & set(settings.check):
            (check.builds_on or check).validate(settings)


def _has_its_option(check: "Check", settings: Settings) -> bool:
    return check.needs_option is None or bool(getattr(settings, check.needs_option.setting))
