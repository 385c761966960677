"""A trained model, as far as C# looks at it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.compatibility import models
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.features import Feature, Usage
from compat_harness.compatibility.loading import ModelTraits

Shape = tuple[int, ...]
MEMORY_INPUTS = ("memories", "recurrent_in")
OBSERVATION_PREFIXES = ("obs_", "vector_observation", "visual_observation_")


class InvalidModel(Exception):
    """Its text completes a sentence that starts with the file's name."""


class WeightsApart(InvalidModel):
    def __init__(self, location: str) -> None:
        super().__init__(f"keeps its weights in another file, {location}")
        self.location = location


@dataclass(frozen=True)
class Model:
    path: Path
    # Shapes leave out the batch dimension. That of an output is None if the model was not run.
    inputs: dict[str, Shape]
    outputs: dict[str, Shape | None]
    constants: dict[str, tuple[int, ...]]
    # The program that wrote an ONNX file, with its version.
    producer: str = ""
    # The ONNX operators of the steps that lead to an LSTM's first state, and of all other steps.
    state_operators: frozenset[str] = frozenset()
    other_operators: frozenset[str] = frozenset()

    @property
    def version(self) -> int:
        return self.constants["version_number"][0]

    @property
    def rates_choices(self) -> bool:
        """Up to version 2 a model rates every choice, and C# draws from them. Later ones give each branch's choice."""
        return self.version <= 2

    @property
    def format(self) -> str:
        return self.path.suffix.lower()[1:]

    @property
    def traits(self) -> ModelTraits:
        has_memory = any(self.constants.get("memory_size", ()))
        inputs, outputs = (*self.imported_inputs,), (*self.outputs,)
        return ModelTraits(self.path.name, self.format, self.version, has_memory, inputs, outputs, self.operators)

    @property
    def behavior(self) -> Behavior:
        """The shapes that it was trained for. A `.nn` file pads a vector's shape to that of an image."""
        shapes = (shape for name, shape in self.inputs.items() if name.startswith(OBSERVATION_PREFIXES))
        observations = tuple(shape[2:] if self.format == "nn" and shape[:2] == (1, 1) else shape for shape in shapes)
        return Behavior(self.path.stem, observations, *self.actions)

    @property
    def usage(self) -> Usage:
        """Of the encoders, only a ResNet pools."""
        shown = {Feature.MEMORY: self.traits.has_memory, Feature.RESNET: "MaxPool" in self.operators}
        return Usage.of([self.behavior]) | Usage(frozenset(each for each, is_shown in shown.items() if is_shown))

    def fault_in(self, package: PackageRelease) -> models.InferenceFault | None:
        """What the catalogue knows to go wrong when this package runs it."""
        made_by = models.makers(self.style, self.version) if self.format == "onnx" else []
        return models.inference_fault(package, made_by, self.usage)

    @property
    def operators(self) -> frozenset[str]:
        """Barracuda keeps the state of a version 2 model's LSTM itself, and skips the steps that lead to it."""
        return self.other_operators if self.version <= 2 else self.other_operators | self.state_operators

    @property
    def imported_inputs(self) -> dict[str, Shape]:
        """Barracuda turns the memory input of a version 2 model into the LSTM's own state, whatever its name."""
        taken = MEMORY_INPUTS if self.version <= 2 else ()
        return {name: shape for name, shape in self.inputs.items() if name not in taken}

    @property
    def actions(self) -> tuple[int, tuple[int, ...]]:
        """The continuous actions, and the branch sizes. Early models give only the total of those sizes."""
        if self._has_split_actions:
            continuous = self.constants.get("continuous_action_output_shape", ())
            return sum(continuous), tuple(filter(None, self.constants.get("discrete_action_output_shape", ())))
        size = self.constants.get("action_output_shape", ())
        return (sum(size), ()) if any(self.constants.get("is_continuous_control", ())) else (0, size)

    @property
    def action_outputs(self) -> list[str]:
        """The outputs that must hold the actions."""
        continuous, branches = self.actions
        if not self._has_split_actions:
            return ["action"]
        return [name for name, size in (("continuous_actions", continuous), ("discrete_actions", branches)) if size]

    @cached_property
    def style(self) -> str:
        """One of the catalogue's `model_styles`, which narrows down the trainer that exported it."""
        if self.format == "nn":
            return "barracuda"
        if self.producer.startswith("tf2onnx"):
            return "tf2onnx"
        if any(name.startswith("deterministic_") for name in self.outputs):
            return "deterministic"
        if self.version > 2:
            return "numbered-inputs"
        return "split-actions" if self._has_split_actions else "one-action"

    @property
    def _has_split_actions(self) -> bool:
        return "continuous_action_output_shape" in self.constants or "discrete_action_output_shape" in self.constants


CONSTANTS = (
    "version_number",
    "memory_size",
    "is_continuous_control",
    "action_output_shape",
    "continuous_action_output_shape",
    "discrete_action_output_shape",
)
