"""Chooses the release that a tree is compared with."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package
from compat_harness.compatibility.versions import Precedence, precedence
from compat_harness.diff import Finding
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import manifests, places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit

_RELEASE_TAG = re.compile(rf"release_(\d{{1,9}})(?:_tag)?|{re.escape(places.PACKAGE)}_\d.*")
_PRODUCT = tuple(f"{folder}/" for folder in (*places.CSHARP_FOLDERS, *places.PYTHON_FOLDERS))
_NAME_ONE = "Name another release with --baseline."


class _Release(NamedTuple):
    version: Precedence
    # Some releases changed only the trainer, and so share a package version.
    order: int
    tag: str


def choose(repository: Repository, version: str | None) -> tuple[str | None, list[Finding]]:
    """The newest release that is not later than this version, with warnings about the choice.

    Every tag counts, because upstream does not merge its release branches back.
    """
    if repository.working_tree.commit is None:
        return None, []
    releases = sorted(_releases(repository))
    reachable = set(repository.tags(reachable_from="HEAD"))
    candidates = [
        each.tag for each in releases if version is None or each.version <= precedence(version) or each.tag in reachable
    ]
    if not candidates:
        return None, []
    own = _own_tags(repository)
    earlier = [tag for tag in candidates if tag not in own]
    if not earlier:
        message = f"This tree is {candidates[-1]} and no earlier release is tagged, so it was compared with itself."
        return candidates[-1], [_warning(message)]
    if releases[-1].tag not in candidates:
        message = f"{releases[-1].tag} is later than this tree's {version}, so the baseline is {earlier[-1]}."
        return earlier[-1], [_warning(message)]
    return earlier[-1], []


def revision(repository: Repository, text: str) -> Revision:
    name = parse_package(text)
    if name.ref is None:
        raise UsageError(f"--baseline {text} is not a commit.", fix="Name a release, a tag or another git ref.")
    return Revision.of(repository.at(find_commit(repository, name.ref), text))


def _releases(repository: Repository) -> Iterator[_Release]:
    tags = set(repository.tags())
    catalogued = catalog.packages()
    for order, row in enumerate(catalogued):
        if present := [tag for tag in row.tags if tag in tags]:
            yield _Release(precedence(row.version), order, present[0])
    for tag in tags.difference(*(row.tags for row in catalogued)):
        match = _RELEASE_TAG.fullmatch(tag)
        if match and (version := _version_at(repository, tag)):
            yield _Release(precedence(version), len(catalogued) + int(match[1]) if match[1] else -1, tag)


def _version_at(repository: Repository, tag: str) -> str | None:
    commit = repository.resolve(f"refs/tags/{tag}")
    with suppress(SetupError):
        return manifests.version_of(repository.at(commit, tag)) if commit else None
    return None


def _own_tags(repository: Repository) -> list[str]:
    """The tags on an unchanged HEAD. The tree is that release, so such a tag cannot be its baseline."""
    if any(path.startswith(_PRODUCT) for path in repository.uncommitted()):
        return []
    return repository.git("tag", "--points-at", "HEAD").split()


def _warning(message: str) -> Finding:
    return Finding("warning", "requirements", "baseline", message, fix=_NAME_ONE)
