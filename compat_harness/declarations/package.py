"""What the C# half of a revision declares."""

from dataclasses import replace
from functools import cached_property

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import EpisodeEnd, PackageRelease, SideChannelIds
from compat_harness.compatibility.versions import PackageVersion
from compat_harness.declarations import descriptors, manifest
from compat_harness.declarations.csharp import agents, handshake, logic, models, side_channels
from compat_harness.declarations.fact import Fact
from compat_harness.declarations.half import Declarations, Readers
from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.trees import Tree


class PackageDeclarations(Declarations[PackageRelease]):
    language = "C#"
    role = "player"
    roots = places.CSHARP_ROOTS
    readers = Readers(
        protocol=handshake.protocol,
        port_flag=handshake.port_flag,
        capabilities=handshake.capabilities,
        descriptors=descriptors.of_package,
        channels_first=agents.channels_first,
        side_channels=side_channels.declared,
        logic_files=logic.protocol_files,
        used_fields=logic.field_words,
        logic_in=logic.in_file,
    )

    @classmethod
    def with_nearest_release(cls, tree: Tree) -> "PackageDeclarations":
        """What cannot be read from the tree is taken from the most similar release."""
        alone = cls(tree)
        protocol, version = alone.protocol.value, alone.version.value or alone.manifest_version.value
        if protocol:
            return cls(tree, catalog.nearest_package(protocol, version))
        if not places.files_named(tree, places.CSHARP_ROOTS, handshake.ACADEMY):
            raise SetupError(f"{tree.label} holds no C# package. {alone.protocol.why}")
        if not tree.paths(places.PACKAGE):
            raise SetupError(
                f"{tree.label} is an SDK from before there were packages, and its release cannot be told. "
                f"{alone.protocol.why}",
                fix="Restore the Academy.cs that came with it, or replace the SDK with a package.",
            )
        known = catalog.package_with_version(version or "") or catalog.package_at_or_before(version or "")
        return cls(tree, known or catalog.packages()[-1])

    @cached_property
    def version(self) -> Fact[PackageVersion]:
        """The version that the player sends. For releases that send none, the one in `package.json`."""
        return self._fact("package version", handshake.package_version, lambda row: row.version)

    @cached_property
    def manifest_version(self) -> Fact[PackageVersion]:
        return self._fact("version in package.json", manifest.version, lambda row: row.version)

    @cached_property
    def minimum_unity(self) -> Fact[str]:
        return self._fact("minimum Unity", manifest.minimum_unity, lambda row: row.minimum_unity)

    @cached_property
    def dependencies(self) -> Fact[dict[str, str]]:
        return self._fact("package dependencies", manifest.dependencies)

    @cached_property
    def refuses_trainers_above(self) -> Fact[str | None]:
        """The value is None if the package accepts every trainer version."""
        return self._fact(
            "highest accepted trainer",
            handshake.highest_trainer,
            lambda row: row.refuses_trainers_above,
        )

    @cached_property
    def episode_end(self) -> Fact[EpisodeEnd]:
        return self._fact("rule for done agents", agents.episode_end, lambda row: row.episode_end)

    @cached_property
    def answers_done_agents(self) -> Fact[bool]:
        rule = self.episode_end
        answers = None if rule.value is None else rule.value != "unanswered"
        return replace(rule, value=answers)  # type: ignore[arg-type, return-value]

    @cached_property
    def team_in_name(self) -> Fact[bool]:
        return self._fact("form of behaviour names", agents.team_in_name, lambda row: row.team_in_name)

    @cached_property
    def side_channel_ids(self) -> Fact[SideChannelIds]:
        return self._fact("side-channel framing", self._framing, lambda row: row.side_channel_ids)

    @cached_property
    def model_versions(self) -> Fact[tuple[int, int]]:
        """The lowest and the highest model version that it loads."""
        return self._fact("model versions", models.versions, lambda row: row.model_versions)

    @cached_property
    def model_formats(self) -> Fact[tuple[str, ...]]:
        return self._fact("model formats", models.formats, lambda row: row.model_formats)

    @cached_property
    def loads_version_2_memory(self) -> Fact[bool]:
        return self._fact(
            "support for version 2 models with memory",
            models.loads_version_2_memory,
            lambda row: row.loads_version_2_memory,
        )

    @cached_property
    def tensor_names(self) -> Fact[frozenset[str]]:
        """A name that ends in `_` is a prefix, which a number follows."""
        return self._fact("tensor names", models.tensor_names, lambda row: row.tensor_names)

    @cached_property
    def override_flags(self) -> Fact[tuple[str, ...]]:
        """The flags with which the example scenes run a model, without `--mlagents-`."""
        return self._fact("flags for running a model", models.override_flags, lambda row: row.override_flags)

    @cached_property
    def override_formats(self) -> Fact[tuple[str, ...]]:
        return self._fact("model formats for those flags", models.override_formats, lambda row: row.override_formats)

    @cached_property
    def writes_reward_gauge(self) -> Fact[bool]:
        return self._fact("reward gauge", agents.writes_reward_gauge, lambda row: row.writes_reward_gauge)
