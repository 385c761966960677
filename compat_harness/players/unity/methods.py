"""Chooses the C# method that the Editor runs to build a player."""

from pathlib import Path

from compat_harness.source import places
from compat_harness.source.trees import Tree
from compat_harness.system import platforms

OURS = "CompatHarness.PlayerBuilder.Player"
OUR_SCRIPT = Path(__file__).with_name("CompatHarnessBuild.cs")
OUTPUT_FLAG = "--mlagents-build-output-path"
SCENE_FLAG = "--mlagents-build-scene-path"
TARGET_FLAG = "--mlagents-build-target"


def for_revision(tree: Tree) -> str:
    """The revision's own method if it can be told what to build, and for this platform. Else ours."""
    from compat_harness.formats.csharp import syntax, types

    needed = {OUTPUT_FLAG, SCENE_FLAG}
    # Without the target flag, upstream's method builds for macOS.
    if not isinstance(platforms.current(), platforms.MacOS):
        needed.add(TARGET_FLAG)
    for path in places.files_named(tree, places.CSHARP_FOLDERS, "StandaloneBuildTest.cs"):
        source = tree.text(path) or ""
        root = syntax.parse(source)
        if root is None or not needed <= set(syntax.strings(root)):
            continue
        for owner in types.declared_in(source) or ():
            for member in owner.members:
                can_be_run = "static" in member.modifiers and not member.parameters
                if can_be_run and member.name.startswith("BuildStandalonePlayer"):
                    return ".".join(filter(None, [owner.namespace, owner.name, member.name]))
    return OURS
