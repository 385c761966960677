"""A Python environment. Nothing is run but its own Python."""

import re
from dataclasses import asdict
from pathlib import Path

from compat_harness.compatibility import catalog, fit
from compat_harness.compatibility.features import EVERY_KIND
from compat_harness.compatibility.versions import numbers
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.errors import SetupError
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from compat_harness.trainers import existing, inspection, installed


def recognises(path: Path) -> bool:
    """A folder needs an environment's marker files, since any folder may hold a script called `python`."""
    python = existing.find_python(path)
    return python is not None and (python == path or _prefix_of(python) is not None)


def identify(path: Path) -> Identity:
    found = inspection.inspect(path)
    identity = _described(found, found.starts)
    if found.problem:
        identity.fail(SetupError(found.problem.why, fix=found.problem.fix))
        identity.next.append(found.problem.fix)
    else:
        identity.next.append(f"Test it with your package: {command(f'--python={path}', '--csharp=PROJECT')}")
    return identity


def from_files(path: Path) -> Identity:
    """Runs nothing."""
    python = existing.find_python(path) or path
    prefix = _prefix_of(python)
    identity = _described(_read(python, prefix) if prefix else inspection.Inspection(python), None)
    identity.notes.append("Its Python was not run. All this is from its files, which do not show whether it starts.")
    if not identity.trainers:
        identity.fail(
            SetupError(f"The files of {path} show no trainer.", fix="Leave out --no-launch to ask its Python.")
        )
    identity.next.append(f"See whether it starts: {command('identify', path)}")
    return identity


def _prefix_of(python: Path) -> Path | None:
    for folder in python.parents[:2]:
        if (folder / "pyvenv.cfg").is_file() or (folder / "conda-meta").is_dir() or installed.site_packages(folder):
            return folder
    return None


def _read(python: Path, prefix: Path) -> inspection.Inspection:
    versions = installed.versions(prefix)
    # A virtualenv records its Python's version in a file, and conda in a file's name.
    records = [FolderTree(prefix, "").text("pyvenv.cfg") or "", *(file.name for file in prefix.glob("conda-meta/*"))]
    version = re.search(r"^(?:version(?:_info)? *= *|python-)(\d+\.\d+(?:\.\d+)?)", "\n".join(records), re.M)
    apis = [FolderTree(site / "mlagents_envs", "", places.ENVS_ROOTS[0]) for site in installed.site_packages(prefix)]
    return inspection.Inspection(
        python,
        python_version=version[1] if version else None,
        trainer=versions.get("mlagents") or versions.get("mlagents-envs"),
        protocol=TrainerDeclarations(apis[0]).protocol.read if apis else None,
        installed=installed.reported(versions),
    )


def _described(found: inspection.Inspection, starts: bool | None) -> Identity:
    identity = Identity("environment", api=found.protocol)
    identity.details = {
        "python": found.python_version,
        "trainer": found.trainer,
        "installed": found.installed,
        "starts": starts,
        "diagnosis": asdict(found.problem) if found.problem else None,
    }
    identity.say("python", found.python_version)
    identity.say("trainer", found.trainer)
    identity.say("protocol", found.protocol)
    identity.say("installed", ", ".join(f"{name} {version}" for name, version in found.installed.items()))
    identity.say("starts", {True: "yes", False: "no", None: "not tried"}[starts])
    if found.trainer:
        identity.trainers = [found.trainer]
        _list_packages(identity, found.trainer)
    return identity


def _list_packages(identity: Identity, version: str) -> None:
    trainer = catalog.trainer_at_or_before(numbers(version) or (0, 0, 0))
    if trainer is None:
        identity.notes.append(f"Trainer {version} is older than any in the catalogue.")
        return
    if trainer.version != version:
        identity.notes.append(
            f"Trainer {version} is not in the catalogue, so it is taken to behave like {trainer.version}."
        )
    fitting = fit.packages_for(trainer, EVERY_KIND)
    identity.list_packages("packages", fitting.rows)
    identity.say("shipped with", f"package {catalog.partner_of_trainer(trainer).version}")
    identity.notes += fitting.notes
