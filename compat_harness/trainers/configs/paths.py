"""The files that a config names. A trainer looks for them from the current folder, and ours runs in another."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from compat_harness.trainers.configs import keys
from compat_harness.trainers.configs.file import TrainerConfig
from compat_harness.trainers.configs.keys import KeyPath, Section

DEMO = "demo_path"
INIT_PATH = "init_path"
INITIALIZE_FROM = ("checkpoint_settings", "initialize_from")
_RESULTS = "results"


@dataclass(frozen=True)
class NamedFile:
    section: str | None
    key: KeyPath
    written: str
    # Absolute.
    path: Path

    @property
    def is_demo(self) -> bool:
        return self.key[-1] == DEMO


def earlier_run(config: TrainerConfig) -> NamedFile | None:
    """The folder of the run that `initialize_from` names."""
    run_id = keys.get(config.others, INITIALIZE_FROM)
    if run_id is None:
        return None
    results = keys.get(config.others, ("checkpoint_settings", "results_dir")) or _RESULTS
    return NamedFile(None, INITIALIZE_FROM, str(run_id), Path(str(results), str(run_id)).absolute())


def in_section(config: TrainerConfig, name: str, section: Section) -> list[NamedFile]:
    """Its demos and its checkpoint, but for a bare file name, which the trainer looks for in the earlier run."""
    found = []
    for key, value in keys.leaves(section):
        if value is None or key[-1] not in (DEMO, INIT_PATH):
            continue
        is_bare_checkpoint = key[-1] == INIT_PATH and PurePath(str(value)).name == str(value)
        if not (is_bare_checkpoint and earlier_run(config)):
            found.append(NamedFile(name, key, str(value), Path(str(value)).absolute()))
    return found


def named_files(config: TrainerConfig) -> list[NamedFile]:
    found = [file for name, section in config.every_section().items() for file in in_section(config, name, section)]
    return [*found, *filter(None, [earlier_run(config)])]


def stand_ins(config: TrainerConfig) -> dict[str, dict[str, str]]:
    """For each key that names a file, the absolute path for each value as written."""
    found: dict[str, dict[str, str]] = {}
    for file in named_files(config):
        found.setdefault(file.key[-1], {})[file.written] = str(file.path)
    return found
