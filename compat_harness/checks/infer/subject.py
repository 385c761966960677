"""A model to run, and the agents that it is given to."""

import math
from dataclasses import dataclass

from compat_harness.behaviors import Behavior
from compat_harness.checks.features.kinds import Kind
from compat_harness.formats.models import Model
from compat_harness.formats.models.model import Shape


@dataclass(frozen=True, eq=False)
class Subject:
    model: Model
    # An image's shape is its height, width and channels.
    behavior: Behavior
    # For a model of the `features` check.
    kind: Kind | None = None
    # For a model that a project's scene assigns: its path in the project.
    asset: str | None = None

    @property
    def name(self) -> str:
        return self.asset or self.model.path.name


def takes_channels_first(model: Model) -> bool:
    """Every model from torch does, whichever order the package sends."""
    return model.format == "onnx" and model.style != "tf2onnx"


def channels_last(shape: Shape) -> Shape:
    return (*shape[1:], shape[0]) if len(shape) == 3 else shape


def observations_of(model: Model) -> tuple[Shape, ...]:
    """The shapes of sensors that would fill the model's inputs, in their order."""

    def numbered(prefix: str) -> list[tuple[int, Shape]]:
        named = ((name.removeprefix(prefix), shape) for name, shape in model.inputs.items() if name.startswith(prefix))
        found = sorted((int(number), shape) for number, shape in named if number.isdecimal())
        return [(number, channels_last(shape) if takes_channels_first(model) else shape) for number, shape in found]

    shapes = [shape for _, shape in numbered("visual_observation_")]
    if "vector_observation" in model.inputs:
        shapes.append((math.prod(model.inputs["vector_observation"]),))
    for number, shape in numbered("obs_"):
        shapes.insert(number, shape)
    return tuple(shapes)
