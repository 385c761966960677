"""A Python environment. Only its own Python is run."""

from dataclasses import asdict
from pathlib import Path

from compat_harness.compatibility import catalog, fit
from compat_harness.compatibility.features import EVERY_KIND
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import SetupError
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.trainers import inspection


def recognises(path: Path) -> bool:
    return inspection.is_environment(path)


def identify(path: Path) -> Identity:
    found = inspection.inspect(path)
    identity = Identity("environment", api=found.protocol)
    identity.details = {
        "python": found.python_version,
        "trainer": found.trainer,
        "installed": found.installed,
        "starts": found.starts,
        "diagnosis": asdict(found.problem) if found.problem else None,
    }
    identity.say("python", found.python_version)
    identity.say("trainer", found.trainer)
    identity.say("protocol", found.protocol)
    identity.say("installed", ", ".join(f"{name} {version}" for name, version in found.installed.items()))
    identity.say("starts", "yes" if found.starts else "no")
    if found.trainer:
        identity.trainers = [found.trainer]
        _list_packages(identity, found.trainer)
    if found.problem:
        identity.fail(SetupError(found.problem.why, fix=found.problem.fix))
        identity.next.append(found.problem.fix)
    else:
        identity.next.append(f"Test it with your package: {command(f'--python={path}', '--csharp=PROJECT')}")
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
