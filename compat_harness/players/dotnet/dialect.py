"""The language version and the defines with which Unity would compile a player."""

import re
from dataclasses import dataclass

from compat_harness.source import places
from compat_harness.source.trees import Tree

UnityVersion = tuple[int, int]

# The first Unity of each C# version, newest first. Unity 2017 had C# 6, of which 7.3 is a superset.
_LANGUAGES = (((2021, 1), "9"), ((2020, 1), "8"), ((0, 0), "7.3"))
# With nothing to go by, take the most permissive, so that no sound code is refused.
_NEWEST: UnityVersion = (6000, 0)
_MINOR_VERSIONS = {5: range(3, 7), **dict.fromkeys(range(2017, 2024), range(1, 5)), 6000: range(10)}
# The package compiles gRPC only for these. UNITY_EDITOR and the analytics defines stay unset, so nothing is sent.
_PLAYER_DEFINES = ("UNITY_STANDALONE", "UNITY_STANDALONE_LINUX", "UNITY_64", "ENABLE_MONO", "CSHARP_7_3_OR_NEWER")


@dataclass(frozen=True)
class Dialect:
    unity: UnityVersion

    @classmethod
    def of(cls, tree: Tree) -> "Dialect":
        """That of the later of the project's Editor and the package's minimum."""
        declared = [(f"{places.PACKAGE}/package.json", r'"unity"\s*:\s*"(\d+)\.(\d+)')]
        for project in places.PROJECTS:
            declared.append((f"{project}/ProjectSettings/ProjectVersion.txt", r"m_EditorVersion:\s*(\d+)\.(\d+)"))
        matches = [re.search(pattern, tree.text(path) or "") for path, pattern in declared]
        return cls(max(((int(match[1]), int(match[2])) for match in matches if match), default=_NEWEST))

    @property
    def language(self) -> str:
        return next(language for first, language in _LANGUAGES if self.unity >= first)

    @property
    def defines(self) -> tuple[str, ...]:
        versions = [(major, minor) for major, minors in _MINOR_VERSIONS.items() for minor in minors]
        reached = [f"UNITY_{major}_{minor}_OR_NEWER" for major, minor in versions if (major, minor) <= self.unity]
        major, minor = self.unity
        return (*_PLAYER_DEFINES, f"UNITY_{major}", f"UNITY_{major}_{minor}", *reached)
