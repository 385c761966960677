"""Reads `.nn` and `.onnx` models, with or without running them, and checks that one fits a behaviour."""

import importlib
import math
from collections.abc import Callable
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.formats.models.model import OBSERVATION_PREFIXES, InvalidModel, Model

__all__ = ["FORMATS", "InvalidModel", "Model", "read", "reader_for"]

FORMATS = {"nn": "barracuda", "onnx": "onnx"}


def reader_for(model_format: str) -> Callable[[Path], Model]:
    """Imported on demand: onnxruntime is slow to load, and half the trainers never need it."""
    reader: Callable[[Path], Model] = importlib.import_module(f"{__name__}.{FORMATS[model_format]}").read
    return reader


def read(path: Path, behavior: Behavior) -> Model:
    """A model that parses, is finite and fits the behaviour. Raises InvalidModel for any other."""
    model = reader_for(path.suffix[1:])(path)
    if not model.constants.get("version_number"):
        raise InvalidModel("has no version_number, so C# would not load it")
    require_fit(model, behavior, "the player")
    _check_widths(model, behavior)
    return model


def require_fit(model: Model, behavior: Behavior, holder: str) -> None:
    """Raises InvalidModel. `holder` is what the message calls the thing that has the behaviour."""
    _check_observations(model, behavior, holder)
    _check_actions(model, behavior, holder)


def _check_observations(model: Model, behavior: Behavior, holder: str) -> None:
    taken = sorted(math.prod(shape) for name, shape in model.inputs.items() if name.startswith(OBSERVATION_PREFIXES))
    given = [math.prod(shape) for shape in behavior.observations]
    if "vector_observation" in model.inputs:  # It takes all the vectors, joined.
        vectors = sum(shape[0] for shape in behavior.observations if len(shape) == 1)
        given = [vectors, *(math.prod(shape) for shape in behavior.observations if len(shape) != 1)]
    if taken != sorted(given):
        raise InvalidModel(f"takes observations of sizes {taken}, and {holder} gives {sorted(given)}")


def _check_actions(model: Model, behavior: Behavior, holder: str) -> None:
    continuous, branches = model.actions
    if continuous != behavior.continuous or branches not in (behavior.discrete, (sum(behavior.discrete),)):
        raise InvalidModel(
            f"declares {continuous} continuous actions and branches {list(branches)}, "
            f"and {holder} takes {behavior.continuous} and {list(behavior.discrete)}"
        )
    for name in model.action_outputs:
        if name not in model.outputs:
            raise InvalidModel(f"has no output called {name}")


def _check_widths(model: Model, behavior: Behavior) -> None:
    """C# finds a wrong width only once it runs the model. The outputs of a `.nn` file have no known shape."""
    choices, memory = sum(behavior.discrete), sum(model.constants.get("memory_size", ()))
    discrete = choices if model.rates_choices else len(behavior.discrete)
    widths = {
        "action": behavior.continuous or discrete,
        "continuous_actions": behavior.continuous,
        "discrete_actions": discrete,
        "action_masks": choices,
        "recurrent_in": memory,
        "recurrent_out": memory,
    }
    for name, shape in {**model.inputs, **model.outputs}.items():
        width = widths.get(name.removeprefix("deterministic_"))
        if width and shape is not None and math.prod(shape) != width:
            raise InvalidModel(f"has {math.prod(shape)} values in {name}, and the player needs {width}")
