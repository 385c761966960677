"""Supplies players that run a package's real C# on .NET."""

from collections.abc import Iterator
from contextlib import contextmanager

from compat_harness.declarations import descriptors
from compat_harness.declarations.wire_format import STANDARD, WireFormat
from compat_harness.errors import SetupError
from compat_harness.players.dotnet import blind_spots, build, roslyn, toolchain
from compat_harness.players.dotnet import scene as scenes
from compat_harness.players.dotnet.model_check import ModelCheck
from compat_harness.players.package import Package
from compat_harness.players.player import Player, Provider, ReleaseEvidence, Scene
from compat_harness.system import cache


class DotnetProvider(Provider):
    kind = "dotnet"
    runs_csharp = True
    caveat = "The package's C# ran on .NET against a stand-in for the engine, so nothing of Unity itself was tested."
    needs_source = True
    scenes = frozenset(Scene)
    release_evidence = ReleaseEvidence.IF_NAMED
    release_checks = ("train", "echo", "load")

    def inputs(self, package: Package | None) -> object | None:
        return roslyn.digests(roslyn.own_sources(roslyn.own_files(".")))

    @contextmanager
    def provide(self, package: Package | None, scene: Scene) -> Iterator[Player]:
        assert package is not None and package.tree is not None
        plan = scenes.plan(package, scene, self.settings)
        with build.built(package.tree, plan, self.progress) as built:
            try:
                schema = WireFormat.declared_by(descriptors.in_csharp(package.tree).values())
            except SetupError:
                schema = STANDARD  # A real player needs no schema from us, and the tap can do without.
            command = (*built.command, *plan.arguments)
            yield Player(
                command=command,
                identity=f"dotnet-{cache.fingerprint([built.entry.name, plan.arguments, plan.files])}",
                schema=schema,
                episode_end=package.episode_end,
                behaviors=plan.behaviors,
                environment=dict(toolchain.ENVIRONMENT),
                files=plan.files,
                own_limit=build.GAP_LINE,
                model_runner=ModelCheck(package, command, plan.files, self.settings.deadline),
                notes=plan.notes,
                blind_spots=blind_spots.of(package, built.report, self.repository),
            )
