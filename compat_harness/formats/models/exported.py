"""Reads a user's `.nn` or `.onnx` file, without running the model."""

from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.logs import diagnosis
from compat_harness.formats.models import InvalidModel, Model, barracuda
from compat_harness.formats.models.model import WeightsApart
from compat_harness.system.text import listed

SUFFIXES = (".nn", ".onnx")
MAX_BYTES = 256 * 1024 * 1024
_SHAPE_OF = {"continuous_actions": "continuous_action_output_shape", "discrete_actions": "discrete_action_output_shape"}
_VALUES = {
    "version_number": "3",
    "memory_size": "0 without memory",
    "continuous_action_output_shape": "the number of actions",
    "discrete_action_output_shape": "the size of each branch",
}


class ForeignModel(SetupError):
    """A valid network that no ML-Agents trainer exported."""


def read(path: Path) -> Model:
    whole_files.require_whole(path, "a model", MAX_BYTES)
    try:
        model = barracuda.read(path) if path.suffix.lower() == ".nn" else _read_onnx(path)
    except WeightsApart as error:
        row = diagnosis.named("weights-apart")
        is_beside = error.location in (file.name for file in path.parent.iterdir())
        state = "was not read" if is_beside else "is not beside it, so this copy has no weights"
        raise SetupError(f"{path} {error}, which {state}. {row.why}", fix=row.fix) from error
    except InvalidModel as error:
        raise SetupError(f"{path} {error}.", fix=whole_files.AGAIN) from error
    if not model.constants.get("version_number"):
        message = f"{path} has no version_number, so it is not an ML-Agents model, and no agent can use it."
        raise ForeignModel(message, fix=_outputs_to_add(model))
    if model.format == "onnx" and _missing_constants(model):
        raise SetupError(f"{path} lacks outputs that the package requires.", fix=_outputs_to_add(model))
    return model


def _missing_constants(model: Model) -> list[str]:
    shapes = [shape for output, shape in _SHAPE_OF.items() if output in model.outputs]
    # Beside one kind of action, a model may have an empty output for the other.
    needed = ["version_number", "memory_size", *([] if any(name in model.constants for name in shapes) else shapes)]
    return [name for name in needed if name not in model.constants and name not in model.outputs]


def _outputs_to_add(model: Model) -> str | None:
    """For a policy that was exported by hand."""
    constants = listed(f"`{name}` ({_VALUES[name]})" for name in _missing_constants(model))
    if not constants:
        return None
    fix = f"Export it again with these constant outputs: {constants}."
    if _SHAPE_OF.keys().isdisjoint(model.outputs):
        fix += (
            " Name its inputs `obs_0`, `obs_1` and so on. Name its actions `continuous_actions` or `discrete_actions`,"
            " and give their sizes in `continuous_action_output_shape` or `discrete_action_output_shape`."
        )
    return fix


def _read_onnx(path: Path) -> Model:
    from compat_harness.formats.models import onnx_graph  # It imports numpy.

    return onnx_graph.read(path)
