"""Turns parsed messages into values."""

from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.checks.session.wire.record import Hello
from compat_harness.declarations.wire_format import WireFormat


def hello(message: Any) -> Hello:
    capabilities = tuple(field.name for field, value in message.capabilities.ListFields() if value)
    return Hello(message.communication_version, message.package_version or None, capabilities)


def behavior(brain: Any, agents: Any, schema: WireFormat) -> Behavior:
    """Shapes come from the first agent, as they do for a trainer."""
    name, _, team = brain.brain_name.partition("?team=")
    if brain.HasField("action_spec"):
        continuous = brain.action_spec.num_continuous_actions
        discrete = tuple(brain.action_spec.discrete_branch_sizes)
    elif brain.vector_action_space_type == schema.constants["continuous"]:
        continuous, discrete = sum(brain.vector_action_size[:1]), ()
    else:
        continuous, discrete = 0, tuple(brain.vector_action_size)
    shapes = tuple(tuple(observation.shape) for agent in agents[:1] for observation in agent.observations)
    return Behavior(name, shapes, continuous, discrete, len(agents), int(team) if team.isdecimal() else 0)


def by_key(entries: Any) -> dict[str, Any]:
    """A map of lists, such as the agents or the actions of each behaviour."""
    return {entry.key: entry.value.value for entry in entries}
