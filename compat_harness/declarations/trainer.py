"""What the Python half of a revision declares."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from compat_harness.declarations import channels, descriptors
from compat_harness.declarations.channels import Channel
from compat_harness.declarations.fact import Fact, Found
from compat_harness.declarations.files import SourceFiles
from compat_harness.declarations.half import Declarations
from compat_harness.declarations.logic import FileLogic
from compat_harness.declarations.python import dialect, environment, exports, logic, packaging, side_channels
from compat_harness.releases.catalog import Dialect, SideChannelIds, TrainerRelease
from compat_harness.releases.versions import ProtocolVersion, TrainerVersion
from compat_harness.source import places

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto


class TrainerDeclarations(Declarations[TrainerRelease]):
    language = "Python"
    role = "trainer"
    roots = places.ENVS_ROOTS

    @cached_property
    def version(self) -> Fact[TrainerVersion]:
        return self.version_of(places.TRAINER_DISTRIBUTION)

    def version_of(self, distribution: str) -> Fact[TrainerVersion]:
        reader = partial(packaging.version, distribution=distribution)
        return self._fact(f"version of {distribution}", reader, lambda row: row.version)

    @cached_property
    def python_requires(self) -> Fact[str]:
        return self._fact("Python bounds", packaging.python_requires, lambda row: row.python)

    def install_inputs(self, distribution: str) -> list[str]:
        """What an install depends on, a line each. Sources and version numbers are left out."""
        return packaging.install_inputs(self.files, distribution) if self.files else []

    @cached_property
    def dialect(self) -> Fact[Dialect]:
        return self._fact("command line and config layout", dialect.spoken, lambda row: row.dialect)

    @cached_property
    def protocol(self) -> Fact[ProtocolVersion]:
        return self._fact("protocol version", environment.protocol, lambda row: row.protocol)

    @cached_property
    def compares_protocols_exactly(self) -> Fact[bool]:
        """Until shortly before protocol 1.0.0 the trainer accepted only its own string."""
        return self._fact("check of the protocol version", environment.compares_protocols_exactly)

    @cached_property
    def port_flag(self) -> Fact[str]:
        return self._fact("port flag", environment.port_flag, lambda row: row.port_flag)

    @cached_property
    def capabilities(self) -> Fact[dict[str, bool]]:
        """Whether each is announced, by its name in lower case."""
        return self._fact("capabilities", environment.capabilities)

    @cached_property
    def descriptors(self) -> Fact[dict[str, "FileDescriptorProto"]]:
        return self._fact("schema", descriptors.of_trainer)

    @cached_property
    def answers_done_agents(self) -> Fact[bool]:
        return self._fact("rule for done agents", environment.answers_done_agents)

    @cached_property
    def channels_first(self) -> Fact[bool]:
        return self._fact("channel-first image order", environment.channels_first, lambda row: row.channels_first)

    @cached_property
    def side_channels(self) -> Fact[dict[str, Channel]]:
        """By id: a GUID, or a whole number before 0.15."""
        return self._fact("side channels", side_channels.declared)

    @cached_property
    def side_channel_ids(self) -> Fact[SideChannelIds]:
        return self._fact("side-channel framing", _framing)

    @cached_property
    def model_versions(self) -> Fact[frozenset[int]]:
        """There are two where the trainer has two backends that disagree."""
        return self._fact("model version", exports.versions, lambda row: frozenset([row.model_version]))

    @cached_property
    def tensors(self) -> Fact[dict[str, exports.Tensor]]:
        """A name that ends in `_` is a prefix, which a number follows."""
        return self._fact("tensor names", exports.tensors)

    @cached_property
    def logic_files(self) -> Fact[list[str]]:
        """The hand-written code that decides what goes over the wire."""
        return self._fact("protocol logic", logic.bearing_files)

    @cached_property
    def used_fields(self) -> Fact[frozenset[str]]:
        """Words of the hand-written code that may name a protobuf field, in lower case with no underscores."""
        return self._fact("use of the schema", logic.field_words)

    def logic_in(self, path: str) -> FileLogic:
        assert self.files
        return logic.in_file(self.files, path)


def _framing(files: SourceFiles) -> Found[SideChannelIds]:
    declared, where = side_channels.declared(files)
    return channels.framing(declared), where
