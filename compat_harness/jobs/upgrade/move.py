"""The two packages of an upgrade, and the trainers that go with the new one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from compat_harness.compatibility import catalog, fit
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.diff.finding import UNREAD, Finding, ProjectSurface, Surface
from compat_harness.errors import HarnessError
from compat_harness.jobs.readers.projects import Contents
from compat_harness.players.package import Package


@dataclass(frozen=True)
class Move:
    contents: Contents
    # None if the project does not show which it has.
    old: Package | None
    new: Package

    @cached_property
    def trainer(self) -> TrainerRelease | None:
        """None if no published trainer speaks the new package's protocol."""
        return fit.trainers_for(self.new.as_declared, has_images=True).recommended

    def fits(self, trainer: TrainerRelease) -> bool:
        """Whether it trains any agent of the new package, and makes models that the package loads."""
        release = self.new.as_declared
        return fit.objection(trainer, release, has_images=True) is None and fit.loads_models_of(release, trainer)

    def trainers_where(self, condition: Callable[[TrainerRelease], bool]) -> str:
        """Those that fit the new package and meet the condition, as ranges. Empty if there are none."""
        return fit.trainer_ranges([row.version for row in catalog.trainers() if self.fits(row) and condition(row)])

    def unread(self, surface: Surface | ProjectSurface, where: str, error: HarnessError) -> Finding:
        # The place is given once, beside the message.
        why = error.message.replace(str(self.contents.root / where), "It")
        return Finding("warning", surface, UNREAD, f"This file was unread. {why}", where, fix=error.fix)


def version_of(package: Package) -> str:
    return package.uncatalogued_version or package.declared.manifest_version.value or package.release.version
