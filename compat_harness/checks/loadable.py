"""Whether a package loads a model, by what the package declares."""

import re
from collections.abc import Iterator

from compat_harness.checks.check import Outcome, Setup
from compat_harness.checks.models import Model
from compat_harness.players.package import Package
from compat_harness.releases import catalog
from compat_harness.results import Judgement, Reason, failed

_ACTION_OUTPUTS = ("action", "continuous_actions", "discrete_actions")


def refusal(package: Package | None, trained: Outcome) -> Judgement | None:
    """With no package, the release that the player announced stands in, if the catalogue knows it."""
    if package is None:
        hello = trained.wire.hello
        release = catalog.package_with_version(hello.package or "") if hello else None
        if release is None:
            return None
        package = Package(release.version, release, True, release.protocol, release.version)
    objections = (text for model in trained.models.values() for text in _objections(package, model))
    message = next(objections, None)
    return failed(Reason.MODEL_UNLOADABLE, message, None) if message else None


def with_warning(setup: Setup, trained: Outcome) -> Outcome:
    """Notes on a passing `train` that this package cannot load the model."""
    found = refusal(setup.package, trained) if trained.passed else None
    if found is None:
        return trained
    return trained.noting(f"It trains, but this package cannot load the model. {found.message} See --check=load.")


def what_was_compared(package: Package) -> str:
    names = " and tensor names" if package.source and package.source.tensor_names() else ""
    return f"The package declares that it loads the model's version{names}."


def _objections(package: Package, model: Model) -> Iterator[str]:
    low, high = package.model_versions
    if not low <= model.version <= high:
        loaded = f"version {low}" if low == high else f"versions {low} to {high}"
        yield f"{model.path.name} is a version {model.version} model, and C# {package.name} loads only model {loaded}."
    known = package.source.tensor_names() if package.source else None
    if known and (unknown := _unknown_tensors(model, known)):
        yield f"C# {package.name} knows no tensor called {', '.join(unknown)}, which {model.path.name} uses."


def _unknown_tensors(model: Model, known: frozenset[str]) -> list[str]:
    """C# must fill every input. It may ignore outputs, as long as it knows one that holds actions."""
    unknown = [name for name in model.inputs if name not in known and re.sub(r"\d+$", "", name) not in known]
    actions = [name for name in model.outputs if name in _ACTION_OUTPUTS]
    if known.isdisjoint(actions):
        unknown += actions
    if "version_number" not in known:
        unknown.append("version_number")
    return unknown
