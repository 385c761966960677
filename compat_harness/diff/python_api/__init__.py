"""The python-api surface: `mlagents_envs`, the gym wrapper, and what plugins import from the trainer."""

import re
from collections.abc import Iterator

from compat_harness.diff.changed_files import with_relatives
from compat_harness.diff.finding import Finding
from compat_harness.diff.revision import Revision
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

_GYM_ROOT = f"{places.GYM_DISTRIBUTION}/gym_unity"
_TRAINER_ROOT = f"{places.TRAINER_DISTRIBUTION}/mlagents"
# By the file that offers a kind of plugin: the modules and packages that the example plugins of that kind import.
_PLUGIN_MODULES = {
    "plugins/stats_writer.py": "plugins trainers/stats trainers/settings",
    "plugins/trainer_type.py": (
        "torch_utils trainers/behavior_id_utils trainers/buffer trainers/exception trainers/trajectory "
        "trainers/optimizer trainers/policy trainers/trainer trainers/torch trainers/torch_entities"
    ),
}
_DEFINES = re.compile(r"^(?:class |def )?(\w+)\s*[(:=]", re.M)


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    for revision in (old, new):
        revision.read("python-api", "the API of mlagents_envs", lambda each: each.python.require(*places.ENVS_ROOTS))
    before, after = old.python, new.python
    roots = (*places.ENVS_ROOTS, _GYM_ROOT, *_imported_by_plugins(before, after))
    # The generated modules are the wire surface's.
    listed = {*before.python_files(*roots), *after.python_files(*roots)}
    written = sorted(path for path in listed if "/communicator_objects/" not in path)
    changed = [path for path in written if not before.same(after, path)]
    if not changed:
        return
    # Importing griffe takes longer than most comparisons.
    from compat_harness.diff.python_api import changes, modules

    others = [path for path in written if path not in changed]
    wanted = with_relatives(before, after, changed, others, _relatives, _DEFINES)
    # A base class may be imported through its package.
    wanted += [path for path in others if path.endswith("/__init__.py")]
    yield from changes.compare(modules.load(before, written, wanted), modules.load(after, written, wanted))


def _imported_by_plugins(old: SourceFiles, new: SourceFiles) -> Iterator[str]:
    for offer, modules in _PLUGIN_MODULES.items():
        if old.paths(f"{_TRAINER_ROOT}/{offer}") or new.paths(f"{_TRAINER_ROOT}/{offer}"):
            for module in modules.split():
                yield f"{_TRAINER_ROOT}/{module}"
                yield f"{_TRAINER_ROOT}/{module}.py"


def _relatives(code: str) -> set[str]:
    """The names of base classes. A module that defines nothing is there to pass on what it imports."""
    if not re.search(r"^(class|def) ", code, re.M):
        return set(re.findall(r"\w+", code))
    bases = re.findall(r"^\s*class \w+\(([^)]*)\)", code, re.M)
    return set(re.findall(r"\w+", " ".join(bases)))
