"""Holds the catalogue's claims about machines to what resolves: `python scripts/check_platforms.py [VERSION...]`.

Each trainer is resolved for each machine as the harness would install it there. It must come out with a wheel for
everything that needs a compiler, unless its row says `no_build_for`, and then it must not. Nothing is installed.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from compat_harness.releases import catalog
from compat_harness.system import logs
from compat_harness.system.text import listed
from compat_harness.trainers import attempts, interpreters, trainer, uv
from compat_harness.trainers.recipe import Recipe

# Our name for each machine, and uv's.
MACHINES = {
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
    "win32-amd64": "x86_64-pc-windows-msvc",
    "win32-arm64": "aarch64-pc-windows-msvc",
    "darwin-x86_64": "x86_64-apple-darwin",
    "darwin-arm64": "aarch64-apple-darwin",
}
RESOLVES_AT_ONCE = 4
# These install from source with no compiler: they are plain Python, or fall back to it.
NEED_NO_COMPILER = {
    "absl-py", "backcall", "docopt", "future", "gast", "gym", "gym-unity", "mlagents", "mlagents-envs", "opt-einsum",
    "pandocfilters", "pettingzoo", "prometheus-client", "pyrsistent", "pyyaml", "termcolor", "tornado", "wrapt",
}  # fmt: skip


def obstacle(recipe: Recipe, python: Path) -> str | None:
    """What keeps the recipe's first attempt from installing on its machine."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = Path(scratch), Path(scratch, "log")
        wanted = list(recipe.requirements)
        arguments = attempts.for_recipe(recipe, folder)[0].arguments
        if "--requirement=pins.txt" in arguments:
            # `compile` takes its requirements as files.
            arguments[arguments.index("--requirement=pins.txt")] = "pins.txt"
        (folder / "wanted.txt").write_text("\n".join(wanted))
        target = [f"--python={python}", f"--python-platform={MACHINES[recipe.machine]}"]
        if not uv.pip(["compile", "--quiet", "wanted.txt", *arguments, *target, "-o", "pylock.toml"], log=log):
            return " ".join(logs.excerpt(log).partition("\n")[2].split())[:300] or "it does not resolve"
        without_wheel = []
        # The lock file lists only the wheels that fit the machine.
        for package in (folder / "pylock.toml").read_text().split("[[packages]]")[1:]:
            name, version = re.findall(r'^(?:name|version) = "(.+)"', package, re.M)
            if "wheels = " not in package and name not in NEED_NO_COMPILER:
                without_wheel.append(f"{name} {version}")
        return f"no wheel of {listed(without_wheel)}" if without_wheel else None


def recipes_of(release: catalog.TrainerRelease) -> Iterator[Recipe]:
    for machine in MACHINES:
        yield Recipe(trainer.published(release), machine=machine)
        if release.gym_distribution and machine not in release.no_build_for:
            yield Recipe(trainer.published(release), with_gym=True, machine=machine)


def agrees(recipe: Recipe, python: Path) -> bool:
    found = obstacle(recipe, python)
    refused = recipe.machine in recipe.trainer.release.no_build_for
    right = refused == (found is not None)
    name = recipe.trainer.version + ("+gym" if recipe.with_gym else "")
    claim = "no build" if refused else "installs"
    print(
        f"{'ok' if right else 'WRONG':<6}{name:<12}{recipe.machine:<15}{claim:<10}{found or ''}\n", end="", flush=True
    )
    return right


def main(versions: list[str]) -> int:
    releases = [release for release in catalog.trainers() if not versions or release.version in versions]
    if not releases:
        sys.exit("None of those is a trainer in the catalogue.")
    with ExitStack() as held, ThreadPoolExecutor(RESOLVES_AT_ONCE) as pool:
        pythons = {
            bounds: interpreters.find(bounds) or held.enter_context(interpreters.installed(bounds))
            for bounds in {release.python for release in releases}
        }
        recipes = [recipe for release in releases for recipe in recipes_of(release)]
        answers = list(pool.map(lambda recipe: agrees(recipe, pythons[recipe.python].path), recipes))
    print(f"The catalogue is right for {answers.count(True)} of {len(answers)}.")
    if all(answers):
        return 0
    print("Mend `no_build_for` or `overrides_for` in releases.yaml.")
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
