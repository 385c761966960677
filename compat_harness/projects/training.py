"""What a project trains: its agents, the trainer config that is meant for them, and their behaviours."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from compat_harness.behaviors import BALL, Behavior, name_as_url
from compat_harness.errors import HarnessError, SetupError
from compat_harness.formats import scenes
from compat_harness.packages.unity_project import SCENE_SUFFIXES, ProjectFolder
from compat_harness.projects import agents
from compat_harness.projects.agents import Agent, Cast
from compat_harness.projects.files import ProjectFiles
from compat_harness.projects.project import Project
from compat_harness.projects.scripts.sources import Sources
from compat_harness.system.text import listed
from compat_harness.trainers.configs import Description, TrainerConfig

# More agents of one behaviour would only make a run longer.
MOST_AGENTS = BALL.agents
# Behavior Parameters took the place of Brains in 0.11.
_BRAINS = "Assets/ML-Agents/Scripts/Brain.cs"
_SAVED_NAME = re.compile(r"m_BehaviorName(?::|\s+value:) *['\"]?(.*?)['\"]?\s*$", re.M)


@dataclass(frozen=True)
class Behaviors:
    """What a player of ours acts out in the project's place."""

    behaviors: tuple[Behavior, ...]
    # Phrases for the final answer.
    left_out: tuple[str, ...]


@lru_cache(maxsize=8)
def of(folder: ProjectFolder, scene: str | None) -> "Training":
    """A command makes one `ProjectFolder`, so its checks and its player share one reading."""
    return Training(Project(folder, _scene_named(folder, scene) if scene else folder.named_scene))


class Training:
    def __init__(self, project: Project) -> None:
        self.project = project

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.project.files)

    @cached_property
    def cast(self) -> Cast:
        return agents.read(self.project, self.sources)

    def fitting_configs(self, stated: Collection[str] = ()) -> list[Path]:
        """The configs that a person might give to the trainer. `stated` are behaviours that replace the project's."""
        sections = {path: _sections(self.project, path) for path in self.project.configs}
        groups = [set(stated)] if stated else [_names(group) for group in _by_scene(self.cast.training).values()]
        if not sections or not groups:
            return []
        whole = [path for path in sections if any(all(_has(sections[path], name) for name in each) for each in groups)]
        partly = [path for path in sections if any(_has(sections[path], name) for each in groups for name in each)]
        # What is left has only a default section or a misspelt name, unless it is meant for another scene.
        return whole or partly or [path for path in sections if not any(map(self.is_used_somewhere, sections[path]))]

    @cached_property
    def likely_configs(self) -> dict[Path, Description]:
        """The readable ones that fit its scenes, or else its runs. If none does, its owner may still train with any."""
        trained = {name for run in self.project.runs for name in run.behaviors}
        paths = self.fitting_configs() or self.fitting_configs(trained) or self.project.configs
        return {path: found for path in paths if isinstance(found := self.project.configs[path], Description)}

    def agents_under(self, config: TrainerConfig | None) -> list[Agent]:
        """The training agents that a config is meant for. A scene that it has nothing for is a side example."""
        training = self.cast.training
        if config is None or config.default is not None:
            return training
        spare = [name for name in config.sections if not self.is_used_somewhere(name)]

        def is_meant(name: str) -> bool:
            return _has(config.sections, name) or bool(get_close_matches(name, spare, cutoff=0.8))

        meant = [scene for scene, group in _by_scene(training).items() if any(map(is_meant, _names(group)))]
        return [agent for agent in training if agent.scene in meant] or training

    def is_used_somewhere(self, name: str) -> bool:
        """Whether any scene or prefab has a behaviour of this name, or any script may give it."""
        if any(_has([name], other) for agent in self.cast.agents for other in agent.names):
            return True
        return any(f'"{name}"' in code for code in self.sources.in_the_game.values()) or name in self._saved_names

    @cached_property
    def _saved_names(self) -> set[str]:
        files, found = self.project.files, set()
        for path in map(files.place_of, files.imported(*SCENE_SUFFIXES)):
            with suppress(SetupError):
                found.update(_SAVED_NAME.findall(files.text(path) or ""))
        return found

    def one_scene(self, config: TrainerConfig | None) -> str:
        """The scene to build."""
        if self.project.only_scene and self.project.only_scene.suffix.lower() == ".unity":
            return self.project.files.place_of(self.project.only_scene)
        found = [path for path in _by_scene(self.agents_under(config)) if path.lower().endswith(".unity")]
        if len(found) == 1:
            return found[0]
        problem = f"Agents train in {_scene_names(found)}." if found else "No scene was found in which an agent trains."
        raise SetupError(problem, fix="Name the scene to build with --scene.")

    def why_nothing_trains(self) -> SetupError:
        cast = self.cast
        for path, error in cast.unread.items():
            return SetupError(
                f"No agent that trains was found, and {path} was not read. {error.message}", fix=error.fix
            )
        if not cast.agents and self.project.files.paths(_BRAINS):
            return SetupError(
                "This project's SDK keeps its agents' settings in Brains, which are not read.",
                fix="Move it to a package first. `compat-harness upgrade --to VERSION` lists what that takes.",
            )
        if not cast.agents:
            return SetupError(
                f"No agent was found in {_scene_names(cast.read) or 'the project, which has no scene'}.",
                fix="Give a scene or prefab that has an Agent and Behavior Parameters with --scene.",
            )
        unspawned = "spawned only by a script that is switched off"
        reasons = dict.fromkeys(
            f"{agent.behavior.name} is {agent.saved.reason_not_to_train() or unspawned}" for agent in cast.agents
        )
        return SetupError(
            f"No agent would train: {listed(reasons)}.",
            fix="Switch an agent on and set its Behavior Type to Default, or name the training scene with --scene.",
        )

    def behaviors(self, config: TrainerConfig | None) -> Behaviors:
        """Raises if no agent trains, or a shape cannot be read."""
        if not self.cast.training:
            raise self.why_nothing_trains()
        meant = self.agents_under(config)

        def has_settings(name: str) -> bool:
            return config is None or config.default is not None or _has(config.sections, name)

        # A script may give an agent another name or type, so that its saved name never reaches the trainer.
        chosen = [(agent, name) for agent in meant for name in agent.names]
        chosen = [(agent, name) for agent, name in chosen if has_settings(name) or agent.surely_trains_under_its_name]
        if not chosen:
            raise _unread(meant[0], "the name that a script gives it, since the config has no section for this one")
        merged: dict[tuple[str, int], Behavior] = {}
        first: dict[str, Agent] = {}
        for agent, name in chosen:
            _require_shapes(agent, first.setdefault(name, agent))
            known = merged.get((name, agent.behavior.team), replace(agent.behavior, name=name, agents=0))
            raw_images = known.raw_images or agent.behavior.raw_images
            merged[name, known.team] = replace(known, agents=min(known.agents + 1, MOST_AGENTS), raw_images=raw_images)
        others = sorted(_names(self.cast.training) - first.keys())
        left_out = [f"the agents of {listed(others)}, which the config is not meant for"] if others else []
        return Behaviors(tuple(merged.values()), tuple(left_out))


