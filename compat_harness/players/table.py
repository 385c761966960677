"""The table of players, and how `--player` chooses from it."""

import os
from pkgutil import resolve_name

from compat_harness.config.settings import AUTO, Settings
from compat_harness.errors import SetupError
from compat_harness.players.player import Provider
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


def words() -> list[str]:
    """What `--player` takes, beside a path."""
    return [AUTO, *(kind for kind in PROVIDERS if kind != _PATH_KIND)]


def provider_class(kind: str) -> type[Provider]:
    found: type[Provider] = resolve_name(PROVIDERS[kind])
    return found


def caveat_of(kind: str) -> str | None:
    """A stored report may name a player that this release does not know."""
    return provider_class(kind).caveat if kind in PROVIDERS else None


def named(settings: Settings, repository: Repository | None, progress: Progress) -> Provider:
    """The provider that the settings name. For `auto` it is the first choice, whether or not it can work."""
    if settings.player == AUTO:
        kind = next(iter(PROVIDERS))
    else:
        kind = settings.player if settings.player in words() else _PATH_KIND
    return provider_class(kind)(settings, repository, progress)


def choose(settings: Settings, repository: Repository | None, progress: Progress, *, has_source: bool) -> Provider:
    """`has_source` says whether the C# of every pair is on this machine."""
    first = named(settings, repository, progress)
    if settings.player != AUTO or _missing(first, has_source) is None:
        first.validate()
        return first
    passed_over: list[str] = []
    for kind in words()[1:]:
        provider = provider_class(kind)(settings, repository, progress)
        if missing := _missing(provider, has_source):
            passed_over.append(f"The {kind} player needs {missing}.")
            continue
        why = " ".join(passed_over)
        if _under_ci():
            raise SetupError(
                f"Under CI the harness never falls back to another player. {why}",
                fix=f"Choose one with --player: {', '.join(words()[1:])}, or the path of a build.",
            )
        limit = "" if provider.runs_csharp else ", which runs no C#"
        progress.note(f"Using the {kind} player{limit}. {why}")
        return provider
    raise SetupError(" ".join(passed_over))


def _missing(provider: Provider, has_source: bool) -> str | None:
    if missing := provider.missing():
        return missing
    if provider.needs_source and not has_source:
        return f"the package's source (--repo or --csharp=PATH; --player={provider.kind} downloads it)"
    return None


def _under_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")
