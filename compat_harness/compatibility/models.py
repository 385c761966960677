"""Which trainers could have exported a model, and which packages load and run it."""

from collections.abc import Sequence
from typing import NamedTuple

from compat_harness.compatibility import catalog, loading, rule
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import Usage
from compat_harness.compatibility.incompatibility import Incompatibility


class InferenceFault(NamedTuple):
    problem: Incompatibility
    # False if only some of the trainers that could have made the model meet it.
    is_certain: bool


def makers(style: str, version: int) -> list[TrainerRelease]:
    """`style` is one of the catalogue's `model_styles`."""
    return [row for row in catalog.trainers() if style in row.model_styles and row.model_version == version]


def loaders(model: loading.ModelTraits) -> list[PackageRelease]:
    return [row for row in _not_refusing(model) if not loading.doubt(row, model)]


def doubts(model: loading.ModelTraits) -> dict[PackageRelease, str]:
    """The packages that may load it, each with what is not known."""
    return {row: why for row in _not_refusing(model) if (why := loading.doubt(row, model))}


def inference_fault(package: PackageRelease, made_by: Sequence[TrainerRelease], usage: Usage) -> InferenceFault | None:
    by_maker = [[each for each in rule.in_inference(row, package) if usage.includes(each.feature)] for row in made_by]
    latest = next(filter(None, reversed(by_maker)), None)
    return InferenceFault(latest[0], all(by_maker)) if latest else None


def _not_refusing(model: loading.ModelTraits) -> list[PackageRelease]:
    return [row for row in catalog.packages() if not any(loading.refusals(row, model))]
