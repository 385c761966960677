"""Every prerequisite at once, each with its fix. Nothing is installed, and no network is used."""

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from compat_harness.compatibility import catalog
from compat_harness.errors import HarnessError, SetupError
from compat_harness.players import unity_platforms
from compat_harness.players.dotnet import toolchain
from compat_harness.players.unity import editors
from compat_harness.source.discovery import open_repository
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import UPSTREAM
from compat_harness.system import cache, platforms, process, secrets
from compat_harness.system.text import counted, listed, size
from compat_harness.trainers import inspection, interpreters

_ROOMY_BYTES = 10e9


@dataclass(frozen=True)
class Item:
    """A `problem` stops what was asked for. A `warning` stops only some runs."""

    name: str
    status: Literal["ok", "warning", "problem"]
    detail: str
    fix: str | None = None


def examine(repo: str | None, unity: Path | None) -> Iterator[Item]:
    git = process.output_of(["git", "--version"])
    yield Item("git", "ok", git) if git else Item("git", "problem", "Not on the PATH.", "Install git.")
    repository = None
    try:
        repository = open_repository(repo)
        yield from _repository(repository)
    except HarnessError as error:
        yield Item("repository", "problem", error.message, error.fix)
    yield _machine()
    yield from _interpreters()
    yield from _active_environment()
    yield _dotnet()
    yield from _editor(repository, unity)
    yield _disk()
    yield _proxies()


def _repository(repository: Repository | None) -> Iterator[Item]:
    if repository is None:
        yield Item(
            "repository",
            "warning",
            "None here, so only releases can be tested.",
            "For `local`, refs and Unity builds, give --repo.",
        )
        return
    yield Item(
        "repository",
        "ok",
        f"{repository.root}{', bare' if repository.bare else ''}{', shallow' if repository.shallow else ''}",
    )
    present = set(repository.tags())
    missing = [package.tag for package in catalog.tagged_packages() if not present & set(package.tags)]
    if not missing:
        yield Item("tags", "ok", "Every release has its tag.")
        return
    detail = f"{len(missing)} of {len(catalog.tagged_packages())} release tags are missing, such as {missing[-1]}."
    yield Item("tags", "warning", detail, f"Run `git fetch --tags`, or in a fork `git fetch --tags {UPSTREAM}`.")


def _machine() -> Item:
    machine = platforms.current().machine
    unbuilt = [trainer.version for trainer in catalog.trainers() if machine in trainer.no_build_for]
    if not unbuilt:
        return Item("machine", "ok", f"{machine}: every trainer has a build.")
    detail = f"{machine}: trainers {unbuilt[0]} to {unbuilt[-1]} have no build."
    return Item("machine", "warning", detail, "Run those on an x86-64 machine or in an x86-64 container.")


def _interpreters() -> Iterator[Item]:
    for requirement in dict.fromkeys(trainer.python for trainer in catalog.trainers()):
        users = [trainer.version for trainer in catalog.trainers() if trainer.python == requirement]
        needed = f"Python {requirement}, for trainers {users[0]} to {users[-1]}"
        if found := interpreters.find(requirement):
            yield Item("interpreter", "ok", f"{needed}: {found.path}")
        elif facts := interpreters.cached(requirement).facts():
            yield Item("interpreter", "ok", f"{needed}: {facts['version']}, in the cache.")
        else:
            fix = "The first run installs it from conda-forge. Without that network, put one on the PATH."
            yield Item("interpreter", "warning", f"{needed}: not found.", fix)


def _active_environment() -> Iterator[Item]:
    """The harness never uses the active environment, but a broken trainer in it is worth reporting."""
    learn = shutil.which("mlagents-learn")
    active = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX") or (learn and Path(learn).parent)
    if not active or not inspection.is_environment(Path(active)):
        return
    found = inspection.inspect(Path(active))
    if found.trainer is None:
        return
    if found.problem is None:
        yield Item("environment", "ok", f"Trainer {found.trainer} starts in {active}.")
    else:
        detail = f"Trainer {found.trainer} in {active} does not work. {found.problem.why}"
        yield Item("environment", "warning", detail, found.problem.fix)


def _dotnet() -> Item:
    needed = f"SDK {toolchain.MAJOR}, for --player=dotnet"
    if found := toolchain.find():
        return Item(".NET", "ok", f"{needed}: {found.sdk}")
    if facts := toolchain.cached().facts():
        return Item(".NET", "ok", f"{needed}: {facts['version']}, in the cache.")
    fix = "The first run installs it from conda-forge. Without that network, put one on the PATH or set DOTNET_ROOT."
    return Item(".NET", "warning", f"{needed}: not found.", fix)


def _editor(repository: Repository | None, named: Path | None) -> Iterator[Item]:
    checkout = repository.working_tree if repository and not repository.bare else None
    try:
        editor = editors.find(named, editors.wanted_version(checkout), repository.root if repository else None)
    except SetupError as error:
        yield Item("Unity Editor", "problem" if named else "warning", error.message, error.fix)
        return
    yield Item("Unity Editor", "ok", str(editor.path))
    if names := [name for name in secrets.LICENCE_VARIABLES if os.environ.get(name)]:
        detail = f"The Editor does not read {listed(names)}, and the harness does not activate it."
        yield Item(
            "Unity licence", "warning", detail, "Activate the Editor first, with Unity Hub or a step of your CI."
        )
    target = unity_platforms.current().build_target
    if editor.build_support.is_dir():
        yield Item("build support", "ok", target)
    else:
        yield Item(
            "build support",
            "warning",
            f"Found none for {target} beside the Editor.",
            "Add the module in Unity Hub.",
        )


def _disk() -> Item:
    root = cache.root()
    existing = cache.nearest_existing_folder()
    fix = "Run `compat-harness cache prune`, or point COMPAT_HARNESS_CACHE at another disk."
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        return Item(
            "disk",
            "problem",
            f"Cannot write to the cache, {root}.",
            "Point COMPAT_HARNESS_CACHE at a folder of yours.",
        )
    free = shutil.disk_usage(existing).free
    sizes = [trainer.megabytes * 1e6 for trainer in catalog.trainers()]
    detail = f"{size(free)} free for {root}. A trainer takes {size(min(sizes))} to {size(max(sizes))}."
    if free >= _ROOMY_BYTES:
        return Item("disk", "ok", detail)
    return Item("disk", "problem" if free < min(sizes) else "warning", detail, fix)


def _proxies() -> Item:
    # Only the names are shown, since the values often hold passwords.
    names = sorted(
        name for name, value in os.environ.items() if value and re.fullmatch("(https?|all|grpc)_proxy", name, re.I)
    )
    if not names:
        return Item("proxies", "ok", "None set.")
    return Item(
        "proxies",
        "warning",
        f"{counted(len(names), 'variable')} set: {', '.join(names)}. "
        "Downloads use them; the harness hides them from trainers and players.",
        "When you run mlagents-learn yourself, add localhost to NO_PROXY.",
    )
