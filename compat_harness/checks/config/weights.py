"""Whether a trainer that started from a checkpoint kept its weights. One that did not only logs a warning."""

import re
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.config import notes
from compat_harness.checks.config.refusal import CHOOSE_THE_BEHAVIORS
from compat_harness.results import Judgement, Reason, failed, unproven
from compat_harness.session.setup import Setup
from compat_harness.system import logs
from compat_harness.system.text import counted, listed
from compat_harness.trainers.configs import TrainerConfig, paths

_MISSING = r"Did not find these keys \[(.*)"
_UNFIT = r"Failed to load for module (\S+?)\.? "
START_AGAIN = "Train again from the start, or keep to the trainer that wrote the checkpoint."
_SAME_TRAINER = "If that is this trainer, restore the network settings, observations and actions that it had then."


def dropped(log: Path, checkpoint: str) -> Judgement | None:
    """`checkpoint` completes "The trainer dropped weights of ..."."""
    missing: list[str] = []
    unfit: list[str] = []
    for line in logs.lines(log):
        if match := re.search(_MISSING, line):
            missing += re.findall(r"'([^']+)'", match[1])
        elif match := re.search(_UNFIT, line):
            unfit.append(match[1])
    losses = [f"It lacks {counted(len(missing), 'tensor')}, such as {missing[0]}."] if missing else []
    losses += [f"{listed(dict.fromkeys(unfit))} could not be loaded from it."] if unfit else []
    if not losses:
        return None
    message = f"The trainer dropped weights of {checkpoint}, and started them afresh. {' '.join(losses)}"
    return failed(Reason.WEIGHTS_DROPPED, message, fix=START_AGAIN, shown_by=f"{_MISSING}|{_UNFIT}")


def dropped_by_config(setup: Setup, config: TrainerConfig, log: Path) -> Judgement | None:
    """For the checkpoints that `init_path` and `initialize_from` name."""
    named = dict.fromkeys(file.written for file in paths.named_files(config) if not file.is_demo)
    judgement = dropped(log, f"the checkpoint that the config starts from ({listed(named)})") if named else None
    if judgement is None:
        return None
    # Guessed shapes would give tensors with the right names and the wrong sizes.
    if notes.guessed_shapes(setup) and not logs.first_match(log, _MISSING):
        message = f"{judgement.message} The harness chose the behaviour's shapes, which may be why."
        return unproven(message, "trainer", fix=f"To tell, {CHOOSE_THE_BEHAVIORS}.", shown_by=judgement.shown_by)
    return replace(judgement, fix=f"{START_AGAIN} {_SAME_TRAINER}")
