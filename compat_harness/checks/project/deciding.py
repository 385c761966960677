"""Whether anything asks for an agent's decisions, and whether a trainer is the one to make them."""

from pathlib import PurePosixPath

from compat_harness.checks.project.review import Review
from compat_harness.formats.csharp import syntax
from compat_harness.formats.scenes import code, values
from compat_harness.formats.scenes.agents import HEURISTIC_ONLY
from compat_harness.projects.agents import Agent
from compat_harness.projects.training import Training

_REQUEST, _REQUESTER = "RequestDecision", "DecisionRequester"
_ACCESSES = ("member_access_expression", "member_binding_expression")
_ITSELF = ("this", "base", "gameObject", "this.gameObject")


def review(training: Training, found: Review) -> None:
    active = [agent for agent in training.cast.agents if agent.is_active]
    unasked = [agent for agent in active if not _has_a_requester(agent) or not _comes_first(agent)]
    askers = _askers(training) if unasked else {}
    for agent in unasked:
        own = {source.name for source in agent.saved.sources}
        if any(may_ask_others or name in own for name, may_ask_others in askers.items()):
            continue
        if _REQUEST in (training.project.files.text(agent.file) or ""):  # An event that was wired up in the Inspector.
            continue
        if training.sources.unread or _has_an_unread_script(agent, training):
            found.cannot_tell("whether anything asks for the decisions of {}", agent.behavior.name)
            continue
        message = f"Nothing asks for the decisions of {agent.behavior.name}, so this agent never observes or acts."
        fix = f"Add a Decision Requester to it, or call {_REQUEST}() in its script."
        is_certain = agent.saved.only_runs_as != HEURISTIC_ONLY
        if _has_a_requester(agent):
            # A file does not keep the order of the components that were added to a prefab's instance.
            is_certain &= len({each.id.rpartition("/")[0] for each in agent.saved.components}) == 1
            message = (
                f"This object of {agent.behavior.name} has two Agent components. A Decision Requester serves only "
                "the first, which in the file is not your script."
            )
            fix = "Remove the Agent component that is not yours."
        found.add("scene", "no-decisions", message, agent.where, fix, breaks=is_certain)
    for agent in active:
        if kind := agent.saved.only_runs_as:
            message = f"This agent of {agent.behavior.name} is set to {kind}, so it does not train."
            fix = "If it should, set its Behavior Type to Default."
            found.add("scene", "not-training", message, agent.where, fix, breaks=False)


def _has_a_requester(agent: Agent) -> bool:
    """Its saved field shows a subclass too. Before 0.14 the agent had the period itself."""
    old_settings = values.field(agent.saved.script and agent.saved.script.fields, "agentParameters")
    return values.text(old_settings, "onDemandDecision") == "0" or any(
        values.field(each.fields, "DecisionPeriod") is not None or (each.script and each.script.name == _REQUESTER)
        for each in agent.saved.components
    )


def _comes_first(agent: Agent) -> bool:
    return agent.saved.script is agent.saved.agent_components[0]


def _has_an_unread_script(agent: Agent, training: Training) -> bool:
    """Any other script that is absent belongs to one of Unity's packages, which know nothing of agents."""
    absent = [each for each in agent.saved.components if each.script and each.script.name is None]
    in_a_library = (training.project.loader.assets.find(each.script.guid, ".dll") for each in absent if each.script)
    return agent.saved.script in absent or any(in_a_library)


def _askers(training: Training) -> dict[str, bool]:
    """The classes that ask for decisions, each with whether it may ask for another class's."""
    index = training.sources.index
    agent_classes, requesters = index.with_descendants([code.AGENT]), index.with_descendants([_REQUESTER])
    found: dict[str, bool] = {}
    for path, text in training.sources.in_the_game.items():
        if _REQUEST not in text and not any(name in text for name in requesters):
            continue
        root = syntax.parse_leniently(text)
        for call in syntax.descendants(root, "identifier", "string_literal_content"):
            adds_one = syntax.text(call) in requesters and any(
                "AddComponent" in syntax.field(outer, "function") for outer in syntax.ancestors(call)
            )
            if syntax.text(call) != _REQUEST and not adds_one:
                continue
            owners = (
                syntax.field(outer, "name") for outer in syntax.ancestors(call) if outer.type == "class_declaration"
            )
            name = next(owners, PurePosixPath(path).stem)
            access = next((each for each in list(syntax.ancestors(call))[:3] if each.type in _ACCESSES), None)
            is_on_itself = access is None or syntax.field(access, "expression") in _ITSELF
            found[name] = found.get(name, False) or not is_on_itself or name not in agent_classes
    return found
