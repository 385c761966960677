"""Finds the two revisions that `diff` was asked about, and compares them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from compat_harness.diff import Finding, compare
from compat_harness.diff.reading import PublishedTree
from compat_harness.errors import UsageError
from compat_harness.releases import catalog
from compat_harness.releases.names import GIT_PREFIX, LOCAL
from compat_harness.releases.versions import numbers
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit
from compat_harness.source.trees import Tree


@dataclass(frozen=True)
class Diff:
    old: str
    new: str
    findings: list[Finding]


def diff(repository: Repository | None, old: str, new: str = LOCAL) -> Diff:
    if repository:
        return Diff(old, new, compare(_in_repository(repository, old), _in_repository(repository, new)))
    releases = [_release(old), _release(new)]
    with _published(old, *releases[0]) as before, _published(new, *releases[1]) as after:
        return Diff(old, new, compare(before, after))


def _in_repository(repository: Repository, name: str) -> Tree:
    if name == LOCAL:
        return repository.working_tree
    return repository.at(find_commit(repository, name.removeprefix(GIT_PREFIX)), name)


def _release(name: str) -> tuple[catalog.TrainerRelease, catalog.PackageRelease]:
    """A plain version is a trainer's before it is a package's, since trainers are what gets compared."""
    trainer, package = catalog.find_trainer(name), catalog.find_package(name)
    if trainer and (package is None or numbers(name)):
        return trainer, catalog.partner_of_trainer(trainer)
    if package:
        return catalog.partner_of_package(package), package
    if name == LOCAL:
        raise UsageError(
            "This is not an ML-Agents checkout, so there is no working tree to compare.",
            fix="Name two releases, as in `compat-harness diff 0.22.0 0.23.0`, or give --repo.",
        )
    names = [known for known in (*catalog.trainer_names(), *catalog.package_names()) if known != LOCAL]
    raise UsageError(
        f"{name!r} is not a known release, and this is not an ML-Agents checkout.",
        fix=f"{catalog.suggestion(name, names)} For a git ref, give --repo.",
    )


@contextmanager
def _published(name: str, trainer: catalog.TrainerRelease, package: catalog.PackageRelease) -> Iterator[Tree]:
    from compat_harness.trainers import distributions

    names = ["mlagents-envs", "mlagents", *filter(None, [trainer.gym_distribution])]
    with distributions.unpacked(trainer.version, *names) as folder:
        yield PublishedTree(folder.root, name, package)
