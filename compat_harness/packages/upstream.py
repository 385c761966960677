"""Gets the C# of a release that no registry has, from its tag in ML-Agents' own repository."""

import os
from weakref import WeakValueDictionary

from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.errors import SetupError
from compat_harness.source import held, places
from compat_harness.source.remote import RemoteRepository
from compat_harness.source.revisions import UPSTREAM
from compat_harness.source.trees import FolderTree
from compat_harness.system import cache
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress
from compat_harness.system.secrets import redacted

VARIABLE = "COMPAT_HARNESS_UPSTREAM"
# Short, because the user did not ask for this download.
_ANSWER_SECONDS = 4.0

_being_read: WeakValueDictionary[object, FolderTree] = WeakValueDictionary()
_remotes: Once[RemoteRepository] = Once()


def is_downloaded(release: PackageRelease) -> bool:
    return _entry(release).facts() is not None


def release_at(release: PackageRelease, progress: Progress) -> FolderTree:
    """The package and the example project. It needs the network only the first time."""
    entry = _entry(release)
    # Reuse the open tree. Repairing an entry that this process is reading would deadlock.
    if tree := _being_read.get(entry.path):
        return tree

    def export() -> cache.Facts:
        key = (cache.root(), _address())
        remote = _remotes.get(key, lambda: RemoteRepository(_address(), progress, _ANSWER_SECONDS))
        remote.package_only = False  # Finding that out would fetch its default branch.
        commit = next(filter(None, (remote.resolve(f"refs/tags/{tag}") for tag in release.tags)), None)
        if commit is None:
            raise SetupError(f"The repository at {remote.argument} has no tag {release.tag}.")
        remote.at(commit).export(places.CSHARP_FOLDERS, entry.path / "files")
        return {"package": release.tag, "commit": commit}

    tree = FolderTree(entry.path / "files", release.tag)
    try:
        held.while_alive(tree, entry, export)
    except SetupError:
        entry.remove()
        raise
    tree.commit = (entry.facts() or {}).get("commit")
    _being_read[entry.path] = tree
    return tree


def _address() -> str:
    return os.environ.get(VARIABLE, "").strip() or UPSTREAM


def _entry(release: PackageRelease) -> cache.Entry:
    return cache.Entry.keyed("packages", release.tag, [release.tag, redacted(_address())])
