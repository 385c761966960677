"""Supplies players that run a package's real C# on .NET."""

import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property

from compat_harness.declarations import descriptors
from compat_harness.errors import SetupError
from compat_harness.formats.wire.schema import STANDARD, WireFormat
from compat_harness.packages import library
from compat_harness.packages.package import Package
from compat_harness.players.dotnet import blind_spots, build, library_build, roslyn, toolchain
from compat_harness.players.dotnet import scene as scenes
from compat_harness.players.dotnet.changes import Changes
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.model_check import ModelCheck
from compat_harness.players.player import NeededScene, Player, Provider, ReleaseEvidence
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system import cache
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress


class DotnetProvider(Provider):
    kind = "dotnet"
    runs_csharp = True
    not_tested = ("Unity itself, since the C# ran on .NET",)
    needs_source = True
    runs_side_by_side = True
    release_evidence = ReleaseEvidence.IF_NAMED
    release_checks = ("train", "echo", "load", "features", "infer")

    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        super().__init__(settings, repository, progress)
        self._players: Once[Player] = Once()
        # A package's scenes share one, so that each earlier revision is read once.
        self._changes: Once[Changes] = Once()
        self._builds = ExitStack()
        weakref.finalize(self, self._builds.close)

    def inputs(self, package: Package | None) -> object | None:
        return self._own_csharp

    @cached_property
    def _own_csharp(self) -> dict[str, str]:
        return roslyn.digests(roslyn.own_sources(roslyn.all_own_files()))

    def can_hold(self, scene: NeededScene) -> bool:
        return True

    def install(self) -> None:
        if not toolchain.cached().facts():
            with toolchain.held(self.progress):
                return

    def prepare(self, package: Package, scene: NeededScene) -> None:
        self._kept_player(package, scene)

    @contextmanager
    def provide(self, package: Package | None, scene: NeededScene) -> Iterator[Player]:
        assert package is not None
        yield self._kept_player(package, scene)

    def _kept_player(self, package: Package, scene: NeededScene) -> Player:
        """A matrix asks for each player many times, so it is made once and its build is held from then on."""
        return self._players.get((package.name, package.tree, scene), lambda: self._player(package, scene))

    def _player(self, package: Package, scene: NeededScene) -> Player:
        assert package.tree is not None
        plan = scenes.plan(package, scene, self.settings)
        dialect = CompilerSettings.of(package.tree, package.project.tree if package.project else None)
        real = compiled = None
        if scene.needs_library:
            real = library.obtained(package, self.progress, may_download=self.settings.asks_for("infer"))
            compiled = self._builds.enter_context(library_build.built(real, self.progress))
        built = self._builds.enter_context(build.built(package.tree, plan, self.progress, dialect, compiled))
        try:
            schema = WireFormat.declared_by(descriptors.in_csharp(package.tree).values())
        except SetupError:
            schema = STANDARD  # A real player needs no schema from us, and the tap can do without.
        command = (*built.command, *plan.arguments)
        player = Player(
            command=command,
            identity=f"dotnet-{cache.fingerprint([built.entry.name, plan.arguments, plan.files])}",
            schema=schema,
            episode_end=package.episode_end,
            behaviors=plan.behaviors,
            environment=toolchain.ENVIRONMENT | plan.environment,
            files=plan.files,
            own_limit=build.GAP_LINE,
            model_runner=ModelCheck(package, command, plan.files, self.settings.deadline),
            notes=plan.notes,
            library=real,
        )
        if package.catalogued:
            return player  # A published release has no changes of the user's.
        changes = self._changes.get((package.name, package.tree), lambda: Changes(package, self.repository))
        methods = tuple(changes.methods_in(built.entry.path, built.report))
        return replace(player, blind_spots=blind_spots.of(built.report, changes), methods=methods)
