"""The ways to resolve a recipe's dependencies, best first, as arguments for uv."""

import datetime
from dataclasses import dataclass
from pathlib import Path

from compat_harness.trainers import recipe as recipes
from compat_harness.trainers.installed import name_in
from compat_harness.trainers.recipe import PINNED_MACHINE, RELEASE, Recipe

# Earlier setuptools cannot make an editable install.
_EDITABLE_SETUPTOOLS_DATE = "2023-08-10"
# Compiling one of these takes many minutes and mostly fails, so on an unusual Python only their wheels will do.
_COMPILED = ("grpcio", "h5py", "numpy", "onnx", "pillow")


@dataclass(frozen=True)
class Attempt:
    arguments: list[str]
    # A note for the result, if this way differs from what the user would expect.
    note: str | None = None


def for_recipe(
    recipe: Recipe, folder: Path, *, has_build_tools: bool = False, has_cpu_torch: bool = False
) -> list[Attempt]:
    """The arguments name files that this writes into `folder`, where uv must run."""
    trainer = recipe.trainer
    overriding = file_argument("--override", folder / "overrides.txt", recipe.overrides)
    by_date = overriding + date_arguments(recipe)
    if recipe.on_another_python:
        return [Attempt(by_date + [f"--only-binary={name}" for name in _COMPILED])]
    if trainer.own_date and recipe.deps == RELEASE:
        # The last release's pins would hide every break since then. A private index may not know its files' dates.
        note = f"These sources are newer than every release, so dependencies are as of their own date, {recipe.date}."
        undated = f"Dependencies would not resolve as of {recipe.date}, so they are today's."
        return [Attempt(by_date, note), Attempt(overriding, undated)]
    if not recipe.pin_files or not (trainer.catalogued or trainer.snapshot):
        return [Attempt(by_date)]

    left_free = {"mlagents", "mlagents-envs", "gym-unity", *map(name_in, recipe.machine_overrides)}
    pins = [pin for pin in recipe.pins if name_in(pin) not in left_free]
    if has_cpu_torch:
        pins = [pin for pin in pins if not recipes.is_cuda(pin)]
    as_bounds = file_argument("--constraint", folder / "pins.txt", pins)
    build_pins = recipes.pins_in(recipes.PINS / "build.txt")
    isolated_builds = file_argument("--build-constraint", folder / "build-pins.txt", build_pins)
    version = trainer.release.version
    if trainer.snapshot:
        # The date comes first, so that a change to setup.py really changes what is installed.
        note = f"Dependencies would not resolve as of {recipe.date}, so the set pinned for {version} bounds them."
        return [Attempt(by_date), Attempt(overriding + as_bounds + isolated_builds, note)]

    in_place_builds = ["--no-build-isolation"] if has_build_tools else []
    builds = in_place_builds or isolated_builds
    note = f"The set pinned for {version} would not install here, so dependencies are as of {recipe.date}."
    last_resort = Attempt(by_date, note)
    if recipe.machine == PINNED_MACHINE:
        return [Attempt([*overriding, "--requirement=pins.txt", *builds]), last_resort]
    # Another system needs packages that Linux does not, and has no use for some, such as CUDA's.
    within_pins = Attempt(by_date + as_bounds + in_place_builds)
    # A private index may not know when its files were published.
    note = f"Dependencies that are not in the set pinned for {version} are today's, not those of {recipe.date}."
    return [within_pins, Attempt(overriding + as_bounds + builds, note), last_resort]


def date_arguments(recipe: Recipe) -> list[str]:
    if recipe.date is None:
        return []
    today = datetime.date.today().isoformat()
    later_days = {name_in(override): today for override in recipe.machine_overrides}

    if recipe.trainer.snapshot and recipe.date < _EDITABLE_SETUPTOOLS_DATE:
        later_days["setuptools"] = _EDITABLE_SETUPTOOLS_DATE
    exceptions = [f"--exclude-newer-package={name}={day}" for name, day in later_days.items()]
    return [f"--exclude-newer={recipe.date}T23:59:59Z", *exceptions]


def file_argument(flag: str, file: Path, lines: list[str]) -> list[str]:
    # uv splits some path arguments at spaces, so it gets a plain name in its working folder.
    file.write_text("\n".join(lines), encoding="utf-8")
    return [f"{flag}={file.name}"] if lines else []
