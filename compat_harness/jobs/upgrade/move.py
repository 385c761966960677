"""The two packages of an upgrade, and the trainers that go with the new one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from compat_harness.compatibility import catalog, csharp_names, faults, fit, rule
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.machines import Machine
from compat_harness.diff.finding import UNREAD, Finding, ProjectSurface, Surface
from compat_harness.errors import HarnessError
from compat_harness.jobs.upgrade.patch import Edit, Patch
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import COPIED_SDK
from compat_harness.projects.project import Project
from compat_harness.projects.recommendation import Recommendation, recommend
from compat_harness.projects.training import Training


@dataclass(frozen=True)
class Move:
    project: Project
    # None if it is not known which package the project has.
    old: Package | None
    new: Package
    # None unless the user asked for one.
    patch: Patch | None = None

    def mend(self, where: str, edits: Iterable[Edit]) -> bool:
        """Whether these edits, which are all that the file gets, are now in the patch."""
        return self.patch is not None and not where.startswith(self.sdk_folders) and self.patch.add(where, edits)

    @property
    def is_under_way(self) -> bool:
        """The project names the new package already, so a change that leaves no sign may have been made."""
        stated = self.project.held_package.version
        return self.old is not None and self.old.own_version != stated == self.new.own_version

    @cached_property
    def has_an_sdk(self) -> bool:
        """Whether one lies in the project, even if the manifest names a package too."""
        return (self.project.root / COPIED_SDK / "Scripts/Academy.cs").is_file()

    @cached_property
    def sdk_folders(self) -> tuple[str, ...]:
        """Unity's own code and examples, which go when a bundled SDK does."""
        code = (f"{COPIED_SDK}/{name}/" for name in ("Scripts", "Editor", "Plugins"))
        return (*code, *self.example_folders) if self.has_an_sdk else ()

    @cached_property
    def example_folders(self) -> tuple[str, ...]:
        names = csharp_names.sdk_examples() if self.has_an_sdk else []
        return tuple(f"{COPIED_SDK}/{folder}{name}/" for name in names for folder in ("", "Examples/"))

    @cached_property
    def training(self) -> Training:
        return Training(self.project)

    @cached_property
    def machine(self) -> Machine:
        return Machine.current()

    @cached_property
    def recommended(self) -> Recommendation | None:
        """None if no published trainer speaks the new package's protocol."""
        return recommend(self.training, self.new.as_declared, self.machine)

    @property
    def trainer(self) -> TrainerRelease | None:
        return self.recommended.trainer if self.recommended else None

    def problems_with(self, trainer: TrainerRelease) -> list[Incompatibility]:
        """What goes wrong, or may, for this project's agents. The new package's own faults are left out."""
        release, usage = self.new.as_declared, self.project.usage
        found = [*rule.certain(trainer, release, usage), *rule.possible(trainer, release, usage)]
        return [problem for problem in found if problem not in faults.of_package(release.version)]

    def trainers_where(self, condition: Callable[[TrainerRelease], bool]) -> str:
        """Those that fit the new package and meet the condition, as ranges. Empty if there are none."""
        return fit.trainer_ranges(
            [row.version for row in catalog.trainers() if not self.problems_with(row) and condition(row)]
        )

    def unread(self, surface: Surface | ProjectSurface, where: str, error: HarnessError) -> Finding:
        # The place is given once, beside the message.
        why = error.message.replace(str(self.project.files.file(where)), "It")
        return Finding("warning", surface, UNREAD, f"This was unread. {why}", where, fix=error.fix)
