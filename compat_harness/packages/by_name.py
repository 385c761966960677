"""How the name after `--csharp` becomes a package: a ref, a release, a path or a version that the catalogue lacks."""

from dataclasses import replace

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import PackageName
from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import lookup
from compat_harness.packages.package import Package, catalogued, from_source
from compat_harness.packages.unity_project import HeldPackage, ProjectFolder
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit, published_commit, tagged_commit
from compat_harness.system.progress import Progress


def resolve(name: PackageName, repository: Repository | None) -> Package:
    """Nothing is downloaded, so a published package may come without its files."""
    if repository and name.is_local:
        return from_source(name.text, repository.working_tree)
    if repository and name.ref and _is_in(repository, name.ref):
        return _at_ref(name, name.ref, repository)
    if name.path and not name.release:
        return replace(_held(name.text, lookup.at_path(name.path)), project=lookup.project_at(name.path))
    lacks_a_tag = repository is not None and name.release is not None and bool(name.release.tags)
    if not lacks_a_tag and (package := published(name.text, name.ref)):
        return package
    if repository and name.ref:
        return _at_ref(name, name.ref, repository)  # Says what is missing, and how to get it.
    raise UsageError(
        f"--csharp={name} is not a known release or a path, and `local` or a ref needs an ML-Agents repository.",
        fix=f"{catalog.suggestion(name.text, catalog.package_names()[:-1])} For a repository, give --repo.",
    )


def project_named(name: PackageName, repository: Repository | None) -> ProjectFolder | None:
    """The Unity project that `resolve` takes the package from, whether or not it can tell which package that is."""
    is_a_ref = repository and (name.is_local or (name.ref and _is_in(repository, name.ref))) if name.path else False
    return lookup.project_at(name.path) if name.path and not name.release and not is_a_ref else None


def with_source(package: Package, repository: Repository | None, progress: Progress) -> Package:
    """The package with its files, from this machine or else downloaded."""
    if package.tree is not None:
        return package
    tree = lookup.published(_version_of(package), repository, progress)
    found = from_source(package.name, tree, None if package.uncatalogued_version else package.release)
    return replace(found, assumptions=package.assumptions, project=package.project)


def _is_in(repository: Repository, ref: str) -> bool:
    return bool(repository.resolve(ref) or published_commit(repository, ref))


def _at_ref(name: PackageName, ref: str, repository: Repository) -> Package:
    commit = repository.resolve(ref) or published_commit(repository, ref) or find_commit(repository, ref)
    is_release = name.release is not None and tagged_commit(repository, name.release) == commit
    return from_source(name.text, repository.at(commit, ref), name.release if is_release else None)


def _held(name: str, held: HeldPackage) -> Package:
    release = catalog.package_with_version(held.version or "") if held.is_published else None
    package = from_source(name, held.tree, release) if held.tree else published(name, held.version)
    if package is None:
        raise SetupError(
            " ".join(["It is not known which package this project has.", *held.notes]),
            fix="`compat-harness identify PROJECT` narrows it down from the models. Then give --csharp=VERSION.",
        )
    origin = f"The package{f', {held.version},' if held.version else ''} comes from {held.origin}."
    return replace(package, assumptions=(origin, *held.notes, *package.assumptions))


def published(name: str, version: str | None) -> Package | None:
    """A package without its source. A version that is not catalogued is treated as the nearest earlier one."""
    if version is None:
        return None
    if release := catalog.find_package(version):
        return catalogued(release, name)
    nearest = catalog.package_at_or_before(version)
    if nearest is None:
        return None
    note = catalog.stand_in_note(version, nearest)
    return replace(catalogued(nearest, name), catalogued=False, assumptions=(note,), uncatalogued_version=version)


def _version_of(package: Package) -> str:
    return package.uncatalogued_version or package.release.version
