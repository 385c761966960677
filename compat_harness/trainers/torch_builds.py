"""Chooses between torch's usual build, which brings gigabytes of CUDA libraries, and the same version's CPU build."""

import os
import re
from pathlib import Path

from compat_harness.system import logs
from compat_harness.trainers import uv
from compat_harness.trainers.installed import name_in
from compat_harness.trainers.recipe import LATEST, Recipe

VARIABLE = "COMPAT_HARNESS_TORCH_INDEX"
DEFAULT_INDEX = "https://download.pytorch.org/whl/cpu"
CPU_SUFFIX = "+cpu"
# The variable's value that turns the CPU build off.
_NO_INDEX = "none"
# These are compiled against one build of torch, and fail to import beside another.
_COMPANIONS = ("torchaudio", "torchtext", "torchvision")


def index() -> str | None:
    address = os.environ.get(VARIABLE, "").strip() or DEFAULT_INDEX
    return None if address.lower() == _NO_INDEX else address


def tries_cpu(recipe: Recipe) -> bool:
    return recipe.cpu_torch and recipe.brings_cuda and index() is not None


def version_to_replace(recipe: Recipe, install: list[str], log: Path) -> str | None:
    """The torch that this uv command would install, unless something else in it needs the usual build."""
    if recipe.trainer.catalogued and recipe.pins:
        planned = recipe.pins
    elif uv.pip([*install, "--dry-run"], log=log, every_source=recipe.deps == LATEST):
        planned = [line.removeprefix(" + ") for line in logs.lines(log) if re.match(r" \+ \S+==", line)]
    else:
        return None
    versions = {name_in(pin): pin.partition("==")[2].strip() for pin in planned}
    if any(name in versions for name in _COMPANIONS):
        return None
    # With a suffix, the user's own index has already chosen a build.
    return None if "+" in versions.get("torch", "") else versions.get("torch")


def notes(recipe: Recipe, versions: dict[str, str]) -> list[str]:
    """Which build an environment holds, wherever there was a choice."""
    version = versions.get("torch")
    if version is None or not recipe.brings_cuda:
        return []
    if version.endswith(CPU_SUFFIX):
        return [f"torch {version} is the CPU build."]
    return [] if "+" in version else [f"torch {version} is the usual build, with CUDA."]
