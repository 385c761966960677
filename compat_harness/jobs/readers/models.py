"""A model that someone holds: who could have made it, and which packages load it."""

import re
from pathlib import Path

from compat_harness.checks import loadable
from compat_harness.checks.models import InvalidModel, Model, barracuda
from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.errors import SetupError
from compat_harness.jobs.readers import files
from compat_harness.players.package import Package, catalogued

SUFFIXES = (".nn", ".onnx")
MAX_BYTES = 256 * 1024 * 1024


class ForeignModel(SetupError):
    """A sound network that no ML-Agents trainer exported."""


def read(path: Path) -> Model:
    files.require_whole(path, "a model", MAX_BYTES)
    try:
        model = barracuda.read(path) if path.suffix.lower() == ".nn" else _read_onnx(path)
    except InvalidModel as error:
        raise SetupError(f"{path} {error}.", fix=files.AGAIN) from error
    if not model.constants.get("version_number"):
        raise ForeignModel(f"{path} has no version_number, so it is not an ML-Agents model, and no agent can use it.")
    return model


def makers(model: Model) -> list[TrainerRelease]:
    return [row for row in catalog.trainers() if model.style in row.model_styles and row.model_version == model.version]


def loaders(model: Model) -> list[PackageRelease]:
    return [row for row in catalog.packages() if refusal(catalogued(row), model) is None]


def refusal(package: Package, model: Model) -> str | None:
    """Why this package does not load the model. Whether its inference engine has every operator is not judged."""
    file = model.path.name
    if objection := next(loadable.objections(package, model), None):
        return objection.message
    if package.declared.tensor_names.value is None and (unknown := _unknown_tensors(package.release, model)):
        return f"Package {package.name} knows no tensor called {', '.join(unknown)}, which {file} uses."
    return None


def _unknown_tensors(release: PackageRelease, model: Model) -> list[str]:
    unknown = [name for name in model.inputs if re.sub(r"\d+$", "", name) in release.unknown_tensors]
    # A model that has the old output beside the new ones serves both.
    if "action" not in model.outputs:
        unknown += [name for name in model.action_outputs if name in release.unknown_tensors]
    return unknown


def _read_onnx(path: Path) -> Model:
    from compat_harness.checks.models import onnx_graph  # It imports numpy.

    return onnx_graph.read(path)
