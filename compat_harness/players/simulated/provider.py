"""Makes a simulated player from what a C# revision declares."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache as remembered
from pathlib import Path

import compat_harness
from compat_harness.behaviors import BALL, BALL_NAME, Behavior
from compat_harness.config.settings import Settings
from compat_harness.declarations import descriptors, scenes
from compat_harness.declarations.csharp import CSharpSource
from compat_harness.declarations.wire_format import WireFormat
from compat_harness.errors import SetupError, UsageError
from compat_harness.players import own_behaviors
from compat_harness.players.package import Package
from compat_harness.players.player import Player, Provider, ReleaseEvidence, Scene
from compat_harness.players.simulated.spec import Spec
from compat_harness.releases.versions import TrainerVersion
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import tagged_commit
from compat_harness.system import cache
from compat_harness.system.progress import Progress
from compat_harness.trainers import distributions

SPEC_FILE = "simulated-player.json"


class SimulatedProvider(Provider):
    kind = "simulated"
    caveat = "Simulated player: it declares what the C# declares, and runs none of its logic."
    release_evidence = ReleaseEvidence.IF_ALLOWED

    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        super().__init__(settings, repository, progress)
        self._players: dict[tuple[str, Scene], Player] = {}

    def inputs(self, package: Package | None) -> object | None:
        return self.kind

    @contextmanager
    def provide(self, package: Package | None, scene: Scene) -> Iterator[Player]:
        assert package is not None
        key = (package.name, scene)
        if key not in self._players:
            self._players[key] = self._make(package, scene)
        yield self._players[key]

    def _make(self, package: Package, scene: Scene) -> Player:
        behaviors, notes = self._behaviors(package)
        if scene is Scene.SINGLE_AGENT:
            behaviors = (replace(behaviors[0], agents=1),)
        player = player_for(package, behaviors)
        return replace(player, notes=tuple(notes), blind_spots=tuple(self._blind_spots(package)))

    def _behaviors(self, package: Package) -> tuple[tuple[Behavior, ...], list[str]]:
        scene = self.settings.scene
        if asked_for := own_behaviors.asked_for(self.settings):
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
        if package.source is None or package.catalogued or self.repository is None:
            return []
        ours, release = package.source.protocol_logic(), package.release
        if commit := tagged_commit(self.repository, release):
            theirs = CSharpSource(self.repository.at(commit)).protocol_logic()
            code_by_name = {Path(path).name: code for path, code in theirs.items()}
            names = {Path(path).name for path in ours}
            unseen = [path for path, code in ours.items() if code != code_by_name.get(Path(path).name)]
            unseen += [path for path in theirs if Path(path).name not in names]
            finding = f"differ from {release.tag}, which it is modelled on"
        else:
            unseen = list(ours)
            finding = f"may differ from {release.tag}, whose tag is not here to compare with"
        return (
            [f"The simulation cannot see the logic of these files, which {finding}: {', '.join(unseen)}."]
            if unseen
            else []
        )


def player_for(package: Package, behaviors: tuple[Behavior, ...]) -> Player:
    spec = spec_for(package, behaviors)
    return Player(
        command=(sys.executable, "-m", "compat_harness.players.simulated", SPEC_FILE),
        # Trainers only log the package version, so it does not tell two players apart.
        identity=cache.fingerprint(replace(spec, package_version="").to_json()),
        schema=spec.schema,
        episode_end=package.episode_end,
        behaviors=behaviors,
        environment={"PYTHONPATH": str(Path(compat_harness.__file__).parent.parent)},
        files={SPEC_FILE: spec.to_json()},
    )


def spec_for(package: Package, behaviors: tuple[Behavior, ...]) -> Spec:
    source, release = package.source, package.release
    if source:
        schema = WireFormat.declared_by(descriptors.in_csharp(source.tree).values())
        channels = tuple(sorted(source.side_channels().values()))
    else:
        schema, channels = _published(release.trainer)
    defaults = (source.capabilities() if source else None) or {}
    if not schema.declares("Brain", "action_spec") and any(behavior.is_hybrid for behavior in behaviors):
        raise SetupError(
            f"C# {package.name} cannot declare continuous and discrete actions in one behaviour.",
            fix="Choose a later release, or one kind of action.",
        )
    return Spec(
        protocol=package.protocol,
        package_version=package.version,
        port_flag=package.port_flag,
        schema=schema,
        capabilities=tuple(name for name in schema.fields.get("Capabilities", {}) if defaults.get(name.lower(), True)),
        episode_end=package.episode_end,
        side_channel_ids=(source.side_channel_ids() if source else None) or release.side_channel_ids,
        side_channels=channels,
        team_in_name=release.team_in_name,
        channels_first=release.channels_first and any(behavior.has_camera for behavior in behaviors),
        behaviors=behaviors,
    )


@remembered
def _published(version: TrainerVersion) -> tuple[WireFormat, tuple[str, ...]]:
    """Both halves of a release are generated from the same definitions, so Python's stand in for C#'s."""
    with distributions.unpacked(version, "mlagents-envs") as tree:
        folders = [f"{root}/side_channel" for root in places.ENVS_ROOTS]
        code = "".join(tree.text(path) or "" for path in tree.paths(*folders))
        ids = re.findall(r'UUID\("([\w-]+)"\)', code) or re.findall(r"^    [A-Z]\w+ = ([12])$", code, re.M)
        return WireFormat.declared_by(descriptors.in_python(tree).values()), tuple(sorted(set(ids)))
