"""What the first messages of a behaviour say about it, on the wire or in a demo."""

import struct
from typing import Any

from compat_harness.behaviors import Behavior, is_colour_image
from compat_harness.formats.wire.schema import WireFormat

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# The property that C# gives to an image's height and width, and not to its channels.
_TRANSLATIONAL_EQUIVARIANCE = 2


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
    observations = [observation for agent in agents[:1] for observation in agent.observations]
    shapes = tuple(tuple(observation.shape) for observation in observations)
    raw_images = any(is_colour_image(tuple(each.shape)) and not each.compressed_data for each in observations)
    team_id = int(team) if team.isdecimal() else 0
    return Behavior(name, shapes, continuous, discrete, len(agents), team_id, raw_images=raw_images)


def channels_first(agent: Any) -> bool | None:
    """The order of an image's axes, if a PNG's size or the axes' properties show it."""
    for observation in agent.observations:
        shape = tuple(observation.shape)
        if len(shape) != 3:
            continue
        if observation.compressed_data.startswith(_PNG_SIGNATURE) and len(observation.compressed_data) >= 24:
            width, height = struct.unpack_from(">II", observation.compressed_data, 16)
            if shape[:2] != shape[1:] and (height, width) in (shape[:2], shape[1:]):
                return (height, width) == shape[1:]
        spatial = tuple(value == _TRANSLATIONAL_EQUIVARIANCE for value in observation.dimension_properties)
        if spatial in ((False, True, True), (True, True, False)):
            return not spatial[0]
    return None
