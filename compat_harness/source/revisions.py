"""Turns the names that people give revisions into commits."""

import shlex

from compat_harness import catalog
from compat_harness.errors import SetupError, UsageError
from compat_harness.source.repository import Repository

UPSTREAM = "https://github.com/Unity-Technologies/ml-agents.git"


def find_commit(repository: Repository, name: str) -> str:
    """A ref as typed, else a tag of the catalogued release with that name."""
    if commit := repository.resolve(name):
        return commit
    release = catalog.find_package(name)
    if release and (commit := tagged_commit(repository, release)):
        return commit
    if release is None and not repository.shallow:
        raise UsageError(
            f"{name!r} is neither a ref in {repository.root} nor a known release.",
            fix=catalog.suggestion(name, [*repository.tags(), *catalog.package_names()]),
        )
    tag = release.tag if release else name
    kind = "shallow clone" if repository.shallow else "repository"
    fix = f"Run `{_fetch_command(repository, tag)}`."
    if release is None:
        fix += f" If it is a typo: {catalog.suggestion(name, catalog.package_names())}"
    elif not repository.shallow:
        fix += f" If that remote lacks the tag, fetch it from {UPSTREAM}."
    raise SetupError(f"The tag {tag} is not in the {kind} at {repository.root}.", fix=fix)


def tagged_commit(repository: Repository, release: catalog.PackageRelease) -> str | None:
    return next(filter(None, (repository.resolve(f"refs/tags/{tag}") for tag in release.tags)), None)


def newest_release(repository: Repository) -> catalog.PackageRelease | None:
    """The newest catalogued release with a tag that `HEAD` can reach."""
    reachable = set(repository.tags(reachable_from="HEAD"))
    return next((package for package in reversed(catalog.packages()) if reachable & set(package.tags)), None)


def _fetch_command(repository: Repository, tag: str) -> str:
    remotes = repository.git("remote").split()
    remote = "origin" if "origin" in remotes else next(iter(remotes), UPSTREAM)
    return shlex.join(["git", "fetch", *(["--depth=1"] if repository.shallow else []), remote, "tag", tag])
