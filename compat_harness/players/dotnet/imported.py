"""The files of a package that Unity would import."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.trees import FolderTree, Tree, is_hidden
from compat_harness.system import cache

# We stand in for gRPC and what it needs, and the last is for tests.
_UNUSED_PLUGINS = ("Grpc.Core", "System.Interactive.Async", "System.IO.Abstractions.TestingHelpers")
_COMPILED = (".cs", ".asmdef", ".asmref", ".dll")
# The folders in which Unity keeps what it has downloaded, for a project and for a machine.
_UNITY_CACHES = ("PackageCache", "packages.unity.com")


@dataclass(frozen=True)
class Imported:
    tree: Tree

    @cached_property
    def runtime(self) -> str:
        return places.first_present(self.tree, places.CSHARP_ROOTS) or places.CSHARP_ROOTS[0]

    @property
    def is_package(self) -> bool:
        """Before 0.14 the C# was a folder among a project's assets."""
        return self.runtime == places.CSHARP_ROOTS[0]

    @cached_property
    def paths(self) -> list[str]:
        """The files that affect a player's code. Tests are left out."""
        return [path for path in self._visible if path not in self.without_meta]

    @cached_property
    def without_meta(self) -> dict[str, str]:
        """Each file that Unity ignores for want of a .meta, with the .meta that it or a folder above it lacks."""
        if not self._is_immutable:
            return {}
        present = set(self.tree.paths(places.PACKAGE))
        found = {}
        for path in map(PurePosixPath, self._visible):
            metas = (f"{each}.meta" for each in (path, *path.parents[:-2]))
            if missing := next((meta for meta in metas if meta not in present), None):
                found[str(path)] = missing
        return found

    @cached_property
    def plugins(self) -> dict[PurePosixPath, bytes]:
        """The managed libraries that the package ships for a player, and that we use."""
        return {path: content for path, content in self.managed_libraries.items() if "Editor" not in path.parts}

    @cached_property
    def managed_libraries(self) -> dict[PurePosixPath, bytes]:
        libraries = [PurePosixPath(path) for path in self.paths if path.endswith(".dll")]
        used = [path for path in libraries if path.stem not in _UNUSED_PLUGINS]
        contents = {path: self.read(str(path)) for path in used if "runtimes" not in path.parts}
        # A Git LFS pointer or a native library lacks this signature of .NET's metadata.
        return {path: content for path, content in contents.items() if b"BSJB" in content}

    def read(self, path: str) -> bytes:
        content = self.tree.read(path)
        if content is None:
            message = f"{path} cannot be read at {self.tree.label}."
            raise SetupError(message, fix="Fetch the whole revision, then run again.")
        return content

    def setting(self, path: object, key: str) -> str | None:
        """A value in a file's .meta."""
        found = re.search(rf"^ *{key}: (\w+)", self.tree.text(f"{path}.meta") or "", re.MULTILINE)
        return found[1] if found else None

    @cached_property
    def _visible(self) -> list[str]:
        plugins = str(PurePosixPath(self.runtime).with_name("Plugins"))
        roots = [places.PACKAGE] if self.is_package else [self.runtime, plugins]
        self.tree.require_read(*roots)
        paths = (path for path in self.tree.paths(*roots) if path.endswith(_COMPILED) and not is_hidden(path))
        if self.is_package:
            return [path for path in paths if not path.startswith(f"{places.PACKAGE}/Tests/")]
        return [path for path in paths if path.startswith(f"{self.runtime}/") or path.endswith(".dll")]

    @property
    def _is_immutable(self) -> bool:
        """Unity writes a missing .meta itself, except into a package from a registry, a .tgz or a git URL."""
        if not isinstance(self.tree, FolderTree) or not self.is_package:
            return False
        return self.tree.root.parent.name in _UNITY_CACHES or self.tree.root.is_relative_to(cache.root() / "packages")
