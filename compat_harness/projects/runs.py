"""The folder of one training run. Checkpoints are known by their names, and never opened: a pickle can run code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from compat_harness.compatibility import catalog, fit, models
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.models import exported

_RECORDS = ("run_logs/training_status.json", "run_logs/timers.json")
_CHECKPOINTS = {
    "torch": re.compile(r"(checkpoint|.+-\d+)\.pt", re.I),
    "tensorflow": re.compile(r".+-\d+\.(ckpt|cptk)\.(index|meta|data-[-\w]+)", re.I),
}


@dataclass(frozen=True)
class Run:
    folder: Path
    # The behaviours that have a checkpoint, and the framework that wrote the checkpoints.
    behaviors: list[str]
    framework: str | None
    # The trainer version that the run recorded. If None, `writers` is deduced from the run's files.
    trainer: str | None
    writers: list[TrainerRelease]
    metadata: dict[str, str]
    notes: list[str]

    @property
    def resumers(self) -> list[TrainerRelease]:
        """The trainers that can resume it, whichever of `writers` wrote it."""
        if self.framework is None or not self.writers:
            return []
        each = [fit.trainers_that_resume(writer) for writer in self.writers]
        return [row for row in each[0] if self.framework in row.frameworks and all(row in other for other in each)]


def framework_of(file: Path) -> str | None:
    """None for a file that is no checkpoint."""
    return next((name for name, pattern in _CHECKPOINTS.items() if pattern.fullmatch(file.name)), None)


def is_run(folder: Path) -> bool:
    has_records = any((folder / name).is_file() for name in _RECORDS)
    return has_records or any(framework_of(file) for file in folder.glob("*/*"))


def is_a_record(config: Path) -> bool:
    """A run's checkpoints are often left out of a repository."""
    return config.name == "configuration.yaml" and (config.parent.parent.name == "results" or is_run(config.parent))


def folders_of(files: Iterable[Path]) -> list[Path]:
    """The runs that these files are checkpoints of."""
    return list(dict.fromkeys(file.parent.parent for file in files if framework_of(file)))


def read(folder: Path) -> Run:
    checkpoints = {file: framework for file in sorted(folder.glob("*/*")) if (framework := framework_of(file))}
    framework = next(iter(checkpoints.values()), None)
    notes: list[str] = []
    metadata = _metadata(folder, notes)
    version = metadata.get(timers.TRAINER)
    nearest = catalog.trainer_at_or_before(numbers(version or "") or (0, 0, 0))
    if nearest and nearest.version != version:
        notes.append(f"Trainer {version} is not in the catalogue, so it is taken to behave like {nearest.version}.")
    writers = [nearest] if nearest else _narrowed(folder, framework, notes)
    behaviors = list(dict.fromkeys(file.parent.name for file in checkpoints))
    return Run(folder, behaviors, framework, version, writers, metadata, notes)


def _metadata(folder: Path, notes: list[str]) -> dict[str, str]:
    # Through 0.16 a run is in `models`, and its timers are in `summaries`.
    early = folder.parent.parent / "summaries" / f"{folder.name}_timers.json"
    found: dict[str, str] = {}
    for path in filter(Path.is_file, [early, *(folder / name for name in _RECORDS)]):
        try:
            found |= timers.metadata(path)
        except SetupError as error:
            notes.append(error.message)
    return found


def _narrowed(folder: Path, framework: str | None, notes: list[str]) -> list[TrainerRelease]:
    writers = [row for row in catalog.trainers() if framework in (None, *row.frameworks)]
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in exported.SUFFIXES:
            try:
                model = exported.read(path)
            except SetupError as error:
                notes.append(error.message)
                continue
            return [row for row in writers if row in models.makers(model.style, model.version)]
    return writers if framework else []
