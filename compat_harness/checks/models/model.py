"""A trained model, as far as C# looks at it."""

from dataclasses import dataclass
from pathlib import Path

Shape = tuple[int, ...]


class InvalidModel(Exception):
    """Its text completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Model:
    path: Path
    # Shapes leave out the batch dimension. That of an output is None if the model was not run.
    inputs: dict[str, Shape]
    outputs: dict[str, Shape | None]
    constants: dict[str, tuple[int, ...]]

    @property
    def version(self) -> int:
        return self.constants["version_number"][0]


CONSTANTS = (
    "version_number",
    "memory_size",
    "is_continuous_control",
    "action_output_shape",
    "continuous_action_output_shape",
    "discrete_action_output_shape",
)
