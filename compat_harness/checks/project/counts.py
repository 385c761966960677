"""Whether an agent's script writes the observations and uses the actions that its Behavior Parameters declare."""

from functools import cache

from compat_harness.checks.project.review import Review
from compat_harness.checks.project.tracing import statements
from compat_harness.checks.project.tracing.classes import Classes, Declared
from compat_harness.checks.project.tracing.statements import Trace
from compat_harness.checks.project.tracing.values import Role
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.types import Type
from compat_harness.formats.scenes import code
from compat_harness.formats.scenes.agents import HEURISTIC_ONLY
from compat_harness.projects.agents import Agent
from compat_harness.projects.scripts.sources import Sources
from compat_harness.system.text import counted

_UNCOUNTED = "the number of observations of {}, which only the running game knows"
_NOUNS = {Role.CONTINUOUS: "continuous action", Role.DISCRETE: "discrete branch", Role.ACTIONS: "action"}
_HEURISTIC = "Heuristic"


def review(agents: list[Agent], sources: Sources, found: Review) -> None:
    tracer = _Tracer(Classes(sources))
    for agent in agents:
        script = agent.saved.script and agent.saved.script.script
        own = (
            tracer.classes.of_agent(script.path, agent.saved.sources[0].name)
            if script and agent.saved.sources
            else None
        )
        if own is None:
            if agent.is_active and (script is None or script.name != code.AGENT):
                found.cannot_tell("the script of {}, whose source was not read", agent.behavior.name)
            continue
        _observations(agent, own, tracer, found)
        if agent.set_in_code.keys() & code.ACTION_SETTINGS:
            found.cannot_tell("the actions of {}, which a script sets", own.name)
            continue
        for name in ("OnActionReceived", "AgentAction", _HEURISTIC):
            if method := tracer.override(own, name):
                _actions(agent, own, name, tracer.trace(agent, own, method), found)


def _observations(agent: Agent, own: Type, tracer: "_Tracer", found: Review) -> None:
    method, size = tracer.override(own, "CollectObservations"), agent.saved.vector_size
    trace = tracer.trace(agent, own, method) if method else Trace(0, 0, [])
    is_exact = trace.least == trace.most
    if agent.set_in_code.keys() & code.VECTOR_SIZE_SETTINGS or (not is_exact and trace.least <= size <= trace.most):
        if agent.is_active:
            found.cannot_tell(_UNCOUNTED, own.name)
        return
    place = f"{method.where}:{syntax.line(method.node)}" if method else own.where
    fix = f"Set Vector Observation > Space Size to {trace.least if is_exact else 'what it writes'}, or change {place}."
    if trace.least > size:
        effect = "The rest are dropped." if size else "It is given no sensor, and throws at every step."
        amount = f"{'' if is_exact else 'at least '}{counted(trace.least, 'observation')}"
        message = f"{own.name} writes {amount}, and its agent declares {size}. {effect}{_excuse(agent)}"
        # A heuristic does not look at the observations.
        matters = not size or agent.saved.only_runs_as != HEURISTIC_ONLY
        found.add("scene", "too-many-observations", message, agent.where, fix, breaks=agent.is_active and matters)
    elif trace.most < size:
        amount = f"{'' if is_exact else 'at most '}{counted(int(trace.most), 'observation')}"
        message = f"{own.name} writes {amount}, and its agent declares {size}. The rest are zeros.{_excuse(agent)}"
        found.add("scene", "too-few-observations", message, agent.where, fix, breaks=False)


def _actions(agent: Agent, own: Type, method: str, trace: Trace, found: Review) -> None:
    sizes = _sizes(agent)
    runs = agent.is_active and (method != _HEURISTIC or agent.saved.only_runs_as == HEURISTIC_ONLY)
    for kind, noun in _NOUNS.items():
        past = [use for use in trace.uses if use.kind is kind and use.index >= sizes[kind]]
        if use := max(past, key=lambda use: (use.is_certain, use.index), default=None):
            verb = "uses" if use.is_certain else "has a branch that uses"
            message = (
                f"{own.name}.{method} {verb} the {noun} at index {use.index}, and its agent declares {sizes[kind]}. "
                f"That throws.{_excuse(agent)}"
            )
            fix = f"Declare at least {use.index + 1} under Actions in its Behavior Parameters, or change {use.where}."
            found.add("scene", "action-missing", message, agent.where, fix, breaks=runs and use.is_certain)


def _excuse(agent: Agent) -> str:
    return "" if agent.is_active else " The agent is switched off."


def _sizes(agent: Agent) -> dict[Role, int]:
    continuous, branches = agent.behavior.continuous, len(agent.behavior.discrete)
    return {Role.CONTINUOUS: continuous, Role.DISCRETE: branches, Role.ACTIONS: continuous + branches}


class _Tracer:
    """A scene often has many copies of one agent, which are followed once."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.override = cache(self._override)
        self._traces: dict[object, Trace] = {}

    def _override(self, own: Type, name: str) -> Declared | None:
        methods = self.classes.methods(own, name)
        return next((each for each in methods if "override" in map(syntax.text, each.node.children)), None)

    def trace(self, agent: Agent, own: Type, method: Declared) -> Trace:
        saved, sizes = agent.saved.script.fields if agent.saved.script else {}, _sizes(agent)
        telling = [(name, len(value) if isinstance(value, list) else value) for name, value in saved.items()]
        key = (own, method, *sizes.values(), *(each for each in telling if isinstance(each[1], int | str)))
        if key not in self._traces:
            self._traces[key] = statements.follow(self.classes, own, method, saved, sizes)
        return self._traces[key]
