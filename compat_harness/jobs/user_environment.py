"""A virtual environment that the user owns, with a working trainer in it."""

import shutil
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.releases.names import parse_trainer
from compat_harness.system import cache, diagnosis, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import interpreters, trainer
from compat_harness.trainers.recipe import Recipe


def create(version: str, folder: Path, deps: str, progress: Progress) -> list[str]:
    """Nothing in the result refers to the cache. Gives notes for the user."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder, and nothing in it was touched.", fix="Name a new one.")
    name = parse_trainer(version)
    if name.is_local or name.ref or name.path:
        raise UsageError("`env` installs published trainers only.", fix="Name a release, such as 0.28.0.")
    recipe = Recipe(trainer.resolve(name, None), deps)
    recipe.check_platform()
    existed = folder.exists()
    scratch = cache.Entry("downloads", f"env-{cache.fingerprint(folder)}")
    try:
        with scratch.use(dict):
            scratch.log.unlink(missing_ok=True)
            notes = _fill(recipe, folder, scratch.log, progress)
    except BaseException:
        # The folder was empty, so all that is in it now is ours.
        for made in [*folder.iterdir(), *([] if existed else [folder])] if folder.exists() else []:
            shutil.rmtree(made) if made.is_dir() and not made.is_symlink() else made.unlink()
        raise
    scratch.remove()
    return [*recipe.trainer.notes, *notes]


def _fill(recipe: Recipe, folder: Path, log: Path, progress: Progress) -> list[str]:
    with progress.stage("python", recipe.python):
        interpreter = interpreters.find(recipe.python) or interpreters.install(recipe.python, folder / ".python", log)
    with progress.stage(
        "install", f"trainer {recipe.trainer.version}, up to {recipe.trainer.release.megabytes / 1000:.1f} GB"
    ):
        notes = recipe.install(interpreter, folder, log, for_user=True)
    with progress.stage("verify", "mlagents-learn --help"):
        learn = platforms.current().program(folder, "mlagents-learn")
        if process.run([learn, "--help"], log=log, cwd=log.parent) != 0:
            known = diagnosis.in_logs({"trainer": log})
            why = f" {known.why}" if known else ""
            raise SetupError(
                f"The trainer installs, and then does not start.{why}", fix=known.fix if known else None, log=log
            )
    return notes
