"""What the Python half of a revision declares."""

from functools import cached_property, partial

from compat_harness.compatibility.catalog import Dialect, SideChannelIds, TrainerRelease
from compat_harness.compatibility.versions import TrainerVersion
from compat_harness.declarations import descriptors
from compat_harness.declarations.fact import Fact
from compat_harness.declarations.half import Declarations, Readers
from compat_harness.declarations.python import dialect, environment, exports, logic, packaging, side_channels
from compat_harness.source import places


class TrainerDeclarations(Declarations[TrainerRelease]):
    language = "Python"
    role = "trainer"
    roots = places.ENVS_ROOTS
    readers = Readers(
        protocol=environment.protocol,
        port_flag=environment.port_flag,
        capabilities=environment.capabilities,
        descriptors=descriptors.of_trainer,
        channels_first=environment.channels_first,
        side_channels=side_channels.declared,
        logic_files=logic.protocol_files,
        used_fields=logic.field_words,
        logic_in=logic.in_file,
    )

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
        return self._fact("command line and config layout", dialect.declared, lambda row: row.dialect)

    @cached_property
    def compares_protocols_exactly(self) -> Fact[bool]:
        """Until shortly before protocol 1.0.0, the player's protocol version had to equal the trainer's."""
        return self._fact("check of the protocol version", environment.compares_protocols_exactly)

    @cached_property
    def answers_done_agents(self) -> Fact[bool]:
        return self._fact("rule for done agents", environment.answers_done_agents)

    @cached_property
    def side_channel_ids(self) -> Fact[SideChannelIds]:
        return self._fact("side-channel framing", self._framing)

    @cached_property
    def model_versions(self) -> Fact[frozenset[int]]:
        """There are two where the trainer has two backends that disagree."""
        return self._fact("model version", exports.versions, lambda row: frozenset([row.model_version]))

    @cached_property
    def tensors(self) -> Fact[dict[str, exports.Tensor]]:
        """A name that ends in `_` is a prefix, which a number follows."""
        return self._fact("tensor names", exports.tensors)