def _require_shapes(agent: Agent, namesake: Agent) -> None:
    behavior = agent.behavior
    if agent.unread_shapes:
        raise _unread(agent, listed(agent.unread_shapes, 3))
    if not behavior.observations or not (behavior.continuous or behavior.discrete):
        raise _unread(agent, f"anything beyond {behavior.describe()}")
    if behavior.describe() != namesake.behavior.describe():
        raise SetupError(
            f"The behaviour {behavior.name} has {namesake.behavior.describe()} in {namesake.where}, "
            f"and {behavior.describe()} in {agent.where}.",
            fix="Give them the same shapes or different names, or name one scene with --scene.",
        )


def _unread(agent: Agent, what: str) -> SetupError:
    behavior = agent.behavior
    shapes = [shape[0] if len(shape) == 1 else list(shape) for shape in behavior.observations]
    example = (
        f'behaviors: [{{name: "{behavior.name}", observations: {shapes or [1]}, continuous: {behavior.continuous}, '
        f"discrete: {list(behavior.discrete)}}}]"
    )
    return SetupError(
        f"The behaviour {behavior.name}, in {agent.where}, could not be read in full. Not read: {what}.",
        fix=f"State its true shapes in a file, and give that with --config. What was read is `{example}`. "
        "Or give a build of the game as --player.",
    )


def _scene_named(folder: ProjectFolder, scene: str) -> Path:
    for file in (Path(scene).absolute(), folder.root / scene):
        if file.suffix.lower() in SCENE_SUFFIXES and file.is_file() and file.is_relative_to(folder.root):
            return file
    files = ProjectFiles(folder)
    return files.file(scenes.among([files.place_of(file) for file in files.imported(".unity")], scene, "The project"))


def _sections(project: Project, path: Path) -> list[str]:
    """A file that cannot be read has none, so it is chosen only if no other fits."""
    try:
        return list(project.config(path).sections)
    except HarnessError:
        return []


def _has(sections: Collection[str], name: str) -> bool:
    return name in sections or name_as_url(name) in sections


def _by_scene(found: list[Agent]) -> dict[str, list[Agent]]:
    groups: dict[str, list[Agent]] = {}
    for agent in found:
        groups.setdefault(agent.scene, []).append(agent)
    return groups


def _names(found: list[Agent]) -> set[str]:
    return {name for agent in found for name in agent.names}


def _scene_names(paths: list[str]) -> str:
    return listed(PurePosixPath(path).stem for path in paths)
