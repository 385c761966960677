"""A virtual environment that the user owns, with a working trainer in it."""

from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import TrainerName, parse_trainer
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats.logs import diagnosis
from compat_harness.jobs import claimed_folder
from compat_harness.jobs.claimed_folder import Claim
from compat_harness.system import cache, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import interpreters, torch_builds, trainer
from compat_harness.trainers.installation import Installation
from compat_harness.trainers.recipe import RELEASE, Recipe


def create(
    version: str,
    folder: Path,
    progress: Progress,
    *,
    deps: str = RELEASE,
    extra_requirements: tuple[str, ...] = (),
    interpreter: str | None = None,
    cpu_torch: bool = False,
) -> list[str]:
    """Nothing in the result refers to the cache. Gives notes for the user."""
    name = parse_trainer(version)
    if name.is_local or name.ref or name.path:
        raise UsageError("`env` installs published trainers only.", fix="Name a release, such as 0.28.0.")
    notes = _as_a_package_version(name, folder)
    recipe = Recipe(trainer.resolve(name, None, extra_requirements, interpreter), deps, cpu_torch=cpu_torch)
    recipe.check_platform()
    if cpu_torch and not recipe.brings_cuda:
        notes.append("--cpu-torch changes nothing for this trainer on this machine.")
    # The log must outlive a failed attempt, so working files are kept in the cache.
    scratch = cache.Entry("downloads", f"env-{cache.fingerprint(folder)}")
    with claimed_folder.claimed(folder) as claim:
        scratch.remove()
        with scratch.use(dict):
            notes += _fill(recipe, claim, scratch.log, progress)
        scratch.remove()
    return [*recipe.trainer.notes, *notes]


def _as_a_package_version(name: TrainerName, folder: Path) -> list[str]:
    """People know the version of their C# package, and take it for the trainer's."""
    text = name.text.strip()
    package = catalog.package_with_version(text)
    if package is None and name.release is None and _is_past_every_trainer(text):
        package = catalog.package_at_or_before(text)
    if package is None:
        return []
    command = platforms.current().command_line(["compat-harness", "env", package.trainer, folder])
    if name.release is None:
        raise UsageError(
            f"{text} is a version of the C# package, and its trainer is {package.trainer}.", fix=f"Run `{command}`."
        )
    if name.release.version == package.trainer:
        return []
    return [f"This is trainer {text}. If you meant the C# package {text}, its trainer is {package.trainer}."]


def _is_past_every_trainer(version: str) -> bool:
    """Whether its major number is. A later trainer than the catalogue's would hardly jump that far."""
    given, newest = numbers(version), numbers(catalog.trainers()[-1].version)
    return bool(given and newest and given[0] > newest[0])


def _fill(recipe: Recipe, claim: Claim, log: Path, progress: Progress) -> list[str]:
    half = recipe.trainer
    with progress.stage("python", recipe.python, log):
        found = (half.interpreter and half.interpreter.named) or interpreters.find(recipe.python)
        interpreter = found or interpreters.install(recipe.python, claim.python_folder, log)
    with progress.stage("install", f"trainer {half.version}, up to {half.release.megabytes / 1000:.1f} GB", log):
        claim.expect_virtualenv(interpreter, log)
        try:
            installed = Installation(recipe, claim.folder, log, for_user=True).run(interpreter)
        except SetupError as error:
            raise _explained(error, "install") from error
        platforms.current().mend_programs(claim.folder)
    with progress.stage("verify", "mlagents-learn --help"):
        log = log.with_name("verify.log")
        learn = platforms.current().program(claim.folder, "mlagents-learn")
        if process.run([learn, "--help"], log=log, cwd=log.parent) != 0:
            raise _explained(SetupError("The trainer installs, and then does not start.", log=log), "trainer")
    return installed.notes + torch_builds.notes(recipe, installed.versions)


def _explained(error: SetupError, kind_of_log: str) -> SetupError:
    known = diagnosis.in_logs({kind_of_log: error.log}) if error.log else None
    if known is None:
        return error
    return SetupError(f"{error.message} {known.why}", fix=known.fix, log=error.log)
