"""Makes a simulated player from what a C# revision declares."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache as remembered
from functools import partial
from pathlib import Path
from typing import Any

import compat_harness
from compat_harness.behaviors import BALL, BALL_NAME, Behavior
from compat_harness.compatibility.versions import TrainerVersion
from compat_harness.declarations.fact import Fact, substitutions
from compat_harness.declarations.logic import changed_logic
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import scenes
from compat_harness.formats.wire.schema import WireFormat
from compat_harness.packages.package import Package
from compat_harness.players import own_behaviors, shapes
from compat_harness.players.player import SINGLE_AGENT, NeededScene, Player, Provider, ReleaseEvidence
from compat_harness.players.simulated.spec import Spec
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import tagged_commit
from compat_harness.system import cache
from compat_harness.system.progress import Progress
from compat_harness.system.text import counted
from compat_harness.trainers import distributions

SPEC_FILE = "simulated-player.json"


class SimulatedProvider(Provider):
    kind = "simulated"
    runs_side_by_side = True
    not_tested = ("the package's C#, which the simulated player does not run",)
    release_evidence = ReleaseEvidence.IF_ALLOWED

    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        super().__init__(settings, repository, progress)
        self._players: dict[tuple[str, NeededScene], Player] = {}

    def can_hold(self, scene: NeededScene) -> bool:
        return scene.own_plan is None or scene.can_be_simulated

    def inputs(self, package: Package | None) -> object | None:
        return self.kind

    @contextmanager
    def provide(self, package: Package | None, scene: NeededScene) -> Iterator[Player]:
        assert package is not None
        key = (package.name, scene)
        if key not in self._players:
            self._players[key] = self._make(package, scene)
        yield self._players[key]

    def _make(self, package: Package, scene: NeededScene) -> Player:
        # A check with agents of its own puts them in through `simulating`.
        behaviors, notes = ((BALL,), []) if scene.own_plan else self._behaviors(package)
        if scene is SINGLE_AGENT:
            behaviors = (replace(behaviors[0], agents=1),)
        player = player_for(package, behaviors)
        unread = tuple(notes) if self.settings.scene else ()
        blind_spots = self._blind_spots(package)
        if unread:
            blind_spots.append(
                f"{counted(len(unread), 'part')} of the scene that could not be simulated (see --verbose)"
            )
        return replace(player, notes=(*notes, *player.notes), unread_agents=unread, blind_spots=tuple(blind_spots))

    def _behaviors(self, package: Package) -> tuple[tuple[Behavior, ...], list[str]]:
        scene = self.settings.scene
        if asked_for := own_behaviors.asked_for(package, self.settings):
            return asked_for, []
        if package.tree is None:
            if scene and scene.lower() != BALL_NAME.lower():
                raise UsageError(
                    f"The shapes of the scene {scene} are read from an ML-Agents repository.",
                    fix="Give --repo, or list them under `behaviors` in the config.",
                )
            return (BALL,), []
        found, unread = scenes.playable(package.tree, scene)
        if found:
            return found, list(unread)
        return (BALL,), [f"{package.name} has no 3DBall prefab, so the simulation uses 3DBall's usual shapes."]

    def _blind_spots(self, package: Package) -> list[str]:
        """Names the protocol logic that may differ from that of the release which the simulation follows."""
        if package.tree is None and not package.release.source_checked:
            return [f"what package {package.release.version} changed beyond its changelog"]
        if package.tree is None or package.catalogued:
            return []
        tag = package.release.tag
        commit = tagged_commit(self.repository, package.release) if self.repository else None
        unknown = [f"how the C#'s logic differs from that of {tag}, which the simulation follows"]
        if self.repository is None or commit is None:
            return unknown
        try:
            changes = changed_logic(PackageDeclarations(self.repository.at(commit, tag)), package.declared)
        except SetupError:
            return unknown
        files = ", ".join(dict.fromkeys(change.path for change in changes))
        return [f"the logic that changed since {tag}, in {files}"] if changes else []


def player_for(package: Package, behaviors: tuple[Behavior, ...]) -> Player:
    if not package.catalogued and package.tree is None:
        raise _not_simulated(package, ["It is not in the catalogue, and its source is not at hand."])
    spec = spec_for(package, behaviors)
    facts = _facts_used(package, spec)
    if not package.catalogued and (unread := [fact for fact in facts if fact.is_substitute]):
        raise _not_simulated(package, [f"The {fact.title} was unread. {fact.why}" for fact in unread])
    return Player(
        command=(sys.executable, "-m", "compat_harness.players.simulated", SPEC_FILE),
        # Published trainers only log the package version. For other trainers, the runner adds it to its key.
        identity=cache.fingerprint(replace(spec, package_version="").to_json()),
        schema=spec.schema,
        episode_end=package.episode_end,
        behaviors=behaviors,
        environment={"PYTHONPATH": str(Path(compat_harness.__file__).parent.parent)},
        files={SPEC_FILE: spec.to_json()},
        own_limit="The simulated player cannot follow this revision",
        simulating=partial(player_for, package),
        notes=tuple(substitutions(*facts)),
    )


def spec_for(package: Package, behaviors: tuple[Behavior, ...]) -> Spec:
    declared = package.declared
    if package.tree:
        schema = WireFormat.declared_by(declared.descriptors.required().values())
        channels = tuple(sorted(declared.side_channels.required()))
        announced = declared.capabilities.required()
    else:
        schema, channels = _published(package.release.trainer)
        announced = {}
    capabilities = tuple(name for name in schema.fields.get("Capabilities", {}) if announced.get(name.lower(), True))
    has_camera = any(behavior.has_camera for behavior in behaviors)
    shapes.require_sendable(behaviors, package.name, schema)
    return Spec(
        protocol=package.protocol,
        package_version=package.version,
        port_flag=declared.port_flag.required(),
        schema=schema,
        capabilities=capabilities,
        episode_end=package.episode_end,
        side_channel_ids=declared.side_channel_ids.required(),
        side_channels=channels,
        team_in_name=declared.team_in_name.required(),
        channels_first=has_camera and declared.channels_first.required(),
        refuses_trainers_above=declared.refuses_trainers_above.required(),
        behaviors=behaviors,
    )


def _not_simulated(package: Package, reasons: list[str]) -> SetupError:
    """Falling back on another release's facts would test that release, and not this one."""
    message = f"C# {package.name} cannot be simulated. {' '.join(reasons)}"
    return SetupError(message, fix="Use --player=dotnet, which runs it.")


def _facts_used(package: Package, spec: Spec) -> list[Fact[Any]]:
    declared = package.declared
    facts: list[Fact[Any]] = [
        declared.protocol,
        declared.port_flag,
        declared.episode_end,
        declared.side_channel_ids,
        declared.team_in_name,
        declared.refuses_trainers_above,
    ]
    if spec.schema.declares("PlayerHello", "package_version"):
        facts.append(declared.version)
    if any(behavior.has_camera for behavior in spec.behaviors):
        facts.append(declared.channels_first)
    return facts


@remembered
def _published(version: TrainerVersion) -> tuple[WireFormat, tuple[str, ...]]:
    """Both halves of a release are generated from the same definitions, so Python's stand in for C#'s."""
    with distributions.unpacked(version, "mlagents-envs") as tree:
        declared = TrainerDeclarations(tree)
        schema = WireFormat.declared_by(declared.descriptors.required().values())
        return schema, tuple(sorted(declared.side_channels.required()))
