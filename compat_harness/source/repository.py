"""The user's git repository, and the trees in it."""

import hashlib
import os
import tempfile
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.source.trees import FolderTree, Tree

# A hook or a wrapper may have set these, and each would point git somewhere else.
_REDIRECTING_VARIABLES = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
)
# With these on, even a private index writes into the git folder or runs the user's programs.
_READ_ONLY_SETTINGS = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "core.splitIndex=false",
    "core.sparseCheckout=false",
)


class GitError(SetupError):
    pass


class Repository:
    def __init__(self, folder: Path) -> None:
        for name in _REDIRECTING_VARIABLES:
            os.environ.pop(name, None)
        try:
            import git
        except ImportError as error:
            raise SetupError("git is not on the PATH.", fix="Install git.") from error
        self._git = git.Git(folder)
        self._git.update_environment(GIT_OPTIONAL_LOCKS="0", GIT_LITERAL_PATHSPECS="1")
        self._reading = threading.Lock()
        bare, shallow, up = [
            *self.git("rev-parse", "--is-bare-repository", "--is-shallow-repository", "--show-cdup").split("\n"),
            "",
        ][:3]
        self.bare = bare == "true"
        self.shallow = shallow == "true"
        self.root = (folder / up).resolve()
        self._git._working_dir = self.root

    def git(self, *arguments: str, index: Path | None = None) -> str:
        settings = [word for setting in _READ_ONLY_SETTINGS for word in ("-c", setting)]
        status, output, errors = self._git.execute(
            ["git", *settings, *arguments],
            env={"GIT_INDEX_FILE": str(index)} if index else None,
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
        )
        if status:
            raise GitError(f"git {arguments[0]} failed in {self._git.working_dir}: {errors.strip()}")
        return os.fsdecode(output)

    def resolve(self, ref: str) -> str | None:
        """The commit that a ref names."""
        try:
            return self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        except (GitError, ValueError):
            return None

    def blob(self, object_id: str) -> bytes | None:
        """None for an object that this copy of the history lacks."""
        with self._reading:
            try:
                return self._git.get_object_data(object_id)[3]
            except ValueError:
                return None

    def object_id(self, commit: str, path: str) -> str | None:
        with self._reading:
            try:
                return os.fsdecode(self._git.get_object_header(f"{commit}:{path}")[0])
            except ValueError:
                return None

    def tags(self, *, reachable_from: str | None = None) -> list[str]:
        return self.git("tag", *(["--merged", reachable_from] if reachable_from else [])).split()

    def history(self, tip: str, *, after: str) -> dict[str, list[str]]:
        """Each commit in `after..tip` with its parents, parents first."""
        lines = self.git("rev-list", "--parents", "--topo-order", "--reverse", tip, f"^{after}").splitlines()
        return {commit: parents for commit, *parents in map(str.split, lines)}

    def merge_base(self, one: str, other: str) -> str | None:
        try:
            return self.git("merge-base", one, other)
        except GitError:
            return None

    def subject(self, commit: str) -> str:
        return self.git("log", "-1", "--no-show-signature", "--format=%s", commit)

    def uncommitted(self) -> list[str]:
        """Staged, unstaged and untracked paths."""
        entries = self.git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return [entry[3:] for entry in entries.split("\0") if entry]

    def at(self, commit: str, label: str | None = None) -> "CommitTree":
        return CommitTree(self, commit, label or commit[:10])

    @cached_property
    def working_tree(self) -> "WorkingTree":
        if self.bare:
            raise UsageError(
                f"{self.root} is a bare repository, so there is no working tree for `local` to mean.",
                fix="Name a release or a ref instead.",
            )
        return WorkingTree(self)


class CommitTree(Tree):
    """A commit, read straight from git objects."""

    commit: str

    def __init__(self, repository: Repository, commit: str, label: str) -> None:
        self.repository = repository
        self.commit = commit
        self.label = label

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        listing = self.repository.git("ls-tree", "-r", "-z", "--full-tree", self.commit)
        entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry)
        return {path: (details.split()[1], details.split()[2]) for details, path in entries}

    @cached_property
    def _files(self) -> list[str]:
        return sorted(path for path, (kind, _) in self._entries.items() if kind == "blob")

    def paths(self, *places: str) -> list[str]:
        return _within(self._files, places)

    def read(self, path: str) -> bytes | None:
        kind, object_id = self._entries.get(path, ("", ""))
        return self.repository.blob(object_id) if kind == "blob" else None

    def is_submodule(self, path: str) -> bool:
        return self._entries.get(path, ("", ""))[0] == "commit"

    def digest(self, *places: str) -> str:
        files = [(path, self._entries[path]) for path in self.paths(*places)]
        return hashlib.sha256(ascii(files).encode()).hexdigest()

    def export(self, places: Iterable[str], destination: Path) -> None:
        # `git archive` would drop files that are marked export-ignore.
        destination.mkdir(parents=True, exist_ok=True)
        for place in places:
            if not self.paths(place):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                index = Path(scratch, "index")
                self.repository.git("read-tree", f"--prefix={place}/", f"{self.commit}:{place}", index=index)
                attributes = destination / ".gitattributes"
                attributes.write_bytes(self.read(".gitattributes") or b"")
                self.repository.git(f"--work-tree={destination}", "checkout-index", "-a", "-f", index=index)


class WorkingTree(FolderTree):
    """The user's files as they are now: tracked or untracked, but not ignored."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(repository.root, "local")
        self.repository = repository
        self.commit = repository.resolve("HEAD")

    @cached_property
    def _listed(self) -> list[str]:
        return sorted(self.repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"))

    def paths(self, *places: str) -> list[str]:
        # git lists a submodule as one entry, and a place may lie inside it.
        in_submodule = [place for place in places if any(self._is_listed(up.as_posix()) for up in Path(place).parents)]
        return self._files_below(_within(self._listed, places) + in_submodule)

    def is_submodule(self, path: str) -> bool:
        return self._is_listed(path) and (self.root / path).is_dir() and not self.paths(path)

    def _is_listed(self, path: str) -> bool:
        return bisect_left(self._listed, path) < bisect_right(self._listed, path)


def _within(sorted_paths: list[str], places: Iterable[str]) -> list[str]:
    # `0` is the character after `/`, and NUL the first of all.
    spans = [span for place in places for span in ((place, f"{place}\0"), (f"{place}/", f"{place}0"))]
    slices = (sorted_paths[bisect_left(sorted_paths, low) : bisect_left(sorted_paths, high)] for low, high in spans)
    return sorted({path for paths in slices for path in paths})
