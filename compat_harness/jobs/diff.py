"""Finds the two revisions that `diff` was asked about, and compares them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import LOCAL, parse_package
from compat_harness.compatibility.versions import numbers
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.diff import Comparison, compare
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import lookup
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit
from compat_harness.system.progress import Progress


@dataclass(frozen=True)
class _Release:
    trainer: catalog.TrainerRelease
    package: catalog.PackageRelease


def diff(repository: Repository | None, old: str, new: str = LOCAL, progress: Progress | None = None) -> Comparison:
    # Both names are checked before anything is downloaded.
    found = [_find(repository, name) for name in (old, new)]
    with ExitStack() as downloads:
        revisions = []
        for name, each in zip((old, new), found, strict=True):
            if isinstance(each, _Release):
                each = downloads.enter_context(_published(name, each, repository, progress or Progress()))
            revisions.append(each)
        before, after = revisions
        return Comparison(before.versions, after.versions, compare(before, after))


def _find(repository: Repository | None, text: str) -> Revision | _Release:
    name = parse_package(text)
    if repository is None:
        return _release(text)
    if name.is_local:
        return Revision.of(repository.working_tree)
    ref = name.ref or text
    if name.release:
        # Some packages were published with no tag, and a repository of the package alone has no trainer.
        has_no_tag = not name.release.tags and not repository.resolve(ref)
        if has_no_tag or not repository.has_trainer:
            return _Release(catalog.partner_of_package(name.release), name.release)
    return Revision.of(repository.at(find_commit(repository, ref), text))


def _release(name: str) -> _Release:
    """A plain version is a trainer's before it is a package's."""
    trainer, package = catalog.find_trainer(name), catalog.find_package(name)
    if trainer and (package is None or numbers(name)):
        return _Release(trainer, catalog.partner_of_trainer(trainer))
    if package:
        return _Release(catalog.partner_of_package(package), package)
    if parse_package(name).is_local:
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
def _published(name: str, release: _Release, repository: Repository | None, progress: Progress) -> Iterator[Revision]:
    from compat_harness.trainers import distributions

    trainer, row = release.trainer, release.package
    why_no_csharp = None
    try:
        package = PackageDeclarations(lookup.published(row.tag, repository, progress))
    except SetupError as error:
        package, why_no_csharp = PackageDeclarations(release=row), error.message
    names = ["mlagents-envs", "mlagents", *filter(None, [trainer.gym_distribution])]
    with distributions.unpacked(trainer.version, *names) as python:
        yield Revision(
            name,
            TrainerDeclarations(python),
            package,
            python_name=trainer.version,
            csharp_name=row.tag,
            repo=repository.argument if repository else None,
            is_published=True,
            why_no_csharp=why_no_csharp,
        )
