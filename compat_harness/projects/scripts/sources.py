"""The text of a project's scripts, and which of them a set of scripts may run."""

import re
from collections.abc import Iterable
from functools import cached_property

from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.csharp import search
from compat_harness.projects.files import ProjectFiles
from compat_harness.projects.scripts.index import Index


class Sources:
    def __init__(self, files: ProjectFiles) -> None:
        self.every: dict[str, str] = {}
        self.unread: dict[str, SetupError] = {}
        for path in map(files.place_of, files.imported(".cs")):
            try:
                self.every[path] = files.text(path) or ""
            except SetupError as error:
                self.unread[path] = error
            if self.every.get(path, "").startswith(whole_files.LFS_POINTER):
                self.unread[path] = SetupError("It is only a Git LFS pointer.", fix="Run `git lfs pull`.")
        # What lies in a folder called Editor is no part of the game.
        self.in_the_game = {path: code for path, code in self.every.items() if "/Editor/" not in path}

    @cached_property
    def index(self) -> Index:
        return Index(self.every)

    def reached_from(self, starts: Iterable[str]) -> set[str]:
        """These scripts, those that Unity starts by itself, and every script whose type one of them names."""
        found = {path for path in starts if path in self.in_the_game}
        found |= {path for path, code in self.in_the_game.items() if "RuntimeInitializeOnLoadMethod" in code}
        waiting = list(found)
        while waiting:
            words = self._declaring.keys() & re.findall(r"\w+", self.every[waiting.pop()])
            new = {path for word in words for path in self._declaring[word]} - found
            found |= new
            waiting += new
        return found

    def declaring(self, name: str) -> list[str]:
        """The scripts that may declare a type of this name."""
        return self._declaring.get(name, [])

    @cached_property
    def _declaring(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, code in self.in_the_game.items():
            for name in set(search.TYPE_NAME.findall(code)):
                found.setdefault(name, []).append(path)
        return found
