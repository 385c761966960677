"""Turns the names that people give revisions into commits."""

from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import manifests, places
from compat_harness.source.remote import RemoteRepository
from compat_harness.source.repository import Repository
from compat_harness.system import platforms

UPSTREAM = "https://github.com/Unity-Technologies/ml-agents.git"


def find_commit(repository: Repository, name: str) -> str:
    """A ref as typed, else a tag of the catalogued release with that name."""
    if commit := repository.resolve(name):
        return commit
    release = catalog.find_package(name)
    if release and (commit := tagged_commit(repository, release)):
        return commit
    if release and not _tags_of(repository, release):
        raise SetupError(
            f"Package {release.version} is only in Unity's registry: {repository.argument} has no tag for it.",
            fix="Name a release that has a tag. `compat-harness versions` lists them.",
        )
    if release is None and not repository.shallow:
        raise UsageError(
            f"{name!r} is neither a ref in {repository.argument} nor a known release.",
            fix=catalog.suggestion(name, [*repository.tags(), *catalog.package_names()]),
        )
    tag = _tags_of(repository, release)[0] if release else name
    if isinstance(repository, RemoteRepository):
        raise SetupError(f"The repository at {repository.argument} has no tag {tag}.", fix="Name a ref that it has.")
    kind = "shallow clone" if repository.shallow else "repository"
    fix = f"Run `{_fetch_command(repository, tag)}`."
    if release is None:
        fix += f" If it is a typo: {catalog.suggestion(name, catalog.package_names())}"
    elif not repository.shallow and not repository.package_only:
        fix += f" If that remote lacks the tag, fetch it from {UPSTREAM}."
    raise SetupError(f"The tag {tag} is not in the {kind} at {repository.argument}.", fix=fix)


def tagged_commit(repository: Repository, release: catalog.PackageRelease) -> str | None:
    for tag in _tags_of(repository, release):
        if commit := repository.resolve(f"refs/tags/{tag}"):
            return commit
    return None if release.tags else _commit_of_version(repository, release.version)


def published_commit(repository: Repository, name: str) -> str | None:
    """The tagged commit of a published package, in the catalogue or not. Never a branch of the same name."""
    release = catalog.find_package(name)
    return tagged_commit(repository, release) if release else _commit_of_version(repository, name.strip())


def _tags_of(repository: Repository, release: catalog.PackageRelease) -> tuple[str, ...]:
    return (release.version, f"v{release.version}") if repository.package_only else release.tags


def _commit_of_version(repository: Repository, version: str) -> str | None:
    """Upstream's package tags drop the suffix of a preview, so a tag counts only if `package.json` agrees."""
    for tag in (version, f"v{version}", f"{places.PACKAGE}_{version.partition('-')[0]}"):
        commit = repository.resolve(f"refs/tags/{tag}")
        if commit and manifests.version_of(repository.at(commit, tag)) == version:
            return commit
    return None


def _fetch_command(repository: Repository, tag: str) -> str:
    remotes = repository.git("remote").split()
    remote = "origin" if "origin" in remotes else next(iter(remotes), UPSTREAM)
    depth = ["--depth=1"] if repository.shallow else []
    return platforms.current().command_line(["git", "fetch", *depth, remote, "tag", tag])
