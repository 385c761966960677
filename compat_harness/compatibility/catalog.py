"""Finds releases by the names that people give them."""

import re
from collections.abc import Iterable

from compat_harness.compatibility.rows import (
    Dialect,
    EpisodeEnd,
    PackageRelease,
    SideChannelIds,
    TrainerRelease,
    early_trainer,
    packages,
    trainers,
)
from compat_harness.compatibility.versions import Numbers, ProtocolVersion, numbers, precedence

__all__ = [
    "Dialect",
    "EpisodeEnd",
    "PackageRelease",
    "SideChannelIds",
    "TrainerRelease",
    "early_trainer",
    "packages",
    "trainers",
]

_PACKAGE_VERSION = re.compile(r"v?\d+\.\d+(\.\d+)?(-[a-z0-9.]+)?", re.ASCII | re.I)


def find_trainer(name: str) -> TrainerRelease | None:
    """By PyPI version, or by the name or a tag of the release that it shipped in."""
    wanted = _plain_version(_folded(name).removeprefix("python_packages_"))
    if wanted is None and (package := _package_named(name)):
        wanted = numbers(package.trainer)
    return next((trainer for trainer in trainers() if numbers(trainer.version) == wanted), None)


def find_package(name: str) -> PackageRelease | None:
    """By name, tag or package version, else by the version of the trainer that it shipped with."""
    if found := _package_named(name) or package_with_version(name.strip()):
        return found
    trainer = find_trainer(name)
    return partner_of_trainer(trainer) if trainer else None


def version_of_ref(ref: str) -> str | None:
    """The package that a release's tag or branch holds, as in `release_21_branch` and `release/4.0.0`."""
    name = re.sub(r"^refs/(heads|tags)/|[_-](branch|docs)$", "", ref, flags=re.I)
    numbered = re.fullmatch(r"release[/_-]v?(\d+\.\d+\.\d+)", name, re.ASCII | re.I)
    if release := find_package(numbered[1] if numbered else name):
        return release.version
    return numbered[1] if numbered and package_at_or_before(numbered[1]) else None


def package_with_version(version: str) -> PackageRelease | None:
    """An exact match wins. Else plain numbers are short for a preview, as `1.7` is for `1.7.0-preview`."""
    wanted = version.lower().removeprefix("v")
    if plain := _plain_version(wanted):
        wanted = ".".join(map(str, plain))
    if exact := next((package for package in packages() if package.version == wanted), None):
        return exact
    previews = [package for package in packages() if numbers(package.version) == plain]
    if tagged := [package for package in previews if package.tags]:
        return tagged[0]
    # `0.16.0` is a trainer's version too, and then means the C# that shipped with that trainer.
    return previews[-1] if previews and not find_trainer(wanted) else None


def package_at_or_before(version: str) -> PackageRelease | None:
    """The row that stands in for a package version that the catalogue lacks. None for text that is no version."""
    if not _PACKAGE_VERSION.fullmatch(version):
        return None
    same_numbers = [package for package in packages() if numbers(package.version) == numbers(version)]
    candidates = same_numbers or packages()
    earlier = [package for package in candidates if precedence(package.version) <= precedence(version)]
    return earlier[-1] if earlier else next(iter(same_numbers), None)


def stand_in_note(version: str, release: PackageRelease) -> str:
    return f"Package {version} is not in the catalogue, so it is taken to behave like {release.version}."


def tagged_packages() -> list[PackageRelease]:
    """The releases that have a tag in the ML-Agents repository. The others are only in Unity's registry."""
    return [package for package in packages() if package.tags]


def refuses(package: PackageRelease, trainer_version: str) -> bool:
    """Whether this package's C# turns the trainer away, after a handshake that the trainer accepts."""
    if package.refuses_trainers_above is None:
        return False
    return _order(trainer_version) > _order(package.refuses_trainers_above)


def partner_of_trainer(trainer: TrainerRelease) -> PackageRelease:
    """The earliest C# release that this trainer shipped with."""
    return next(p for p in tagged_packages() if p.trainer == trainer.version or p.tag == trainer.shipped_with)


def partner_of_package(package: PackageRelease) -> TrainerRelease:
    return next(trainer for trainer in trainers() if trainer.version == package.trainer)


def trainer_at_or_before(version: Numbers) -> TrainerRelease | None:
    earlier = [trainer for trainer in trainers() if _order(trainer.version) <= version]
    return earlier[-1] if earlier else None


def nearest_package(protocol: ProtocolVersion, version: str | None) -> PackageRelease:
    """The release that a revision which announces this protocol and package version most resembles."""
    speakers = [package for package in packages() if package.protocol == protocol]
    if not speakers:
        # A development protocol already behaves like the release that it leads up to.
        later = [package for package in packages() if _order(package.protocol) >= _order(protocol)]
        legacy = [package for package in packages() if numbers(package.protocol) is None]
        if early_trainer(protocol):
            return legacy[0]
        speakers = legacy[-1:] if numbers(protocol) is None else later[:1] or [packages()[-1]]
    if same := [package for package in speakers if numbers(package.version) == numbers(version or "")]:
        speakers = same
    earlier = [package for package in speakers if precedence(package.version) <= precedence(version or "")]
    return earlier[-1] if earlier else speakers[0]


def trainer_names() -> list[str]:
    return list(dict.fromkeys([*(t.version for t in trainers()), *(p.tag for p in tagged_packages()), "local"]))


def package_names() -> list[str]:
    return list(dict.fromkeys([*(p.tag for p in packages()), *(p.version for p in packages()), "local"]))


def nearest_names(typo: str, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    by_folded = {_folded(name): name for name in names}
    return ", ".join(by_folded[name] for name in get_close_matches(_folded(typo), by_folded, cutoff=0.4))


def suggestion(typo: str, names: Iterable[str]) -> str:
    nearest = nearest_names(typo, names)
    return f"{f'Did you mean {nearest}? ' if nearest else ''}`compat-harness versions` lists the releases."


def _package_named(name: str) -> PackageRelease | None:
    wanted = _folded(name)
    return next((p for p in tagged_packages() if wanted in map(_folded, (p.name, *p.tags))), None)


def _folded(name: str) -> str:
    return re.sub(r"^r(?:elease)?_?(\d+)$", r"release_\1", re.sub(r"[\s_-]+", "_", name.strip().lower()))


def _plain_version(text: str) -> Numbers | None:
    return numbers(text) if re.fullmatch(r"v?[\d.]+", text) else None


def _order(version: str) -> Numbers:
    return numbers(version) or (0, 0, 0)
