"""Reads a user's `.nn` or `.onnx` file, without running the model."""

from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.models import InvalidModel, Model, barracuda

SUFFIXES = (".nn", ".onnx")
MAX_BYTES = 256 * 1024 * 1024


class ForeignModel(SetupError):
    """A valid network that no ML-Agents trainer exported."""


def read(path: Path) -> Model:
    whole_files.require_whole(path, "a model", MAX_BYTES)
    try:
        model = barracuda.read(path) if path.suffix.lower() == ".nn" else _read_onnx(path)
    except InvalidModel as error:
        raise SetupError(f"{path} {error}.", fix=whole_files.AGAIN) from error
    if not model.constants.get("version_number"):
        raise ForeignModel(f"{path} has no version_number, so it is not an ML-Agents model, and no agent can use it.")
    return model


def _read_onnx(path: Path) -> Model:
    from compat_harness.formats.models import onnx_graph  # It imports numpy.

    return onnx_graph.read(path)
