"""A trainer's sources in a revision or a working tree, with what an install of them depends on."""

import hashlib
from dataclasses import dataclass

from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.source import places
from compat_harness.source.trees import Tree
from compat_harness.trainers import sources
from compat_harness.trainers.sources import Sources


@dataclass(frozen=True)
class Snapshot:
    sources: Sources
    commit: str | None
    distributions: tuple[str, ...]
    install_inputs: dict[str, list[str]]
    python_requires: str | None
    # The path and content of the revision's own trainer config.
    config: tuple[str, bytes] | None
    # Once `sources` holds what the wheels do: the modules of the source that those lack.
    unshipped: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii((self.sources.digest, self.config)).encode()).hexdigest()


def take(tree: Tree, declared: TrainerDeclarations) -> Snapshot:
    config_path = places.first_present(tree, places.TRAINER_CONFIGS)
    present = tuple(folder for folder in places.PYTHON_FOLDERS if tree.paths(folder))
    return Snapshot(
        sources=sources.read(tree, _package_files(tree)),
        commit=tree.commit,
        distributions=present,
        install_inputs={folder: declared.install_inputs(folder) for folder in present},
        python_requires=declared.python_requires.read,
        config=(config_path, tree.read(config_path) or b"") if config_path else None,
    )


def _package_files(tree: Tree) -> list[str]:
    """Each distribution's top-level files and its packages, without the results and virtualenvs beside them."""
    paths = tree.paths(*places.PYTHON_FOLDERS)
    packages = set()
    for path in paths:
        parts = path.split("/")
        # Through 0.12 `mlagents` is a namespace, so its first `__init__.py` is one level further down.
        if parts[-1] == "__init__.py" and len(parts) in (3, 4):
            packages.add(f"{parts[0]}/{parts[1]}/")
    tree.require_read(*(package.rstrip("/") for package in packages))
    return [path for path in paths if path.count("/") == 1 or path.startswith(tuple(packages))]
