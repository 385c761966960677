"""The Python half of a pair, and how a name becomes one."""

import hashlib
import re
from dataclasses import dataclass, field

from compat_harness.declarations.python import PythonSource
from compat_harness.errors import SetupError, UsageError
from compat_harness.releases import catalog
from compat_harness.releases.catalog import Dialect, TrainerRelease
from compat_harness.releases.names import TrainerName
from compat_harness.releases.versions import ProtocolVersion, TrainerVersion, numbers
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit
from compat_harness.source.trees import Tree
from compat_harness.trainers import distributions


@dataclass(frozen=True)
class Snapshot:
    """A trainer's sources at one moment, so that an edit during a run changes nothing."""

    files: dict[str, bytes] = field(repr=False)
    digest: str
    commit: str | None
    distributions: tuple[str, ...]
    install_inputs: dict[str, list[str]]
    python_requires: str | None
    config: tuple[str, bytes] | None


@dataclass(frozen=True)
class Trainer:
    name: str
    version: TrainerVersion
    release: TrainerRelease  # Its own row, or the row that stands in for it.
    dialect: Dialect
    protocol: ProtocolVersion | None
    port_flag: str | None
    snapshot: Snapshot | None = None
    notes: tuple[str, ...] = ()

    @property
    def identity(self) -> str:
        """Equal for trainers that would run the same code."""
        return self.snapshot.digest if self.snapshot else self.version

    @property
    def published(self) -> bool:
        """Whether this is code from the package index, as released."""
        return self.snapshot is None

    @property
    def catalogued(self) -> bool:
        return self.snapshot is None and self.version == self.release.version


def resolve(name: TrainerName, repository: Repository | None) -> Trainer:
    if name.release:
        return published(name.release, name.text)
    if not name.is_local and name.ref is None:
        return _uncatalogued(name.text)
    if repository is None:
        raise UsageError(
            f"--python={name} needs an ML-Agents repository, and this folder is not in one.",
            fix="Give --repo, or name a release such as 0.28.0.",
        )
    if name.ref is None:
        return _from_source(name.text, repository.working_tree)
    return _from_source(name.text, repository.at(find_commit(repository, name.ref), name.ref))


def published(release: TrainerRelease, name: str | None = None) -> Trainer:
    return Trainer(
        name or release.version, release.version, release, release.dialect, release.protocol, release.port_flag
    )


def _uncatalogued(name: str) -> Trainer:
    version = TrainerVersion(name.strip().lower())
    wanted = numbers(version) if re.fullmatch(r"[\d.]+((a|b|rc|\.dev|\.post)\d+)?", version) else None
    nearest = catalog.trainer_at_or_before(wanted) if wanted else None
    if nearest is None:
        too_old = f" The oldest that can be tested is {catalog.trainers()[0].version}." if wanted else ""
        raise UsageError(
            f"{name!r} is not a known trainer.{too_old}",
            fix=f"{catalog.suggestion(name, catalog.trainer_names())} For a ref, write git:REF.",
        )
    with distributions.unpacked(version, "mlagents-envs") as tree:
        source = PythonSource(tree)
        note = (
            f"Trainer {version} is not in the catalogue. It runs with the dialect and interpreter of "
            f"{nearest.version}, and with today's dependencies unless --deps gives a date."
        )
        return Trainer(name, version, nearest, nearest.dialect, source.protocol(), source.port_flag(), None, (note,))


def _from_source(name: str, tree: Tree) -> Trainer:
    source = PythonSource(tree)
    version = source.version()
    if version is None or not tree.paths(places.ENVS_DISTRIBUTION):
        raise SetupError(
            f"{tree.label} holds no trainer: it needs {places.ENVS_DISTRIBUTION}/, and a version in "
            f"{places.TRAINERS_ROOT}/__init__.py."
        )
    files = {path: content for path in _package_files(tree) if (content := tree.read(path)) is not None}
    config_path = places.first_present(tree, places.TRAINER_CONFIGS)
    config = (config_path, tree.read(config_path) or b"") if config_path else None
    digest = hashlib.sha256(ascii(config).encode())
    for path, content in files.items():
        digest.update(ascii(path).encode() + hashlib.sha256(content).digest())
    present = tuple(folder for folder in places.PYTHON_FOLDERS if tree.paths(folder))
    snapshot = Snapshot(
        files=files,
        digest=digest.hexdigest(),
        commit=tree.commit,
        distributions=present,
        install_inputs={folder: source.install_inputs(folder) for folder in present},
        python_requires=source.python_requires(),
        config=config,
    )
    return Trainer(
        name,
        version,
        _release_for(version),
        source.dialect(),
        source.protocol(),
        source.port_flag(),
        snapshot,
    )


def _release_for(version: TrainerVersion) -> TrainerRelease:
    """`X.devN` takes release X's dependencies, else the newest release's, unless it predates them all."""
    wanted = numbers(version)
    earlier = catalog.trainer_at_or_before(wanted) if wanted else catalog.trainers()[-1]
    if earlier is None:
        return catalog.trainers()[0]
    return earlier if numbers(earlier.version) == wanted else catalog.trainers()[-1]


def _package_files(tree: Tree) -> list[str]:
    """Each distribution's top-level files and packages, without the results and virtualenvs beside them."""
    paths = [path.split("/") for path in tree.paths(*places.PYTHON_FOLDERS)]
    packages = {(parts[0], parts[1]) for parts in paths if parts[-1] == "__init__.py" and len(parts) in (3, 4)}
    return ["/".join(parts) for parts in paths if len(parts) == 2 or tuple(parts[:2]) in packages]
