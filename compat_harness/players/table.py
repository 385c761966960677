"""The table of players, and how `--player` chooses from it."""

import os
from pkgutil import resolve_name
from typing import Protocol

from compat_harness.errors import SetupError
from compat_harness.players.player import Provider
from compat_harness.settings import AUTO, Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress

# By kind, in the order in which `auto` prefers them. A provider is imported only when it is asked for.
PROVIDERS = {
    "unity": "compat_harness.players.unity.provider:UnityProvider",
    "dotnet": "compat_harness.players.dotnet.provider:DotnetProvider",
    "simulated": "compat_harness.players.simulated.provider:SimulatedProvider",
    "prebuilt": "compat_harness.players.prebuilt:PrebuiltProvider",
}
# What `--player` means when it is none of the words.
_PATH_KIND = "prebuilt"


class PackageSources(Protocol):
    """The C# of every pair of a command."""

    def are_published(self) -> bool: ...

    def are_projects(self) -> bool:
        """Whether any is a user's Unity project."""

    def fetch(self) -> None:
        """Raises a SetupError for the first that cannot be had."""


def words() -> list[str]:
    """What `--player` takes, beside a path."""
    return [AUTO, *(kind for kind in PROVIDERS if kind != _PATH_KIND)]


def provider_class(kind: str) -> type[Provider]:
    found: type[Provider] = resolve_name(PROVIDERS[kind])
    return found


def not_tested_by(kind: str) -> tuple[str, ...]:
    """A stored report may name a player that this release does not know."""
    return provider_class(kind).not_tested if kind in PROVIDERS else ()


def named(settings: Settings, repository: Repository | None, progress: Progress) -> Provider:
    """The provider that the settings name. For `auto` it is the first choice, whether or not it can work."""
    if settings.player == AUTO:
        kind = next(iter(PROVIDERS))
    else:
        kind = settings.player if settings.player in words() else _PATH_KIND
    return provider_class(kind)(settings, repository, progress)


def choose(settings: Settings, repository: Repository | None, progress: Progress, sources: PackageSources) -> Provider:
    first, in_a_project = named(settings, repository, progress), sources.are_projects()
    passed_over: list[str] = []
    # Whoever names an Editor wants it used, or an error.
    if settings.player != AUTO or settings.unity is not None:
        if not in_a_project:  # A project needs no repository.
            first.validate()
        return first
    # Building a user's game takes minutes and runs its Editor scripts, so they must ask for that.
    if not in_a_project:
        if (missing := first.missing()) is None:
            first.validate()
            return first
        passed_over.append(f"The {first.kind} player needs {missing}.")
    for kind in words()[2:]:
        if passed_over and _under_ci():
            raise SetupError(
                f"Under CI the harness never falls back to another player. {passed_over[0]}",
                fix=f"Choose one with --player: {', '.join(words()[1:])}, or the path of a build.",
            )
        provider = provider_class(kind)(settings, repository, progress)
        try:
            # Only published releases fall back to the simulated player. Other C# reports its own missing source.
            if provider.needs_source and sources.are_published():
                sources.fetch()
                provider.install()
        except SetupError as error:
            passed_over.append(f"The {kind} player cannot run. {error.message}")
            continue
        if not provider.runs_csharp:
            progress.note(f"Using the {kind} player, which runs no C#. {passed_over[-1]}")
        return provider
    raise SetupError(" ".join(passed_over))


def _under_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
