"""Whether an agent has a component whose settings bring out a known fault of its package."""

from compat_harness.checks.project.review import Review
from compat_harness.compatibility import faults
from compat_harness.compatibility.faults import Sign
from compat_harness.formats.scenes import values
from compat_harness.formats.scenes.code import ScriptClass
from compat_harness.packages.package import Package
from compat_harness.projects.agents import Agent
from compat_harness.projects.training import Training


def review(training: Training, package: Package, found: Review) -> None:
    for fault in faults.findable(package.release.version):
        agents = [agent for agent in training.cast.agents if _shows(agent, fault.sign)]
        is_as_saved = bool(agents) and not _is_set_in_code(fault.sign, training)
        for agent in agents:
            is_certain = is_as_saved and agent.is_active
            found.add("scene", fault.name, fault.message, agent.where, fault.fix, breaks=is_certain)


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
