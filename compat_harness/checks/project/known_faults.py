"""Whether an agent has a component whose settings bring out a known fault of its package."""

from compat_harness.checks.project.review import Review
from compat_harness.compatibility import faults
from compat_harness.packages.package import Package
from compat_harness.projects import known_faults
from compat_harness.projects.training import Training


def review(training: Training, package: Package, found: Review) -> None:
    for fault in faults.findable(package.release.version):
        for met in known_faults.brought_out(training, fault):
            found.add("scene", fault.name, fault.message, met.where, fault.fix, breaks=met.is_certain)
