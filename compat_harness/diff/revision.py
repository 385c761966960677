"""One revision's two halves, and how a run would name them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from compat_harness.compatibility.names import GIT_PREFIX, LOCAL
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.diff.finding import SETTLE, Finding, Surface, Versions, unread
from compat_harness.errors import SetupError
from compat_harness.source.git_trees import CommitTree, WorkingTree
from compat_harness.source.source_files import SourceFiles
from compat_harness.source.trees import Tree
from compat_harness.system.invocation import command_line

T = TypeVar("T")

Half = PackageDeclarations | TrainerDeclarations


class UnreadSurface(Exception):
    """A whole surface cannot be compared."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(frozen=True, eq=False)
class Revision:
    """A half is made from source alone, so that no fallback can pass for something read.

    The one exception is a published release whose C# cannot be had. Its package is then a catalogue row.
    """

    label: str
    trainer: TrainerDeclarations
    package: PackageDeclarations
    # What `--python` and `--csharp` take for it, and `--repo` where that is needed.
    python_name: str
    csharp_name: str
    repo: str | None = None
    is_published: bool = False
    why_no_csharp: str | None = None

    @classmethod
    def of(cls, tree: Tree) -> "Revision":
        """From a tree that holds both halves."""
        files = SourceFiles(tree)
        python_name = csharp_name = LOCAL
        if isinstance(tree, CommitTree):
            csharp_name = tree.commit[:12]
            python_name = GIT_PREFIX + csharp_name
        repo = tree.repository.argument if isinstance(tree, CommitTree | WorkingTree) else None
        return cls(tree.label, TrainerDeclarations(files), PackageDeclarations(files), python_name, csharp_name, repo)

    @property
    def versions(self) -> Versions:
        return Versions(self.package.manifest_version.value, self.trainer.version.value)

    @property
    def halves(self) -> tuple[Half, Half]:
        return self.package, self.trainer

    @property
    def python(self) -> SourceFiles:
        assert self.trainer.files
        return self.trainer.files

    @property
    def csharp(self) -> SourceFiles:
        if self.package.files is None:
            raise SetupError(self.why_no_csharp or "Its source is not at hand.")
        return self.package.files

    def read(self, surface: Surface, what: str, reader: Callable[["Revision"], T]) -> T:
        """What the reader gives. If it fails, the comparison of this surface ends with a finding that says so."""
        try:
            return reader(self)
        except SetupError as error:
            raise UnreadSurface(unread(surface, what, self.label, error.message)) from error


def settling_run(trainer: Revision, player: Revision, *checks: str) -> str:
    """Advice to run this pair. It names the player, because the simulated one runs no C# and would pass."""
    arguments = [f"--python={trainer.python_name}", f"--csharp={player.csharp_name}", "--player=dotnet"]
    arguments += [f"--check={check}" for check in checks]
    if trainer.repo:
        arguments.append(f"--repo={trainer.repo}")
    return f"{SETTLE} {command_line(*arguments)}"
