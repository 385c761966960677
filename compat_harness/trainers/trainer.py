"""The Python half of a pair, and how a name becomes one."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import Dialect, TrainerRelease
from compat_harness.compatibility.names import TrainerName
from compat_harness.compatibility.versions import ProtocolVersion, TrainerVersion, numbers, precedence
from compat_harness.declarations.fact import substitutions
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit
from compat_harness.source.trees import Tree
from compat_harness.system import cache
from compat_harness.trainers import distributions, existing, extras, pythons, snapshot, wheels
from compat_harness.trainers.existing import ExistingEnvironment
from compat_harness.trainers.extras import Extra
from compat_harness.trainers.snapshot import Snapshot


@dataclass(frozen=True)
class Trainer:
    """Its code is `snapshot` or `existing`, and with neither it comes from the package index."""

    name: str
    version: TrainerVersion
    release: TrainerRelease  # Its own row, or the row that stands in for it.
    dialect: Dialect
    protocol: ProtocolVersion | None
    port_flag: str | None
    channels_first: bool
    snapshot: Snapshot | None = None
    notes: tuple[str, ...] = ()
    existing: ExistingEnvironment | None = None
    extras: tuple[Extra, ...] = ()
    interpreter: pythons.Choice | None = None
    # Why `channels_first` is only that of the nearest release.
    unread_channel_order: str | None = None
    # For sources that are newer than every release: the day from which their dependencies come.
    own_date: str | None = None

    @property
    def identity(self) -> str:
        """Equal for trainers that would run the same code."""
        if self.existing:
            return self.existing.digest
        own = self.snapshot.digest if self.snapshot else self.version
        if self.own_date:
            own += f"@{self.own_date}"
        if not self.extras and self.interpreter is None:
            return own
        return f"{own}+{cache.fingerprint([[extra.identity for extra in self.extras], self.interpreter])}"

    @property
    def as_declared(self) -> TrainerRelease:
        """Its catalogue row, updated with what its own source declares."""
        return replace(
            self.release,
            version=self.version,
            protocol=self.protocol or self.release.protocol,
            port_flag=self.port_flag or self.release.port_flag,
            channels_first=self.channels_first,
            dialect=self.dialect,
        )

    @property
    def published(self) -> bool:
        """Whether this is code from the package index, as released, with nothing added."""
        return self.snapshot is None and self.existing is None and not self.extras

    @property
    def catalogued(self) -> bool:
        """Whether it is installed from the package index, and has a row and a pinned set of its own."""
        return self.snapshot is None and self.existing is None and self.version == self.release.version


def resolve(
    name: TrainerName,
    repository: Repository | None,
    extra_requirements: Sequence[str] = (),
    interpreter: str | None = None,
    *,
    from_wheels: bool = False,
) -> Trainer:
    """With `from_wheels`, the local trainer is what its distributions would ship."""
    if name.path:
        if extra_requirements or interpreter:
            raise UsageError(
                f"--with and --interpreter cannot go with --python={name}, which is tested as it is.",
                fix="Leave them out, or name a release, a ref or `local` instead.",
            )
        return _in_environment(name.text, name.path)
    added = tuple(extras.parse(text) for text in dict.fromkeys(extra_requirements))
    chosen = pythons.choose(interpreter) if interpreter else None
    trainer = _to_install(name, repository)
    if from_wheels and name.is_local and trainer.snapshot:
        trainer = replace(trainer, snapshot=wheels.as_shipped(trainer.snapshot))
    notes = [note for extra in added if extra.sources for note in extra.sources.notes(extra.text)]
    return replace(trainer, extras=added, interpreter=chosen, notes=(*trainer.notes, *notes))


def published(release: TrainerRelease, name: str | None = None) -> Trainer:
    return Trainer(
        name=name or release.version,
        version=release.version,
        release=release,
        dialect=release.dialect,
        protocol=release.protocol,
        port_flag=release.port_flag,
        channels_first=release.channels_first,
    )


def _release_for(version: TrainerVersion) -> TrainerRelease:
    """The row whose dependencies suit sources of this version.

    `X.devN` leads up to release X. If there is no such release, the sources are newer than the catalogue.
    """
    wanted = numbers(version)
    rows = catalog.trainers()
    if wanted and catalog.trainer_at_or_before(wanted) is None:
        return rows[0]
    return next((row for row in rows if numbers(row.version) == wanted), rows[-1])


def _to_install(name: TrainerName, repository: Repository | None) -> Trainer:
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
        return _from_source(name.text, repository.working_tree, repository)
    return _from_source(name.text, repository.at(find_commit(repository, name.ref), name.ref), repository)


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
        trainer = _as_declared(name, version, tree, nearest)
    note = (
        f"Trainer {version} is not in the catalogue. It runs with the dialect and interpreter of "
        f"{nearest.version}, and with today's dependencies unless --deps gives a date."
    )
    return replace(trainer, notes=(note, *trainer.notes))


def _from_source(name: str, tree: Tree, repository: Repository) -> Trainer:
    if not tree.paths(places.ENVS_DISTRIBUTION) or not tree.paths(places.TRAINERS_ROOT):
        raise SetupError(
            f"{tree.label} holds no trainer: it needs {places.ENVS_DISTRIBUTION}/ and {places.TRAINERS_ROOT}/."
        )
    declared = TrainerDeclarations(tree)
    version = declared.version.required()
    trainer = _as_declared(name, version, tree, _release_for(version))
    taken = snapshot.take(tree, declared)
    trainer = replace(trainer, snapshot=taken, notes=trainer.notes + taken.sources.notes(f"trainer {name}"))
    newest = catalog.trainers()[-1]
    if precedence(version)[0] <= precedence(newest.version)[0]:
        return trainer
    return replace(trainer, own_date=max(_date_of(taken, repository), newest.dependencies_as_of))


def _date_of(taken: Snapshot, repository: Repository) -> str:
    """The commit's day, or today if the requirements have been edited since. Other edits keep the environment."""
    today = datetime.datetime.now(datetime.timezone.utc).date()
    if taken.commit is None:
        return today.isoformat()
    committed = TrainerDeclarations(repository.at(taken.commit))
    is_edited = any(committed.install_inputs(folder) != lines for folder, lines in taken.install_inputs.items())
    return (today if is_edited else min(repository.day_of(taken.commit), today)).isoformat()


