"""The python-api surface: the public names and signatures of `mlagents_envs` and the gym wrapper."""

from collections.abc import Iterator

from compat_harness.contract import places
from compat_harness.contract.compare.both import read_both
from compat_harness.contract.compare.finding import Finding
from compat_harness.contract.compare.revision import Revision

ROOTS = (*places.ENVS_ROOTS, f"{places.GYM_DISTRIBUTION}/gym_unity")


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    present = yield from read_both(
        old, new, "python-api", "the API of mlagents_envs", lambda tree: tree.require(*places.ENVS_ROOTS)
    )
    files = [
        [p for p in r.tree.python_files(*ROOTS) if "/communicator_objects/" not in p] for r in (old, new)
    ]
    if present and old.tree.digest(*files[0]) != new.tree.digest(*files[1]):
        # Importing griffe takes longer than most comparisons.
        from compat_harness.contract.compare import python_changes, python_modules

        yield from python_changes.compare(*python_modules.load(old.tree, files[0], new.tree, files[1]))
