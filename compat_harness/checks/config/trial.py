"""Gives a config to the trainer's own code, which reads it and builds its networks, and trains nothing."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.session import imports, programs
from compat_harness.session.setup import Setup
from compat_harness.trainers.configs import TrainerConfig, paths

_SCRIPT = Path(__file__).with_name("launched") / "try_config.py"
# These replace the file's own values, which would make the trainer write into the user's folders.
_OWN_FOLDERS = {
    "results_dir": "results",
    "run_id": "config",
    "resume": False,
    "load_model": False,
    "model_path": "models/config",
    "summary_path": "config",
}


@dataclass(frozen=True)
class TrainerException:
    """The exception with which the trainer stopped."""

    name: str
    message: str
    # On the stack, outermost first.
    functions: tuple[str, ...]
    # The keys that it was reading, outermost first, where it shows them.
    keys: tuple[str, ...]


@dataclass(frozen=True)
class TrialResult:
    """With neither `accepted` nor `raised`, the trainer died or ran out of time before it could say."""

    log: Path
    accepted: bool = False
    raised: TrainerException | None = None


def ask(setup: Setup, file: Path, config: TrainerConfig, behaviors: Sequence[Behavior], label: str) -> TrialResult:
    """`config` is what `file` holds. The log is `LABEL.log` in the run's folder."""
    folder, log = setup.folder / label, setup.folder / f"{label}.log"
    folder.mkdir()
    train_flag = ["--train"] if setup.trainer.dialect.needs_train_flag else []
    question = {
        "arguments": [str(file.absolute()), *train_flag, "--env=player", f"--seed={setup.settings.seed}"],
        "behaviors": [behavior.as_seen() for behavior in behaviors],
        "fixed": _OWN_FOLDERS,
        "paths": paths.stand_ins(config),
    }
    try:
        (folder / "question.json").write_text(json.dumps(question), encoding="utf-8")
        command = setup.environment.script(_SCRIPT)
        variables = imports.variables(setup.environment, uses_gpu=config.device is not None)
        with programs.started(setup, command, log=log, cwd=folder, env=variables) as trainer:
            trainer.wait(setup.settings.deadline)
        return _answer(folder / "answer.json", log)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _answer(file: Path, log: Path) -> TrialResult:
    if not file.exists():
        return TrialResult(log)
    said = json.loads(file.read_bytes())
    if said["accepted"]:
        return TrialResult(log, accepted=True)
    return TrialResult(
        log, raised=TrainerException(said["error"], said["message"], tuple(said["functions"]), tuple(said["keys"]))
    )
