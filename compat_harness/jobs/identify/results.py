"""A results folder: one run, a checkpoint in it, or a folder of runs."""

from pathlib import Path

from compat_harness.compatibility import fit
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.projects import runs
from compat_harness.projects.runs import Run
from compat_harness.system.text import counted, listed

_LIBRARIES = {"python": "python_version", "torch": "pytorch_version", "tensorflow": "tensorflow_version"}


def recognises(path: Path) -> bool:
    return path.suffix.lower() == ".pt" or bool(_runs_at(path))


def identify(path: Path) -> Identity:
    found = sorted(map(runs.read, _runs_at(path)), key=lambda run: timers.started_at(run.metadata))
    if not found:
        raise SetupError(
            f"{path} is a PyTorch file, which is never opened, since that could run code in it.",
            fix="Give the folder of the run that it came from.",
        )
    identity = Identity("results", notes=list(dict.fromkeys(note for run in found for note in run.notes)))
    identity.details["runs"] = [_as_document(run) for run in found]
    by_writer: dict[str, list[Run]] = {}
    for run in found:
        by_writer.setdefault(_writer(run), []).append(run)
    for writer, group in by_writer.items():
        names = f" wrote {counted(len(group), 'run')}: {listed(run.folder.name for run in group)}"
        identity.say("written by", writer + names if len(found) > 1 else writer)
    latest = found[-1]
    identity.details["trainer"] = latest.trainer
    identity.api = latest.metadata.get(timers.PROTOCOL)
    for label, key in _LIBRARIES.items():
        identity.say(label, latest.metadata.get(key, "").partition(" ")[0])
    identity.say("checkpoints", listed(dict.fromkeys(name for run in found for name in run.behaviors)) or "none")
    _advise(identity, [run for run in found if run.behaviors])
    return identity


def _advise(identity: Identity, resumable: list[Run]) -> None:
    if not resumable:
        identity.next.append("There is no checkpoint to resume. Train again, with --force or another --run-id.")
        return
    latest = resumable[-1]
    if any(run.resumers != latest.resumers for run in resumable):
        identity.notes.append(f"The runs differ, so the trainers named are those for the latest, {latest.folder.name}.")
    if not latest.resumers:
        identity.next.append(
            "Which trainers resume it depends on which wrote it. Try those above on a copy of the folder."
        )
        return
    identity.list_trainers("resumes with", latest.resumers)
    identity.recommend(latest.resumers[0].version)
    if latest.trainer:
        words = ("--python=VERSION", "--check=resume", f"--resume-from={latest.writers[0].version}")
        identity.next.append(f"Test any other trainer: {command(*words)}")


def _runs_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return runs.folders_of([path]) if runs.is_run(path.parent.parent) else []
    if runs.is_run(path):
        return [path]
    # A behaviour's own folder, and then the folders that trainers keep their runs in.
    if inside := runs.folders_of(path.iterdir()):
        return inside
    children = [*path.iterdir(), *path.glob("results/*"), *path.glob("models/*")]
    return sorted(child for child in children if child.is_dir() and runs.is_run(child))


def _writer(run: Run) -> str:
    if run.trainer:
        return f"trainer {run.trainer}"
    versions = fit.trainer_ranges([row.version for row in run.writers])
    return f"one of the trainers {versions}" if versions else "an unknown trainer"


def _as_document(run: Run) -> dict[str, object]:
    return {
        "folder": str(run.folder),
        "trainer": run.trainer,
        "writers": [row.version for row in run.writers],
        "resumers": [row.version for row in run.resumers],
        "behaviors": run.behaviors,
    }
