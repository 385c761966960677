"""What a Unity project decides about how a package is compiled: the language, the defines and the other packages."""

import re
from dataclasses import dataclass
from functools import cached_property

from compat_harness.compatibility.versions import numbers, resolved
from compat_harness.errors import SetupError
from compat_harness.packages.unity_project import LOCK_FILE, MANIFEST
from compat_harness.players.dotnet import response_files, version_defines
from compat_harness.source import manifests, places
from compat_harness.source.manifests import VERSION_FILE
from compat_harness.source.trees import Tree

UnityVersion = tuple[int, int]

# The first Unity of each C# version, newest first. Unity 2017 had C# 6, of which 7.3 is a superset.
_LANGUAGES = (((2021, 2), "9"), ((2020, 2), "8"), ((0, 0), "7.3"))
# If the Unity version is unknown, assume the newest, so that no valid code is refused.
_NEWEST = "6000.0"
_MINOR_VERSIONS = {5: range(3, 7), **dict.fromkeys(range(2017, 2024), range(1, 5)), 6000: range(10)}
# The package compiles gRPC only for these.
_PLAYER_DEFINES = ("UNITY_STANDALONE", "UNITY_STANDALONE_LINUX", "UNITY_64", "ENABLE_MONO", "CSHARP_7_3_OR_NEWER")
# Assertions are on, as in the Editor, where most people train.
_ASSERTIONS = "UNITY_ASSERTIONS"
_SETTINGS_FILE = "ProjectSettings/ProjectSettings.asset"
# Older Editors give the platform as a number.
_SETTINGS_DEFINES = re.compile(r"^  scriptingDefineSymbols:\s*\n(?:    .*\n)*?    (?:1|Standalone):(.*)", re.MULTILINE)
_MODULE = "com.unity.modules."
# The inference libraries depend on these, so a project has them in a version that only its lock file tells.
_BROUGHT_ALONG = ("com.unity.burst", "com.unity.collections", "com.unity.mathematics")


@dataclass(frozen=True)
class CompilerSettings:
    """`project` holds the project in the folder `top`, which is empty or ends with a slash."""

    tree: Tree
    editor: str
    project: Tree
    top: str

    @classmethod
    def of(cls, tree: Tree, project: Tree | None = None) -> "CompilerSettings":
        """`project` is the user's. Without it, a revision's example project counts."""
        top, is_the_users = "", project is not None
        if project is None:
            having = (folder for folder in places.PROJECTS if tree.paths(f"{folder}/{VERSION_FILE}"))
            project, top = tree, f"{next(having, places.PROJECTS[0])}/"
        least = manifests.text_at(manifests.of_package(tree), "unity")
        editor = manifests.editor_version(project, top.rstrip("/")) or ""
        declared = [editor] if is_the_users and numbers(editor) else [editor, least]
        known = (version for version in declared if version and numbers(version))
        return cls(tree, max(known, key=lambda version: numbers(version) or (), default=_NEWEST), project, top)

    @property
    def unity(self) -> UnityVersion:
        major, minor, _ = numbers(self.editor) or (0, 0, 0)
        return major, minor

    @property
    def language(self) -> str:
        return next(language for first, language in _LANGUAGES if self.unity >= first)

    @cached_property
    def defines(self) -> tuple[str, ...]:
        versions = [(major, minor) for major, minors in _MINOR_VERSIONS.items() for minor in minors]
        reached = [f"UNITY_{major}_{minor}_OR_NEWER" for major, minor in versions if (major, minor) <= self.unity]
        major, minor = self.unity
        chosen = _SETTINGS_DEFINES.search(self.project.text(self.top + _SETTINGS_FILE) or "")
        own = re.findall(r"\w+", chosen[1]) if chosen else []
        return (*_PLAYER_DEFINES, _ASSERTIONS, f"UNITY_{major}", f"UNITY_{major}_{minor}", *reached, *own)

    @cached_property
    def options(self) -> response_files.Options:
        """For every assembly that has no response file of its own."""
        return response_files.read(self.project, f"{self.top}Assets/{response_files.NAME}")

    def has(self, resource: str, expression: str, asked_by: str) -> bool:
        """Whether the project has Unity or a package in such a version. An empty expression means any."""
        version = self.editor if resource == "Unity" else self._version_of(resource)
        if version is None or not expression:
            return version is not None
        if not numbers(version):
            raise SetupError(
                f"{asked_by} has a define for {resource} {expression}, and its version is not known.",
                fix=f"Give {resource} a version under `dependencies` in package.json, or use --player=unity.",
            )
        try:
            return version_defines.in_range(version, expression, of_unity=resource == "Unity")
        except ValueError as error:
            message = f"{asked_by} has a define for {resource} {expression!r}, which is no range of versions."
            raise SetupError(message, fix="Write it as 1.2, [1.2] or [1.2,2.0), with no spaces.") from error

    def _version_of(self, package: str) -> str | None:
        own = manifests.of_package(self.tree)
        if package == own.get("name"):
            return manifests.text_at(own, "version")
        locked = self._dependencies(LOCK_FILE)
        asked = manifests.text_at(self._dependencies(MANIFEST), package)
        in_project = resolved(asked, manifests.text_at(locked, package, "version"))
        version = in_project or manifests.text_at(own, "dependencies", package)
        if version or locked:
            return version
        # A new project has every module of the engine.
        return "1.0.0" if package.startswith(_MODULE) else "unknown" if package in _BROUGHT_ALONG else None

    def _dependencies(self, file: str) -> dict[str, object]:
        return manifests.table_at(manifests.in_tree(self.project, self.top + file), "dependencies")
