"""The extensions package. It was never published, so it comes from the project or from a release's tag."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from compat_harness.compatibility import catalog, csharp_names
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import is_within
from compat_harness.diff.csharp_api.runtime import EXTENSIONS_ROOT, stem
from compat_harness.diff.finding import Finding
from compat_harness.errors import SetupError
from compat_harness.jobs.upgrade.move import Move
from compat_harness.packages import lookup, upstream
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import MANIFEST, ProjectFolder, path_in
from compat_harness.source import manifests, places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import UPSTREAM, tagged_commit
from compat_harness.source.trees import FolderTree, Tree
from compat_harness.system.progress import Progress

NAMESPACE = "Unity.MLAgents.Extensions"
EMBEDDED = f"Packages/{EXTENSIONS}"
_FROM_UPSTREAM = re.compile(r"(?P<address>.*Unity-Technologies/ml-agents(\.git)?\?path=[^#]*)(#(?P<tag>.*))?", re.I)
_GUID = re.compile(rb"^guid: *(\w+)", re.M)


def are_in(project: ProjectFolder) -> bool:
    return EXTENSIONS in project.dependencies or (project.root / EMBEDDED).is_dir()


def to_replace(move: Move) -> Iterator[tuple[Finding, str | None]]:
    """Comes with the manifest's new entry, if the present one differs from that in its tag alone."""
    project, release = move.project.folder, _release_for(move.new)
    is_embedded = (project.root / EMBEDDED).is_dir()
    if not are_in(project) or (move.old and _release_for(move.old) == release and not _release_named(project)):
        return
    message = f"{EXTENSIONS} must come from the same release as package {move.new.name}."
    found = Finding("warning", "requirements", "extensions", message, EMBEDDED if is_embedded else MANIFEST)
    if release is None:
        message = f"Package {move.new.name} has the extensions in it, so {EXTENSIONS} must go."
        yield replace(found, level="break", message=message, fix="Remove it from the project."), None
    elif is_embedded:
        yield replace(found, fix=f"Replace the folder with that of {release.tag}, unless you did already."), None
    elif _release_named(project) != release:
        present = _FROM_UPSTREAM.fullmatch(_entry(project))
        entry = f"{present['address'] if present else f'git+{UPSTREAM}?path={EXTENSIONS}'}#{release.tag}"
        yield replace(found, fix=f'Write "{EXTENSIONS}": "{entry}" there.'), entry if present else None


def with_packages(move: Move, repository: Repository | None, progress: Progress) -> tuple[Tree, Tree]:
    """The old package and the new, each with its extensions. Raises SetupError if some cannot be had."""
    assert move.old and move.old.tree and move.new.tree

    def over(package: Tree, release: PackageRelease | None) -> Tree:
        if release is None:
            return package
        commit = repository and not repository.package_only and tagged_commit(repository, release)
        rest = repository.at(commit, release.tag) if repository and commit else upstream.release_at(release, progress)
        if not rest.paths(EXTENSIONS_ROOT):
            raise SetupError(f"{release.tag} has none.")
        return lookup.PackageOver(package, rest)

    def own(package: Package) -> Tree:
        assert package.tree
        return package.tree if package.tree.paths(EXTENSIONS_ROOT) else over(package.tree, _release_for(package))

    project = move.project.folder
    # Once the move is under way, the project may hold or name the new ones.
    held, named = (None, None) if move.is_under_way else (_held(project), _release_named(project))
    if held:
        return lookup.PackageOver(move.old.tree, held), own(move.new)
    return over(move.old.tree, named) if named else own(move.old), own(move.new)


def lost_components(move: Move, old: Tree, new: Tree) -> Iterator[Finding]:
    """Unity finds a component's script by its GUID, wherever the script has moved to."""
    kept = _scripts_by_guid(new, *places.CSHARP_ROOTS, EXTENSIONS_ROOT)
    lost = {guid: name for guid, name in _scripts_by_guid(old, EXTENSIONS_ROOT).items() if guid not in kept}
    files = move.project.files
    for where in map(files.place_of, files.imported(".unity", ".prefab") if lost else ()):
        # The search for stored values reports a file that cannot be read.
        with suppress(SetupError):
            content = files.read(where) or b""
            for name in (name for guid, name in lost.items() if guid in content):
                message = f"The extensions' component {name} is gone, so Unity will show a missing script."
                fix = "Note its settings before the move, and then add the component that takes its place."
                yield Finding("break", "scene", "script-guid", message, where, fix=fix)


def _scripts_by_guid(tree: Tree, *roots: str) -> dict[bytes, str]:
    metas = (path for path in tree.paths(*roots) if path.endswith(".cs.meta"))
    return {guid: stem(path) for path in metas for guid in _GUID.findall(tree.read(path) or b"")}


def _release_for(package: Package) -> PackageRelease | None:
    """None if it has them in it."""
    is_merged = is_within(package.own_version, csharp_names.extensions_merged_in(), None)
    return None if is_merged else lookup.tagged_at_or_before(package.own_version)


def _entry(project: ProjectFolder) -> str:
    return manifests.text_at(project.dependencies, EXTENSIONS) or ""


def _held(project: ProjectFolder) -> Tree | None:
    """In Unity's own order."""
    path, cached = path_in(_entry(project)), project.cached(EXTENSIONS)
    named = project.package_at(path) if path else cached[0] if len(cached) == 1 else None
    folders = (folder for folder in (project.root / EMBEDDED, named) if folder and (folder / "Runtime").is_dir())
    return next((FolderTree(folder, folder.name, EXTENSIONS) for folder in folders), None)


def _release_named(project: ProjectFolder) -> PackageRelease | None:
    address = _FROM_UPSTREAM.fullmatch(_entry(project))
    release = catalog.find_package(address["tag"]) if address and address["tag"] else None
    return release if release and release.tags else None
