"""What the declarations of a trainer and of a package have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from compat_harness.compatibility.catalog import PackageRelease, SideChannelIds, TrainerRelease
from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.declarations import channels
from compat_harness.declarations.channels import Channel
from compat_harness.declarations.fact import Fact, Found
from compat_harness.declarations.logic import FileLogic
from compat_harness.errors import SetupError
from compat_harness.source.source_files import SourceFiles
from compat_harness.source.trees import Tree

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

T = TypeVar("T")
Row = TypeVar("Row", PackageRelease, TrainerRelease)
Reader = Callable[[SourceFiles], Found[T]]


@dataclass(frozen=True)
class Readers:
    """One language's readers for the facts that both halves have."""

    protocol: Reader[ProtocolVersion]
    port_flag: Reader[str]
    capabilities: Reader[dict[str, bool]]
    descriptors: Reader[dict[str, "FileDescriptorProto"]]
    channels_first: Reader[bool]
    side_channels: Reader[dict[str, Channel]]
    logic_files: Reader[list[str]]
    used_fields: Reader[frozenset[str]]
    logic_in: Callable[[SourceFiles, str], FileLogic]


class Declarations(Generic[Row]):
    """Made from a tree laid out like the repository, from a catalogue row, or from both.

    With both, the row stands in for what the tree does not show. Each fact is read when first asked for.
    """

    language: str
    role: str
    roots: tuple[str, ...]
    readers: Readers

    def __init__(self, tree: Tree | None = None, release: Row | None = None) -> None:
        self.tree = tree
        self.release: Row | None = release
        self.files = SourceFiles.of(tree) if tree else None
        self.label = tree.label if tree else self._row_name

    @cached_property
    def protocol(self) -> Fact[ProtocolVersion]:
        return self._fact("protocol version", self.readers.protocol, lambda row: row.protocol)

    @cached_property
    def port_flag(self) -> Fact[str]:
        return self._fact("port flag", self.readers.port_flag, lambda row: row.port_flag)

    @cached_property
    def capabilities(self) -> Fact[dict[str, bool]]:
        """Whether each capability is switched on, by its name in lower case."""
        return self._fact("capabilities", self.readers.capabilities)

    @cached_property
    def descriptors(self) -> Fact[dict[str, "FileDescriptorProto"]]:
        return self._fact("schema", self.readers.descriptors)

    @cached_property
    def channels_first(self) -> Fact[bool]:
        return self._fact("channel-first image order", self.readers.channels_first, lambda row: row.channels_first)

    @cached_property
    def side_channels(self) -> Fact[dict[str, Channel]]:
        """By id: a GUID, or a whole number before 0.15."""
        return self._fact("side channels", self.readers.side_channels)

    @cached_property
    def logic_files(self) -> Fact[list[str]]:
        """The hand-written code that decides what goes over the wire."""
        return self._fact("protocol logic", self.readers.logic_files)

    @cached_property
    def used_fields(self) -> Fact[frozenset[str]]:
        """Words of the hand-written code that may name a protobuf field, in lower case with no underscores."""
        return self._fact("use of the schema", self.readers.used_fields)

    def logic_in(self, path: str) -> FileLogic:
        """What one of the `logic_files` does."""
        assert self.files
        return self.readers.logic_in(self.files, path)

    def _framing(self, files: SourceFiles) -> Found[SideChannelIds]:
        declared, where = self.readers.side_channels(files)
        return channels.framing(declared), where

    @property
    def _row_name(self) -> str:
        return self.release.version if self.release else ""

    def _fact(self, title: str, reader: Reader[T], column: Callable[[Row], Any] | None = None) -> Fact[T]:
        title = f"{self.language} side's {title}"
        why = fix = None
        if self.files:
            try:
                self.files.require(*self.roots)
                value, where = reader(self.files)
                return Fact(title, "read", value, where=where, revision=self.label)
            except SetupError as error:
                why, fix = error.message, error.fix
        if self.release and column:
            return Fact(title, "catalogued", column(self.release), why, revision=self.label, row=self._row_name)
        return Fact(title, "unread", why=why or "Its source is not at hand.", revision=self.label, fix=fix)
