"""Regenerates the pinned dependency sets: `python scripts/pin_trainers.py [VERSION...]`, on x86-64 Linux."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_trainer
from compat_harness.system import logs
from compat_harness.trainers import interpreters, trainer, uv
from compat_harness.trainers.recipe import PINS, Recipe


def resolve(recipe: Recipe, python: Path, within: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        wanted, pinned, log = (Path(scratch, name) for name in ("wanted.txt", "pinned.txt", "log"))
        wanted.write_text("\n".join([*recipe.requirements, *within]))
        Path(scratch, "overrides.txt").write_text("\n".join(recipe.overrides))
        options = [
            "--override=overrides.txt",
            "--no-header",
            "--no-annotate",
            f"--exclude-newer={recipe.date}T23:59:59Z",
        ]
        if not uv.pip(["compile", wanted, "--python", python, *options, "-o", pinned], log=log):
            sys.exit(logs.excerpt(log))
        return pinned.read_text().split()


def write(name: str, recipe: Recipe, pins: list[str]) -> None:
    header = f"# As of {recipe.date}, for Python {recipe.python}. Made by scripts/pin_trainers.py."
    (PINS / f"{name}.txt").write_text("\n".join([header, *pins, ""]))
    print(f"{name}: {len(pins)} pins")


def main(versions: list[str]) -> None:
    for version in versions or [release.version for release in catalog.trainers()]:
        plain = Recipe(trainer.resolve(parse_trainer(version), None))
        with ExitStack() as held:
            python = interpreters.find(plain.python) or held.enter_context(interpreters.installed(plain.python))
            pins = resolve(plain, python.path, [])
            write(version, plain, pins)
            if plain.trainer.release.gym_distribution:
                with_gym = resolve(Recipe(plain.trainer, with_gym=True), python.path, pins)
                write(f"{version}-gym", plain, [pin for pin in with_gym if pin not in pins])


if __name__ == "__main__":
    main(sys.argv[1:])
