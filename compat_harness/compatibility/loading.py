"""Whether a package loads a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.compatibility import catalog, operators
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.results import Reason
from compat_harness.system.text import listed

IMPORT_REFUSED = "model-import"
# The fix for a doubt.
TRY_IT = "Select the model in the Editor, whose Inspector shows what the import found."

_ACTION_OUTPUTS = ("action", "continuous_actions", "discrete_actions")
# The model version whose recurrent layers later packages no longer run.
_OLD_MEMORY_LAYOUT = 2


@dataclass(frozen=True)
class ModelTraits:
    """What a package looks at before it takes a model."""

    # Begins a sentence about it.
    name: str
    format: str
    version: int
    has_memory: bool
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    # The ONNX operators that an importer meets in it.
    operators: frozenset[str] = frozenset()


def refusals(package: PackageRelease, model: ModelTraits) -> Iterator[Incompatibility]:
    again = _train_again(package)
    if model.format not in package.model_formats:
        message = f"{model.name} is a .{model.format} file, which package {package.version} cannot import."
        yield _unloadable("model-format", message, again)
    if not loads_version(package.model_versions, model.version):
        loaded = version_range(package.model_versions)
        message = f"{model.name} is a version {model.version} model, and package {package.version} loads {loaded}."
        takers = [row.version for row in catalog.packages() if loads_version(row.model_versions, model.version)]
        yield _unloadable("model-version", message, f"{again} Or move to package {takers[0]}." if takers else again)
    if model.version == _OLD_MEMORY_LAYOUT and model.has_memory and not package.loads_version_2_memory:
        first = next(row.version for row in catalog.trainers() if row.model_version > _OLD_MEMORY_LAYOUT)
        message = f"{model.name} is a version 2 model, which package {package.version} refuses if it has memory."
        fix = f"Train with trainer {first} or later, or without `memory`."
        yield _unloadable("model-memory", message, fix, Feature.MEMORY)
    if unknown := _unknown_tensors(model, package.tensor_names):
        message = f"{model.name} uses {', '.join(unknown)}, and package {package.version} knows no such tensor."
        yield _unloadable("tensor-unknown", message, again)
    if refusal := import_refusal(package, model):
        yield refusal


def import_refusal(package: PackageRelease, model: ModelTraits) -> Incompatibility | None:
    """What the inference library refuses, before the package's own check sees the model."""
    if model.format != "onnx" or not package.inference_version_known:
        return None
    library, fix = f"Package {package.version} runs on {operators.library_of(package)}", _train_again(package)
    if not operators.keeps_constants(package):
        return _unloadable(IMPORT_REFUSED, f"{library}, which drops the version_number of an .onnx model.", fix)
    lacking = operators_in(package, model, taken=False)
    if not lacking or not operators.refuses_others(package):
        return None
    if first := operators.first_package_with(*model.operators, after=package):
        fix += f" The first later package whose library has its operators is {first.version}."
    return _unloadable(
        IMPORT_REFUSED, f"{model.name} uses {listed(lacking)}. {library}, which cannot import that.", fix
    )


def doubt(package: PackageRelease, model: ModelTraits) -> str | None:
    """Why a model that is not refused may still not work."""
    library = operators.library_of(package)
    if model.format == "onnx" and not operators.keeps_constants(package):
        return f"It is not known whether {library} keeps the version_number of an .onnx model."
    if left_out := operators_in(package, model, taken=False):
        return f"{model.name} uses {listed(left_out)}, which {library} skips with a warning. Its actions may be wrong."
    if unknown := operators_in(package, model, taken=None):
        return f"{model.name} uses {listed(unknown)}, and it is not known whether {library} imports that."
    return None


def loads_version(loaded: tuple[int, int], version: int) -> bool:
    return loaded[0] <= version <= loaded[1]


def version_range(loaded: tuple[int, int]) -> str:
    low, high = loaded
    return f"version {low} only" if low == high else f"versions {low} to {high}"


def _train_again(package: PackageRelease) -> str:
    return f"Train it again with trainer {package.trainer}, which shipped with this package."


def operators_in(package: PackageRelease, model: ModelTraits, *, taken: bool | None) -> list[str]:
    """The model's operators that the package's library takes, lacks, or with None is not known to take."""
    return sorted(name for name in model.operators if operators.takes(package, name) is taken)


def _unloadable(name: str, message: str, fix: str, feature: Feature | None = None) -> Incompatibility:
    return Incompatibility(name, "load", Reason.MODEL_UNLOADABLE, message, fix, feature)


def _unknown_tensors(model: ModelTraits, known: frozenset[str]) -> list[str]:
    """C# must fill every input. It may ignore outputs, as long as it knows one that holds actions."""
    unknown = [name for name in model.inputs if name not in known and re.sub(r"\d+$", "", name) not in known]
    actions = [name for name in model.outputs if name in _ACTION_OUTPUTS]
    if known.isdisjoint(actions):
        unknown += actions
    if "version_number" not in known:
        unknown.append("version_number")
    return unknown
