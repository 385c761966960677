"""The project's models that the new package does not load."""

from collections.abc import Iterator

from compat_harness.diff.finding import Finding
from compat_harness.errors import SetupError
from compat_harness.jobs.readers import models
from compat_harness.jobs.upgrade.move import Move


def findings(move: Move) -> Iterator[Finding]:
    fix = f"Train it again, with trainer {move.trainer.version}." if move.trainer else "Train it again."
    for path, model in move.contents.models.items():
        where = move.contents.place_of(path)
        if isinstance(model, SetupError):
            yield move.unread("model", where, model)
        elif why := models.refusal(move.new, model):
            # Without the file's name, models that fail alike have the same message.
            message = why.replace(f"{path.name} is", "This is").replace(f"which {path.name} uses", "which it uses")
            if move.old and models.refusal(move.old, model):
                message += f" Package {move.old.name} does not load it either."
                yield Finding("warning", "model", "model-unloadable", message, where, fix=fix)
            else:
                yield Finding("break", "model", "model-unloadable", message, where, fix=fix)
