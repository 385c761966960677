"""The python-api surface: the public names and signatures of `mlagents_envs` and the gym wrapper."""

import re
from collections.abc import Iterator

from compat_harness.diff.both import read_both, unchanged, worth_parsing
from compat_harness.diff.finding import Finding
from compat_harness.diff.revision import Revision
from compat_harness.source import places

_ROOTS = (*places.ENVS_ROOTS, f"{places.GYM_DISTRIBUTION}/gym_unity")
_DEFINES = re.compile(r"^(?:class |def )?(\w+)\s*[(:=]", re.M)


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    if old.tree.paths(*places.ENVS_ROOTS) and unchanged(old, new, *_ROOTS):
        return
    present = yield from read_both(
        old, new, "python-api", "the API of mlagents_envs", lambda tree: tree.require(*places.ENVS_ROOTS)
    )
    if not present:
        return
    files = {*old.tree.python_files(*_ROOTS), *new.tree.python_files(*_ROOTS)}
    # The generated modules are the wire surface's.
    written = sorted(path for path in files if "/communicator_objects/" not in path)
    if paths := worth_parsing(old.tree, new.tree, written, _relatives, _DEFINES):
        # Importing griffe takes longer than most comparisons.
        from compat_harness.diff import python_changes, python_modules

        yield from python_changes.compare(*(python_modules.load(r.tree, paths) for r in (old, new)))


def _relatives(code: str) -> set[str]:
    """The names of base classes. A module that defines nothing is there to pass on what it imports."""
    if not re.search(r"^(class|def) ", code, re.M):
        return set(re.findall(r"\w+", code))
    return set(re.findall(r"\w+", " ".join(re.findall(r"^\s*class \w+\(([^)]*)\)", code, re.M))))
