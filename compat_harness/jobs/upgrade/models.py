"""The project's models that the new package does not load or run."""

from collections.abc import Iterator
from dataclasses import replace

from compat_harness.compatibility import loading
from compat_harness.diff.finding import UNREAD, Finding, Level
from compat_harness.errors import SetupError
from compat_harness.jobs.upgrade.move import Move


def findings(move: Move) -> Iterator[Finding]:
    fix = f"Train it again, with trainer {move.trainer.version}." if move.trainer else "Train it again."
    new = move.new.as_held_by(move.project.folder)
    old = move.old.as_held_by(move.project.folder) if move.old else None
    for path, model in move.project.models.items():
        where = move.project.files.place_of(path)
        if isinstance(model, SetupError):
            yield move.unread("model", where, model)
            continue
        # Without the file's name, models that fail alike have the same message.
        traits = replace(model.traits, name="This")
        if refusal := next(loading.refusals(new, traits), None):
            message = refusal.message
            if move.old and old and any(loading.refusals(old, traits)):
                message += f" Package {move.old.name} does not load it either."
                yield Finding("warning", "model", "model-unloadable", message, where, fix=fix)
            else:
                yield Finding("break", "model", "model-unloadable", message, where, fix=fix)
        elif doubt := loading.doubt(new, traits):
            yield Finding("warning", "model", UNREAD, doubt, where, fix=loading.TRY_IT)
        elif fault := model.fault_in(new):
            had = model.fault_in(old) if old else None
            # A model that may meet the same fault in both packages is no news.
            if fault.is_certain or had is None or had.problem.fix != fault.problem.fix:
                level: Level = "break" if fault.is_certain and not (had and had.is_certain) else "warning"
                unsure = "" if fault.is_certain else " That holds for some of the trainers that could have made this."
                yield Finding(
                    level, "model", fault.problem.reason.value, fault.problem.message + unsure, where, fix=fix
                )
