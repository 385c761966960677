"""Which trainers could have exported a model, and which packages load it."""

from compat_harness.compatibility import catalog, loading
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease


def makers(style: str, version: int) -> list[TrainerRelease]:
    """`style` is one of the catalogue's `model_styles`."""
    return [row for row in catalog.trainers() if style in row.model_styles and row.model_version == version]


def loaders(model: loading.ModelTraits) -> list[PackageRelease]:
    return [row for row in _not_refusing(model) if not loading.doubt(row, model)]


def doubts(model: loading.ModelTraits) -> dict[PackageRelease, str]:
    """The packages that may load it, each with what is not known."""
    return {row: why for row in _not_refusing(model) if (why := loading.doubt(row, model))}


def _not_refusing(model: loading.ModelTraits) -> list[PackageRelease]:
    return [row for row in catalog.packages() if not any(loading.refusals(row, model))]
