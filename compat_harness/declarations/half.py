"""What the declarations of a trainer and of a package have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from compat_harness.declarations.fact import Fact, Found
from compat_harness.declarations.files import SourceFiles
from compat_harness.errors import SetupError
from compat_harness.releases.catalog import PackageRelease, TrainerRelease
from compat_harness.source.trees import Tree

if TYPE_CHECKING:
    from compat_harness.declarations.logic import FileLogic

T = TypeVar("T")
Row = TypeVar("Row", PackageRelease, TrainerRelease)


class Declarations(ABC, Generic[Row]):
    """Made from a tree laid out like the repository, from a catalogue row, or from both.

    With both, the row stands in for what the tree does not show. Each fact is read when first asked for.
    """

    language: str
    role: str
    roots: tuple[str, ...]

    def __init__(self, tree: Tree | None = None, release: Row | None = None) -> None:
        self.tree = tree
        self.release: Row | None = release
        self.files = SourceFiles.of(tree) if tree else None
        self.label = tree.label if tree else self._row_name

    @abstractmethod
    def logic_in(self, path: str) -> "FileLogic":
        """What one of the `logic_files` does."""

    @property
    def _row_name(self) -> str:
        return self.release.version if self.release else ""

    def _fact(
        self, title: str, reader: Callable[[SourceFiles], Found[T]], column: Callable[[Row], Any] | None = None
    ) -> Fact[T]:
        title = f"{self.language} side's {title}"
        why = None
        if self.files:
            try:
                self.files.require(*self.roots)
                value, where = reader(self.files)
                return Fact(title, "read", value, where=where, revision=self.label)
            except SetupError as error:
                why = error.message
        if self.release and column:
            return Fact(title, "catalogued", column(self.release), why, revision=self.label, row=self._row_name)
        return Fact(title, "unread", why=why or "Its source is not at hand.", revision=self.label)
