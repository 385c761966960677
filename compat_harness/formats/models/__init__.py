"""Reads `.nn` and `.onnx` models, with or without running them, and checks that one fits a behaviour."""

import importlib
import math
from collections.abc import Callable
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.formats.models.model import InvalidModel, Model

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
    _check_observations(model, behavior)
    _check_actions(model, behavior)
    return model


def _check_observations(model: Model, behavior: Behavior) -> None:
    prefixes = ("obs_", "vector_observation", "visual_observation_")
    taken = sorted(math.prod(shape) for name, shape in model.inputs.items() if name.startswith(prefixes))
    given = [math.prod(shape) for shape in behavior.observations]
    if "vector_observation" in model.inputs:  # It takes all the vectors, joined.
        vectors = sum(shape[0] for shape in behavior.observations if len(shape) == 1)
        given = [vectors, *(math.prod(shape) for shape in behavior.observations if len(shape) != 1)]
    if taken != sorted(given):
        raise InvalidModel(f"takes observations of sizes {taken}, and the player gives {sorted(given)}")


def _check_actions(model: Model, behavior: Behavior) -> None:
    continuous, branches = model.actions
    if continuous != behavior.continuous or branches not in (behavior.discrete, (sum(behavior.discrete),)):
        raise InvalidModel(
            f"declares {continuous} continuous actions and branches {list(branches)}, "
            f"and the player takes {behavior.continuous} and {list(behavior.discrete)}"
        )
    for name, is_continuous in model.action_outputs.items():
        if name not in model.outputs:
            raise InvalidModel(f"has no output called {name}")
        shape = model.outputs[name]
        if is_continuous and shape is not None and math.prod(shape) != continuous:
            raise InvalidModel(f"gives {math.prod(shape)} values in {name}, and the player takes {continuous}")
