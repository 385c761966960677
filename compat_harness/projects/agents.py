"""The agents in a project's scenes, each with what the scripts round it may change while the game runs."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from compat_harness.behaviors import Behavior
from compat_harness.errors import SetupError
from compat_harness.formats.scenes import Scene, agents, code, spawning
from compat_harness.formats.scenes.agents import SceneAgent
from compat_harness.formats.scenes.assets import Asset
from compat_harness.formats.scenes.code import ScriptClass
from compat_harness.projects.project import Project
from compat_harness.projects.scripts.sources import Sources

_SIGNS = (code.NAME, code.TEAM, code.KIND, code.MODEL, "AddComponent", *code.SHAPE_SETTINGS)


@dataclass(frozen=True, eq=False)
class Agent:
    saved: SceneAgent
    behavior: Behavior
    # The scene that it plays in, and the file that holds it: that scene, or a prefab that a script spawns there.
    scene: str
    file: str
    is_active: bool
    # The settings that a script may change, and the components that one may add, each with that script's name.
    set_in_code: dict[str, str]
    added_in_code: dict[str, str]

    @property
    def where(self) -> str:
        return f"{self.file}, object {self.saved.path}"

    @property
    def trains(self) -> bool:
        return self.is_active and self.saved.only_runs_as is None

    @cached_property
    def names(self) -> list[str]:
        """Its behaviour's name, and those to which its own script moves it."""
        return list(dict.fromkeys([self.behavior.name, *self.saved.names_in_code]))

    @property
    def surely_trains_under_its_name(self) -> bool:
        return self.trains and not self.set_in_code.keys() & {code.NAME, code.KIND, code.MODEL}

    @property
    def unread_shapes(self) -> list[str]:
        """Why its observations or actions are not known, as phrases."""
        changed = [(name, script) for name, script in self.set_in_code.items() if name in code.SHAPE_SETTINGS]
        return [
            *dict.fromkeys(self.saved.unread_shapes),
            *(f"what {script} sets {name} to" for name, script in changed),
            *(f"the {name} that {script} adds" for name, script in self.added_in_code.items()),
        ]


@dataclass
class Cast:
    """The agents of the scenes that were read."""

    agents: list[Agent] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    # Scenes that were to be read and could not be.
    unread: dict[str, SetupError] = field(default_factory=dict)
    # Sentences about the prefabs and overrides that could not be read, each with a scene that has it.
    unread_parts: dict[str, str] = field(default_factory=dict)
    # Scenes outside the build that were passed over.
    passed_over: list[str] = field(default_factory=list)

    @property
    def training(self) -> list[Agent]:
        """If none is set to train, these are the agents whose Behavior Type a script sets."""
        found = [agent for agent in self.agents if agent.trains]
        return found or [agent for agent in self.agents if agent.is_active and code.KIND in agent.set_in_code]


def read(project: Project, sources: Sources) -> Cast:
    """Reads the scenes in the build, and the others only if no agent trains in those."""
    first, others = project.scene_reader.first, project.scene_reader.others
    reader, cast = _Reader(project, sources), Cast()
    reader.add(first, cast)
    if cast.training:
        cast.passed_over = others
        return cast
    reader.add(others, cast)
    if cast.training:
        # Most such scenes are the demos that come with bought assets.
        cast.passed_over = [path for path in others if cast.unread.pop(path, None)]
    return cast


class _Reader:
    def __init__(self, project: Project, sources: Sources) -> None:
        self._loader = project.loader
        self._scenes = project.scene_reader
        self._sources = sources

    def add(self, paths: list[str], cast: Cast) -> None:
        for path in paths:
            try:
                if spawning.may_lead_to_agents(Asset(self._loader.tree, path), self._loader):
                    self._add_scene(path, cast)
                cast.read.append(path)
            except SetupError as error:
                cast.unread[path] = error

    def _add_scene(self, path: str, cast: Cast) -> None:
        parts = self._scenes.parts(path)
        in_reach = self._in_reach([part.scene for part in parts])
        for part in parts:
            cast.unread_parts |= dict.fromkeys(part.scene.unread, part.path)
            for saved in part.agents:
                if saved.script is None:
                    continue
                own = {source.name for source in saved.sources}
                changes = [each for each in in_reach if each.script in own or each.script not in self._agent_classes]
                cast.agents.append(
                    Agent(
                        saved,
                        saved.behavior,
                        path,
                        part.path,
                        part.is_in_use and saved.is_switched_on,
                        {name: each.script for each in changes for name in each.settings},
                        {name: each.script for each in changes for name in each.components},
                    )
                )

    def _in_reach(self, parts: list[Scene]) -> list["_Changes"]:
        if not self._changes:
            return []
        reached = self._sources.reached_from(path for part in parts for path in part.script_paths())
        return [changes for path, changes in self._changes.items() if path in reached]

    @cached_property
    def _agent_classes(self) -> set[str]:
        """An agent's script is taken to change only its own agent."""
        return self._sources.index.with_descendants([code.AGENT])

    @cached_property
    def _changes(self) -> dict[str, "_Changes"]:
        found = {}
        for path, text in self._sources.in_the_game.items():
            script = ScriptClass(PurePosixPath(path).stem, text)
            may_matter = "MLAgents" in text or "SetModel" in text or "BrainParameters" in text
            if script.name == code.MODEL_LOADER or not may_matter or not any(sign in text for sign in _SIGNS):
                continue
            settings = [*script.settings_changed(), *script.assigned(code.MODEL)]
            settings += [code.MODEL] if script.models_set() else []
            added = [name for name in script.components_added() if agents.is_sensor(name) or agents.is_actuator(name)]
            if settings or added:
                found[path] = _Changes(script.name, settings, added)
        return found


@dataclass(frozen=True)
class _Changes:
    script: str
    settings: list[str]
    components: list[str]
