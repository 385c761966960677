"""The user's git repository: of ML-Agents, or of its C# package alone."""

import datetime
from collections.abc import Iterable
from functools import cached_property

from compat_harness.errors import UsageError
from compat_harness.source import places
from compat_harness.source.git_folder import GitError, GitFolder
from compat_harness.source.git_trees import CommitTree, WorkingTree


class Repository(GitFolder):
    """Paths that go in and come out are those of the ML-Agents repository, even where this holds only the package."""

    @cached_property
    def has_trainer(self) -> bool:
        """False where `local` and refs can only name C#."""
        return self._has_at_top(places.ENVS_DISTRIBUTION)

    def object_id(self, commit: str, path: str) -> str | None:
        inner = self.mount.inner(path)
        return None if inner is None else self._object_id(commit, inner)

    def tags(self, *, reachable_from: str | None = None) -> list[str]:
        return self.git("tag", *(["--merged", reachable_from] if reachable_from else [])).split()

    def history(self, tip: str, *, after: str) -> dict[str, list[str]]:
        """Each commit in `after..tip` with its parents, parents first."""
        lines = self.git("rev-list", "--parents", "--topo-order", "--reverse", tip, f"^{after}").splitlines()
        return {commit: parents for commit, *parents in map(str.split, lines)}

    def changes_to(self, paths: Iterable[str], commit: str, most: int) -> list[tuple[str, str]]:
        """The newest first-parent commits, up to this one, that touch these paths. Each comes with that parent."""
        inner = [place or "." for place in self.mount.inner_places(paths)]
        if not inner:
            return []
        changes = self.git("rev-list", "--first-parent", f"--max-count={most}", commit, "--", *inner).split()
        return [(change, parent) for change in changes if (parent := self.resolve(f"{change}^"))]

    def merge_base(self, one: str, other: str) -> str | None:
        try:
            return self.git("merge-base", one, other)
        except GitError:
            return None

    def subject(self, commit: str) -> str:
        return self.git("log", "-1", "--no-show-signature", "--format=%s", commit)

    def day_of(self, commit: str) -> datetime.date:
        """When it was committed, in UTC."""
        seconds = int(self.git("log", "-1", "--no-show-signature", "--format=%ct", commit))
        return datetime.datetime.fromtimestamp(seconds, datetime.timezone.utc).date()

    def uncommitted(self) -> list[str]:
        """Staged, unstaged and untracked paths."""
        entries = self.git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return [self.mount.outer(entry[3:]) for entry in entries.split("\0") if entry]

    def at(self, commit: str, label: str | None = None) -> CommitTree:
        return CommitTree(self, commit, label or commit[:10])

    @cached_property
    def working_tree(self) -> WorkingTree:
        if self.bare:
            raise UsageError(
                f"{self.argument} is a bare or remote repository, so there is no working tree for `local` to mean.",
                fix="Name a release or a ref instead.",
            )
        return WorkingTree(self)
