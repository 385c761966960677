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
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.system import logs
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
    "pandocfilters", "pettingzoo", "prometheus-client", "pyrsistent", "pyyaml", "rsa", "termcolor", "tornado",
    "wrapt",
}  # fmt: skip
_UNSOLVABLE = "No solution found when resolving dependencies"
_NAME_AND_VERSION = re.compile(r'^(?:name|version) = "(.+)"', re.M)


@dataclass(frozen=True)
class Resolution:
    # uv's reason, if no set of versions fits.
    conflict: str | None = None
    # The version of each package that has no wheel for the machine.
    from_source: dict[str, str] = field(default_factory=dict)

    @property
    def installs(self) -> bool:
        return self.conflict is None and self.from_source.keys() <= NEED_NO_COMPILER

    def __str__(self) -> str:
        pins = " ".join(f"{name}=={version}" for name, version in self.from_source.items())
        return self.conflict or (f"from source: {pins}" if pins else "")


def resolve(recipe: Recipe, python: Path) -> Resolution:
    """The recipe's first attempt, for its machine."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = Path(scratch), Path(scratch, "log")
        (folder / "wanted.txt").write_text("\n".join(recipe.requirements))
        # `compile` takes files of requirements without a flag.
        arguments = [word.removeprefix("--requirement=") for word in attempts.for_recipe(recipe, folder)[0].arguments]
        target = [f"--python={python}", f"--python-platform={MACHINES[recipe.machine]}"]
        if not uv.pip(["compile", "--quiet", "wanted.txt", *arguments, *target, "-o", "pylock.toml"], log=log):
            _, unsolvable, reason = " ".join(log.read_text().split()).partition(_UNSOLVABLE)
            if not unsolvable:
                # An index that cannot be reached must not count as proof of `no_build_for`.
                sys.exit(f"Could not resolve {recipe.trainer.version} for {recipe.machine}:\n{logs.excerpt(log)}")
            return Resolution(conflict=reason.strip()[:200])
        # The lock file lists only the wheels that fit the machine.
        packages = (folder / "pylock.toml").read_text().split("[[packages]]")[1:]
        without_wheel = (_NAME_AND_VERSION.findall(package) for package in packages if "wheels = " not in package)
        return Resolution(from_source=dict(without_wheel))


def recipes_of(release: catalog.TrainerRelease) -> Iterator[Recipe]:
    for machine in MACHINES:
        yield Recipe(trainer.published(release), machine=machine)
        if release.gym_distribution and machine not in release.no_build_for:
            yield Recipe(trainer.published(release), with_gym=True, machine=machine)


def agrees(recipe: Recipe, python: Path) -> bool:
    resolution = resolve(recipe, python)
    claimed = recipe.machine not in recipe.trainer.release.no_build_for
    right = claimed == resolution.installs
    name = recipe.trainer.version + ("+gym" if recipe.with_gym else "")
    claim = "installs" if claimed else "no build"
    line = f"{'ok' if right else 'WRONG':<6}{name:<12}{recipe.machine:<15}{claim:<10}{resolution}"
    # One write, since threads share the output.
    print(f"{line.rstrip()}\n", end="", flush=True)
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