def _in_environment(name: str, path: Path) -> Trainer:
    environment = existing.read(path)
    version = environment.trainer_version
    if version is None:
        raise SetupError(
            f"{environment.python} has neither mlagents nor mlagents_envs.",
            fix="Install one there, or name a release such as 0.28.0.",
        )
    if (wanted := numbers(version)) and catalog.trainer_at_or_before(wanted) is None:
        oldest = catalog.trainers()[0].version
        raise SetupError(f"{name} holds trainer {version}, and the oldest that can be tested is {oldest}.")
    return replace(_as_declared(name, version, environment.tree, _release_for(version)), existing=environment)


def _as_declared(name: str, version: TrainerVersion, tree: Tree, release: TrainerRelease) -> Trainer:
    """Read from the source, because a development version may not speak like its release yet."""
    declared = TrainerDeclarations(tree, release)
    # mlagents_envs alone has no command line to read.
    notes = substitutions(declared.dialect) if tree.paths(places.TRAINERS_ROOT) else []
    return Trainer(
        name=name,
        version=version,
        release=release,
        dialect=declared.dialect.required(),
        # These two stay unknown if they are unread, since the run itself shows them.
        protocol=declared.protocol.read,
        port_flag=declared.port_flag.read,
        channels_first=declared.channels_first.required(),
        notes=tuple(notes),
        unread_channel_order=next(iter(substitutions(declared.channels_first)), None),
    )
