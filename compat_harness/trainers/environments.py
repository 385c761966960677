"""One cached virtualenv per recipe."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.system import cache, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import interpreters
from compat_harness.trainers.recipe import Recipe
from compat_harness.trainers.trainer import Snapshot

_MOST_CHANGES_NAMED = 5
_REPORTED_PACKAGES = (
    "mlagents", "mlagents-envs", "gym-unity", "gym", "tensorflow", "torch", "onnx", "numpy", "protobuf", "grpcio"
)  # fmt: skip


@dataclass(frozen=True)
class Environment:
    folder: Path
    installed: dict[str, str]
    notes: tuple[str, ...]

    @property
    def learn(self) -> list[str | Path]:
        """The command for `mlagents-learn`."""
        return [self.program("mlagents-learn")]

    @property
    def variables(self) -> dict[str, str]:
        """What every program of this environment must be started with."""
        return {}

    def script(self, name: str) -> list[str | Path]:
        """The command that runs one of our launched scripts on the trainer's Python."""
        # -I keeps the script's own folder off the module path.
        return [self.program("python"), "-I", "-u", "-X", "utf8", process.SCRIPTS / name]

    def program(self, name: str) -> Path:
        return platforms.current().program(self.folder, name)


def entry_for(recipe: Recipe) -> cache.Entry:
    label = "source" if recipe.trainer.snapshot else recipe.trainer.version
    return cache.Entry.keyed("trainers", label, recipe.inputs)


@contextmanager
def use(recipe: Recipe, progress: Progress) -> Iterator[Environment]:
    """Hold a ready environment. Revisions with the same requirements share one, and take turns in it."""
    entry, snapshot = entry_for(recipe), recipe.trainer.snapshot
    python = platforms.current().program(entry.path / "env", "python")

    with ExitStack() as held:
        facts = held.enter_context(
            entry.use(
                lambda: _build(recipe, entry, progress),
                # An environment names its own path and its interpreter's, and either may have moved.
                sound=lambda facts: facts.get("path") == str(entry.path) and python.exists(),
                outdated=lambda facts: snapshot is not None and facts["sources"] != snapshot.digest,
                update=lambda facts: facts | _write_sources(snapshot, entry, facts["files"]),
                progress=progress,
            )
        )
        if facts["cached_interpreter"]:
            held.enter_context(interpreters.installed(facts["cached_interpreter"]))
        installed = facts["installed"] | ({"mlagents": recipe.trainer.version} if snapshot else {})
        yield Environment(entry.path / "env", installed, tuple(facts["notes"]))


def _build(recipe: Recipe, entry: cache.Entry, progress: Progress) -> dict[str, Any]:
    trainer = recipe.trainer
    recipe.check_platform()
    if why := _why_rebuilt(recipe):
        progress.note(why)
    sources = _write_sources(trainer.snapshot, entry, [])
    with ExitStack() as held:
        found = interpreters.find(recipe.python)
        if found is None and interpreters.cached(recipe.python).facts() is None:
            progress.note(f"This machine has no Python {recipe.python}, so one comes from conda-forge.")
        interpreter = found or held.enter_context(interpreters.installed(recipe.python))
        progress.note(
            f"Installing trainer {trainer.name} on Python {interpreter.version}, once: "
            f"up to {trainer.release.megabytes / 1000:.1f} GB in {cache.root()}."
        )
        notes = recipe.install(interpreter, entry.path / "env", entry.log)
    return sources | {
        "path": str(entry.path),
        "version": trainer.version,
        "with_gym": recipe.with_gym,
        "inputs": recipe.inputs,
        "cached_interpreter": None if found else recipe.python,
        "installed": {"python": interpreter.version} | _installed(entry.path / "env"),
        "notes": notes,
    }


def _why_rebuilt(recipe: Recipe) -> str | None:
    """How the requirements differ from those of the most similar environment for sources."""
    now = recipe.inputs
    differences = [
        [f"added {line}" for line in now if line not in facts["inputs"]]
        + [f"dropped {line}" for line in facts["inputs"] if line not in now]
        for entry in cache.entries("trainers")
        if (facts := entry.facts()) and "sources" in facts and facts["with_gym"] == recipe.with_gym
    ]
    changes = min(differences, key=len, default=[]) if recipe.trainer.snapshot else []
    more = f"; and {len(changes) - _MOST_CHANGES_NAMED} more" if changes[_MOST_CHANGES_NAMED:] else ""
    named = "; ".join(changes[:_MOST_CHANGES_NAMED])
    return f"Rebuilding the environment, because the requirements changed: {named}{more}." if changes else None


def _write_sources(snapshot: Snapshot | None, entry: cache.Entry, previous: list[str]) -> dict[str, Any]:
    """Bring the editable sources up to date, keeping the bytecode of files that did not change."""
    if snapshot is None:
        return {}
    for name in [*previous, *snapshot.files]:
        file, content = entry.path / "src" / name, snapshot.files.get(name)
        if content == (file.read_bytes() if file.is_file() else None):
            continue
        # Bytecode is judged by size and whole seconds, so a quick edit could go unseen.
        for bytecode in (file.parent / "__pycache__").glob(f"{file.stem}.*.pyc"):
            bytecode.unlink()
        if content is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    return {"sources": snapshot.digest, "files": list(snapshot.files)}


def _installed(environment: Path) -> dict[str, str]:
    folders = [
        *environment.glob("lib/*/site-packages/*.dist-info"),
        *environment.glob("Lib/site-packages/*.dist-info"),
    ]
    found = {name.lower().replace("_", "-"): version for name, _, version in (f.stem.partition("-") for f in folders)}
    return {name: found[name] for name in _REPORTED_PACKAGES if name in found}
