"""Follows the links that a commit stores, as a checkout would. Nothing outside the commit is read."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import PurePosixPath, PureWindowsPath

from compat_harness.source.trees import LEADS_BACK, dangling

# The same limit as Linux has.
_MOST_HOPS = 40


class _CannotFollow(Exception):
    pass


class CommitLinks:
    def __init__(self, targets: Mapping[str, str | None], within: Callable[[str], list[str]]) -> None:
        """A target is None if its object is lost. `within` gives the stored paths at or below a place."""
        self._targets = targets
        self._within = within
        # The stored path of each file that is reached through a link.
        self.aliases: dict[str, str] = {}
        self.unread: dict[str, str] = {}
        for link in targets:
            self._follow(link, link, ())

    def _follow(self, shown: str, link: str, earlier: tuple[str, ...]) -> None:
        try:
            target = self._resolve(link, iter(range(_MOST_HOPS)))
        except _CannotFollow as error:
            self.unread[shown] = str(error)
            return
        if any(PurePosixPath(each).is_relative_to(target) for each in (*earlier, link)):
            self.unread[shown] = LEADS_BACK
            return
        stored = self._within(target)
        if not stored:
            self.unread[shown] = dangling(self._targets[link] or "")
        for path in stored:
            alias = shown + path.removeprefix(target)
            if path in self._targets:
                self._follow(alias, path, (*earlier, link))
            else:
                self.aliases[alias] = path

    def _resolve(self, link: str, hops: Iterator[int]) -> str:
        """Where a link leads, as a path with no link in it."""
        target = self._targets[link]
        if target is None:
            raise _CannotFollow("is a link that this copy of the history lacks")
        if next(hops, None) is None:
            raise _CannotFollow(dangling(target))
        outside = _CannotFollow(f"is a link to {target}, which is outside the repository")
        if PureWindowsPath(target).anchor:
            raise outside
        here = link.rpartition("/")[0]
        for part in PurePosixPath(target).parts:
            if part == ".." and not here:
                raise outside
            here = here.rpartition("/")[0] if part == ".." else f"{here}/{part}".lstrip("/")
            if here in self._targets:
                here = self._resolve(here, hops)
        return here
