"""The known faults that a run leaves out, and that a project's own files show it to meet."""

from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.compatibility import faults
from compat_harness.compatibility.faults import Findable, Half, Sign, Use
from compat_harness.formats.scenes import values
from compat_harness.formats.scenes.code import ScriptClass
from compat_harness.projects.agents import Agent
from compat_harness.projects.training import Training
from compat_harness.trainers.configs import keys


@dataclass(frozen=True)
class Met:
    fault: Findable
    where: str
    # False if the project only uses the feature, or may change the settings that bring the fault out.
    is_certain: bool = False


def met(training: Training, version: str, half: Half = "package") -> Iterator[Met]:
    """Scenes are read only for a release that has such a fault."""
    for fault in faults.findable(version, half):
        yield from brought_out(training, fault)
        if fault.use:
            yield from (Met(fault, where) for where in _uses(training, fault.use))


def brought_out(training: Training, fault: Findable) -> list[Met]:
    """By the saved settings of an agent's components."""
    if fault.sign is None:
        return []
    agents = [agent for agent in training.cast.agents if _shows(agent, fault.sign)]
    is_as_saved = bool(agents) and not _is_set_in_code(fault.sign, training)
    return [Met(fault, agent.where, is_as_saved and agent.is_active) for agent in agents]


def _shows(agent: Agent, sign: Sign) -> bool:
    return any(
        component.script is not None
        and component.script.name == sign.component
        and all(values.number(component.fields, name) > limit for name, limit in sign.above.items())
        and not any(values.number(component.fields, name) for name in sign.off)
        for component in agent.saved.components_in_use
    )


def _is_set_in_code(sign: Sign, training: Training) -> bool:
    scripts = (ScriptClass(path, code) for path, code in training.sources.in_the_game.items() if sign.component in code)
    return any(script.assigned(*sign.above, *sign.off) for script in scripts)


def _uses(training: Training, use: Use) -> Iterator[str]:
    """The files that show it. A scene may hold hundreds of copies of one agent."""
    if use.component or use.sensor:
        yield from dict.fromkeys(agent.file for agent in training.cast.agents if agent.is_active and _has(agent, use))
    if use.code:
        yield from (path for path in _scripts_in_training(training) if use.code in training.sources.every[path])
    for setting, limit in use.above.items():
        for path, config in training.likely_configs.items():
            value = keys.get(config.written.others, tuple(setting.split(".")))
            if isinstance(value, int | float) and value > limit:
                yield training.project.files.place_of(path)


def _has(agent: Agent, use: Use) -> bool:
    if use.step_limit and not agent.behavior.max_steps:
        return False
    if use.sensor and any(name.startswith(use.sensor) for name in agent.behavior.sensors):
        return True
    return any(
        use.component and each.script and each.script.name == use.component for each in agent.saved.components_in_use
    )


def _scripts_in_training(training: Training) -> list[str]:
    """People keep copies of the examples, whose scripts their own scenes never run."""
    scenes = {agent.scene for agent in training.cast.training}
    parts = [part.scene for scene in scenes for part in training.project.scene_reader.parts(scene)]
    return sorted(training.sources.reached_from(path for part in parts for path in part.script_paths()))
