"""Whether a package loads a model. The operators that the model uses are not judged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.results import Reason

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


def refusals(package: PackageRelease, model: ModelTraits) -> Iterator[Incompatibility]:
    again = f"Train it again with trainer {package.trainer}, which shipped with this package."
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


def loads_version(loaded: tuple[int, int], version: int) -> bool:
    return loaded[0] <= version <= loaded[1]


def version_range(loaded: tuple[int, int]) -> str:
    low, high = loaded
    return f"version {low} only" if low == high else f"versions {low} to {high}"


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
