"""The scripts, arguments and files that the dotnet player needs for a scene."""

from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.behaviors import Behavior

CSHARP = Path(__file__).with_name("csharp")


@dataclass(frozen=True)
class Plan:
    # Paths in the package's tree. They become Assembly-CSharp, under the same rules as the package.
    project_scripts: tuple[str, ...] = ()
    # Our own files. They become CompatHarness.Scripts, whose errors are never blamed on the package.
    own_scripts: tuple[Path, ...] = ()
    # Given to the host, before the arguments that a trainer adds.
    arguments: tuple[str, ...] = ()
    # Written into the folder that the player runs in.
    files: dict[str, str] = field(default_factory=dict)
    behaviors: tuple[Behavior, ...] = ()
    notes: tuple[str, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
