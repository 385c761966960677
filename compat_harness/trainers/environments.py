"""The environment that a trainer runs in: one cached virtualenv per recipe, or the user's own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from compat_harness.system import cache, platforms, process
from compat_harness.system.cache import Facts
from compat_harness.system.progress import Progress
from compat_harness.system.text import listed
from compat_harness.trainers import existing, installed, interpreters, torch_builds
from compat_harness.trainers.existing import ExistingEnvironment
from compat_harness.trainers.installation import Installation
from compat_harness.trainers.recipe import RELEASE, Recipe


@dataclass(frozen=True)
class Environment:
    python: Path
    installed: dict[str, str]
    notes: tuple[str, ...]
    # The user's own, in which nothing may be written.
    read_only: bool = False

    @property
    def learn(self) -> list[str | Path]:
        """The command for `mlagents-learn`."""
        if self.read_only:
            # In a copied environment the script would start the original's Python.
            return self.script(Path(__file__).with_name("launched") / "learn.py")
        return self.script(self.program("mlagents-learn"))

    @property
    def variables(self) -> dict[str, str]:
        """What every program of this environment must be started with."""
        return existing.variables(self.python) if self.read_only else {}

    @property
    def script_runner(self) -> list[str | Path]:
        # -I keeps the script's own folder off the module path. It would also hide what `pip install --user` made.
        flags = ["-B", "-E"] if self.read_only else ["-I"]
        return [self.python, *flags, "-u", "-X", "utf8"]

    def script(self, file: Path) -> list[str | Path]:
        """The command that runs a script on the trainer's Python, with its servers on loopback only."""
        return [*self.script_runner, process.ON_LOOPBACK, file]

    def program(self, name: str) -> Path:
        return self.python.with_name(name + platforms.current().program_suffix)


def entry_for(recipe: Recipe) -> cache.Entry:
    trainer = recipe.trainer
    if trainer.existing:
        # Only a name, by which runs tell environments apart. Nothing is stored under it.
        return cache.Entry.keyed("trainers", "existing", trainer.existing.python)
    return cache.Entry.keyed("trainers", "source" if trainer.snapshot else trainer.version, recipe.inputs)


@contextmanager
def use(recipe: Recipe, progress: Progress, *, checked: bool = False) -> Iterator[Environment]:
    """Hold a ready environment. Revisions with the same requirements share one, and take turns in it.

    `checked` is as for `cache.Entry.use`.
    """
    trainer = recipe.trainer
    if trainer.existing:
        yield _as_it_is(trainer.existing, recipe.deps)
        return
    entry = entry_for(recipe)
    python = platforms.current().program(entry.path / "env", "python")
    contents = _contents(recipe)

    def is_sound(facts: Facts) -> bool:
        if facts.get("took_cpu_torch") and not torch_builds.tries_cpu(recipe):
            return False
        # An environment names its own path and its interpreter's, and either may have moved.
        return facts.get("path") == str(entry.path) and python.exists()

    with ExitStack() as held:
        facts = held.enter_context(
            entry.use(
                lambda: _build(recipe, entry, progress),
                sound=is_sound,
                outdated=lambda facts: any(facts.get(key) != digest for key, digest in contents.items()),
                update=lambda facts: _update(recipe, entry, facts),
                progress=progress,
                checked=checked,
            )
        )
        if facts["cached_interpreter"]:
            held.enter_context(interpreters.installed(facts["cached_interpreter"]))
        # The version of sources can change without a new install.
        versions = facts["installed"] | ({"mlagents": trainer.version} if trainer.snapshot else {})
        yield Environment(python, versions, (*facts["notes"], *torch_builds.notes(recipe, versions)))


def _as_it_is(environment: ExistingEnvironment, deps: str) -> Environment:
    versions = {"python": environment.python_version} | installed.reported(environment.versions)
    notes = () if deps == RELEASE else (f"--deps={deps} does not apply to an existing environment.",)
    return Environment(environment.python, versions, notes, read_only=True)


def _contents(recipe: Recipe) -> Facts:
    """Digests of the code that can be replaced without making the environment anew."""
    trainer = recipe.trainer
    contents: Facts = {}
    if trainer.snapshot:
        contents["sources"] = trainer.snapshot.sources.digest
    if folders := [extra.sources.digest for extra in trainer.extras if extra.sources]:
        contents["folders"] = folders
    return contents


def _build(recipe: Recipe, entry: cache.Entry, progress: Progress) -> Facts:
    trainer = recipe.trainer
    recipe.check_platform()
    if trainer.snapshot:
        if changes := _changed_requirements(recipe):
            progress.note(f"Rebuilding the environment, because the requirements changed: {listed(changes)}.")
        trainer.snapshot.sources.write(entry.path / "src")
    with ExitStack() as held:
        found = (trainer.interpreter and trainer.interpreter.named) or interpreters.find(recipe.python)
        if found is None and interpreters.cached(recipe.python).facts() is None:
            progress.note(f"This machine has no Python {recipe.python}, so one comes from conda-forge.")
        interpreter = found or held.enter_context(interpreters.installed(recipe.python))
        progress.note(
            f"Installing trainer {trainer.name} on Python {interpreter.version}, once: "
            f"up to {trainer.release.megabytes / 1000:.1f} GB in {cache.root()}."
        )
        result = Installation(recipe, entry.path / "env", entry.log).run(interpreter)
    platforms.current().mend_programs(entry.path / "env")
    return _contents(recipe) | {
        "files": list(trainer.snapshot.sources.files) if trainer.snapshot else [],
        "path": str(entry.path),
        "version": trainer.version,
        "with_gym": recipe.with_gym,
        "inputs": recipe.inputs,
        "cached_interpreter": None if found else recipe.python,
        "installed": result.versions,
        "notes": result.notes,
        "took_cpu_torch": result.took_cpu_torch,
    }


def _update(recipe: Recipe, entry: cache.Entry, facts: Facts) -> Facts:
    updated = facts | _contents(recipe)
    if snapshot := recipe.trainer.snapshot:
        snapshot.sources.write(entry.path / "src", previous=facts["files"])
        updated["files"] = list(snapshot.sources.files)
    if updated.get("folders") != facts.get("folders"):
        Installation(recipe, entry.path / "env", entry.log).reinstall_folders()
        platforms.current().mend_programs(entry.path / "env")
    return updated


def _changed_requirements(recipe: Recipe) -> list[str]:
    """How the inputs differ from those of the most similar environment for sources of this version."""
    now = recipe.inputs
    differences = []
    for entry in cache.entries("trainers"):
        facts = entry.facts()
        if not facts or "sources" not in facts:
            continue
        if (facts["version"], facts["with_gym"]) == (recipe.trainer.version, recipe.with_gym):
            added = [f"added {line}" for line in now if line not in facts["inputs"]]
            dropped = [f"dropped {line}" for line in facts["inputs"] if line not in now]
            differences.append(added + dropped)
    return min(differences, key=len, default=[])
