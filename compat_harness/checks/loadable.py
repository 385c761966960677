"""Whether a package loads a model, by what the package declares."""

import re
from collections.abc import Iterator

from compat_harness.checks.check import Outcome, Setup
from compat_harness.checks.models import Model
from compat_harness.compatibility import catalog
from compat_harness.declarations.fact import substitutions
from compat_harness.players.package import Package, catalogued
from compat_harness.results import Judgement, Reason, failed

_ACTION_OUTPUTS = ("action", "continuous_actions", "discrete_actions")
# The model version whose recurrent layers later packages no longer run.
_OLD_MEMORY_LAYOUT = 2


def refusal(package: Package | None, trained: Outcome) -> Judgement | None:
    """With no package, the release that the player announced stands in, if the catalogue knows it."""
    if package is None:
        hello = trained.wire.hello
        release = catalog.package_with_version(hello.package or "") if hello else None
        if release is None:
            return None
        package = catalogued(release, release.version)
    return next((objection for model in trained.models.values() for objection in objections(package, model)), None)


def with_warning(setup: Setup, trained: Outcome) -> Outcome:
    """Notes on a passing `train` that this package cannot load the model."""
    found = refusal(setup.package, trained) if trained.passed else None
    if found is None:
        return trained
    return trained.noting(f"It trains, but this package cannot load the model. {found.message} See --check=load.")


def what_was_compared(package: Package) -> str:
    names = ", and knows its tensor names" if package.declared.tensor_names.value else ""
    return f"The package declares that it loads the model's format and version{names}."


def what_was_unread(package: Package) -> list[str]:
    declared = package.declared
    notes = substitutions(declared.model_formats, declared.model_versions, declared.loads_version_2_memory)
    if package.tree and declared.tensor_names.value is None:
        notes.append(f"The package's tensor names were not compared. {declared.tensor_names.why}")
    return notes


def objections(package: Package, model: Model) -> Iterator[Judgement]:
    declared, file = package.declared, model.path.name
    if model.format not in declared.model_formats.required():
        yield _unloadable(
            f"{file} is a .{model.format} file, which package {package.name} cannot import.",
            fix=f"Train it again with trainer {package.release.trainer}, which that package shipped with.",
        )
    low, high = declared.model_versions.required()
    if not low <= model.version <= high:
        loaded = f"version {low}" if low == high else f"versions {low} to {high}"
        yield _unloadable(
            f"{file} is a version {model.version} model, and C# {package.name} loads only model {loaded}."
        )
    has_memory = any(model.constants.get("memory_size", ()))
    if model.version == _OLD_MEMORY_LAYOUT and has_memory and not declared.loads_version_2_memory.required():
        first = next(row.version for row in catalog.trainers() if row.model_version > _OLD_MEMORY_LAYOUT)
        yield _unloadable(
            f"{file} is a version {model.version} model with memory, which C# {package.name} refuses.",
            fix=f"Train it again with trainer {first} or later, or without `memory`.",
        )
    known = declared.tensor_names.value
    if known and (unknown := _unknown_tensors(model, known)):
        yield _unloadable(f"C# {package.name} knows no tensor called {', '.join(unknown)}, which {file} uses.")


def _unloadable(message: str, fix: str | None = None) -> Judgement:
    return failed(Reason.MODEL_UNLOADABLE, message, None, fix=fix)


def _unknown_tensors(model: Model, known: frozenset[str]) -> list[str]:
    """C# must fill every input. It may ignore outputs, as long as it knows one that holds actions."""
    unknown = [name for name in model.inputs if name not in known and re.sub(r"\d+$", "", name) not in known]
    actions = [name for name in model.outputs if name in _ACTION_OUTPUTS]
    if known.isdisjoint(actions):
        unknown += actions
    if "version_number" not in known:
        unknown.append("version_number")
    return unknown
