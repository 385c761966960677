"""A pair as the user named it, and the side that they left out."""

from dataclasses import dataclass

from compat_harness.config.settings import GIT_PREFIX, LOCAL, Settings
from compat_harness.errors import UsageError
from compat_harness.releases import catalog
from compat_harness.releases.versions import numbers
from compat_harness.source.repository import Repository


@dataclass(frozen=True)
class Pair:
    python: str
    csharp: str | None  # None with a prebuilt player, whose handshake says.


def completed(python: str | None, csharp: str | None, settings: Settings, repository: Repository | None) -> Pair:
    in_checkout = repository is not None and not repository.bare
    if settings.player_is_path:
        if csharp is not None:
            raise UsageError(
                "--csharp cannot go with a player that is a path: its handshake says what C# it is.",
                fix="Leave --csharp out.",
            )
        if python is None and not in_checkout:
            raise UsageError("Name a trainer with --python.", fix="`compat-harness identify PLAYER` says which fit.")
        return Pair(python or LOCAL, None)
    if in_checkout:
        return Pair(python or LOCAL, csharp or LOCAL)
    if python is not None:
        return Pair(python, csharp or partner_of_trainer(python))
    if csharp is not None:
        return Pair(partner_of_package(csharp), csharp)
    raise UsageError(
        "This folder is not in an ML-Agents checkout, so there is nothing to test by default.",
        fix="Give --python, --csharp or both, as in --python=0.15.0, or name a checkout with --repo.",
    )


def partner_of_trainer(name: str) -> str:
    """The C# that this trainer shipped with, or that stands beside it in the repository."""
    name = name.strip()
    if name.lower() == LOCAL:
        return LOCAL
    if name.lower().startswith(GIT_PREFIX):
        return name[len(GIT_PREFIX) :]
    release = catalog.find_trainer(name) or catalog.trainer_at_or_before(numbers(name) or (0, 0, 0))
    # A name that is no trainer's is refused when it is resolved, with the nearest names.
    return catalog.partner_of_trainer(release or catalog.trainers()[0]).tag


def partner_of_package(name: str) -> str:
    ref = name.strip().removeprefix(GIT_PREFIX)
    if release := catalog.find_package(ref):
        return release.trainer
    return LOCAL if ref.lower() == LOCAL else f"{GIT_PREFIX}{ref}"
