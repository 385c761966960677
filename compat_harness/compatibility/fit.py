"""Which trainers fit a package, by the catalogue alone. A run is what proves it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.versions import accepts, precedence


@dataclass(frozen=True)
class Fit:
    trainers: list[TrainerRelease]
    recommended: TrainerRelease | None
    # Why other trainers that speak its protocol are left out, and what is wrong with some that are not.
    notes: list[str]


def trainers_for(package: PackageRelease, *, has_images: bool | None) -> Fit:
    """`has_images` is None where it is not known whether any agent observes an image."""
    fitting, notes = [], []
    left_out: dict[str, list[TrainerRelease]] = {}
    for trainer in catalog.trainers():
        if not accepts(trainer.protocol, package.protocol):
            continue
        if why := objection(trainer, package, has_images=bool(has_images)):
            left_out.setdefault(why, []).append(trainer)
        else:
            fitting.append(trainer)
    notes += [f"With trainers {_span(trainers)}, {why}." for why, trainers in left_out.items()]
    misreading = [trainer for trainer in fitting if trainer.channels_first != package.channels_first]
    if has_images is None and misreading:
        notes.append(
            f"Trainers {_span(misreading)} fit only if no agent observes an image: they order its axes differently."
        )
    if too_new := [trainer for trainer in fitting if not loads_models_of(package, trainer)]:
        notes.append(f"Trainers {_span(too_new)} can train with it, and write models that its C# cannot load.")
    partner = catalog.partner_of_package(package)
    return Fit(fitting, partner if partner in fitting else next(reversed(fitting), None), notes)


def objection(trainer: TrainerRelease, package: PackageRelease, *, has_images: bool) -> str | None:
    """What goes wrong with this pair, as the end of a sentence."""
    if not accepts(trainer.protocol, package.protocol):
        return f"the handshake fails, since the protocols are {trainer.protocol} and {package.protocol}"
    if catalog.refuses(package, trainer.version):
        return "the package refuses the connection"
    if catalog.partner_of_package(package).hybrid_actions and not trainer.hybrid_actions:
        return "training runs, and the package ignores every action"
    if has_images and trainer.channels_first != package.channels_first:
        return "the two halves order an image's axes differently"
    return None


def loads_models_of(package: PackageRelease, trainer: TrainerRelease) -> bool:
    low, high = package.model_versions
    return low <= trainer.model_version <= high


def trainers_that_resume(writer: TrainerRelease) -> list[TrainerRelease]:
    from_writer = catalog.trainers()[catalog.trainers().index(writer) :]
    return [trainer for trainer in from_writer if trainer.resumes_from == writer.resumes_from]


def trainer_ranges(versions: Collection[str]) -> str:
    return _ranges(versions, [row.version for row in catalog.trainers()])


def package_ranges(versions: Collection[str]) -> str:
    return _ranges(versions, [row.version for row in catalog.packages()])


def _span(trainers: Sequence[TrainerRelease]) -> str:
    return trainer_ranges([trainer.version for trainer in trainers])


def _ranges(versions: Collection[str], known: Sequence[str]) -> str:
    """As in `0.16.0 to 0.19.0, 0.21.0`. A range holds every catalogued version between its ends."""
    runs: list[list[str]] = [[]]
    for version in sorted({*known, *versions}, key=precedence):
        if version in versions:
            runs[-1].append(version)
        else:
            runs.append([])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs if run)
