"""The `upgrade` command: the requirements, scripts, models and training files that another package breaks."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.errors import Exit, SetupError, UsageError
from compat_harness.jobs.upgrade import extensions, lock_file, manifest, models, requirements, stored_values, training
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Patch
from compat_harness.jobs.upgrade.scripts import Scripts
from compat_harness.jobs.upgrade.scripts.api import Api
from compat_harness.packages import by_name
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects.files import is_imported
from compat_harness.projects.project import Project
from compat_harness.source.repository import Repository
from compat_harness.source.trees import Tree
from compat_harness.system.progress import Progress

_LEVELS = ("break", "warning", "info")


@dataclass(frozen=True)
class Upgrade:
    old: str | None
    new: str
    trainer: str | None
    findings: list[Finding]
    # What was assumed about either package.
    notes: list[str]
    # None unless one was asked for. Empty if nothing could be patched.
    patch: bytes | None = None

    @property
    def status(self) -> Exit:
        """A project that was read only in part never passes."""
        if any(finding.level == "break" for finding in self.findings):
            return Exit.INCOMPATIBLE
        return Exit.UNTESTED if any(finding.kind == UNREAD for finding in self.findings) else Exit.OK


def upgrade(
    folder: Path,
    to: str,
    start: str | None,
    repository: Repository | None,
    progress: Progress,
    *,
    with_patch: bool = False,
) -> Upgrade:
    """`start` names the package that the project has now, where its own files do not."""
    found, new = _project_at(folder), _named("--to", to, repository)
    project, entry = Project(found), _entry(to, new, found)
    old, notes = (_named("--from", start, repository), []) if start else _held(project)
    packages = [package for package in (old, new) if package]
    notes += [note for package in packages for note in package.assumptions]
    if old:
        old, why_no_old = _with_source(old, repository, progress)
    else:
        why_no_old = SetupError("It is not known which package the project has.", fix="Name it with --from.")
    new, why_no_new = _with_source(new, repository, progress)
    if new.tree is None and not new.release.source_checked:
        notes.append(f"What is known of package {new.release.version} rests on its changelog, and not on its source.")
    if old and old.own_version == new.own_version and not start:
        notes.append("The project names this package already. To find what is left from an earlier one, give --from.")
    move = Move(project, old, new, Patch(project) if with_patch else None)
    findings = [
        *manifest.findings(move, entry),
        *lock_file.findings(move, entry),
        *requirements.findings(move),
        *(
            move.unread("scripts" if is_imported(path) else "config", path, why)
            for path, why in project.files.unread_places.items()
        ),
        *_in_scripts_and_scenes(move, why_no_old or why_no_new, repository, progress),
        *models.findings(move),
        *training.findings(move),
    ]
    findings = [finding for finding in findings if not (finding.where or "").startswith(move.sdk_folders)]
    findings = sorted(dict.fromkeys(findings), key=lambda finding: _LEVELS.index(finding.level))
    trainer = move.trainer.version if move.trainer else None
    patch = move.patch.content() if move.patch else None
    return Upgrade(old.own_version if old else None, new.own_version, trainer, findings, [*dict.fromkeys(notes)], patch)


def _in_scripts_and_scenes(
    move: Move, why_no_source: SetupError | None, repository: Repository | None, progress: Progress
) -> Iterator[Finding]:
    scripts, api = Scripts(move), None
    if scripts.use_the_package or move.project.files.imported(".unity", ".prefab"):
        try:
            if why_no_source:
                raise why_no_source
            assert move.old
            extended = None
            if scripts.use_the_extensions and move.old.name != move.new.name:
                extended = yield from _extensions(move, repository, progress)
            api = Api(move.old, move.new, scripts.library.renamed_types if scripts.library else {}, extended)
        except SetupError as error:
            message = f"The scripts, and the values that scenes store, were unread. {error.message}"
            yield Finding("warning", "scripts", UNREAD, message, fix=error.fix)
    yield from scripts.findings(api)
    if api:
        yield from stored_values.findings(move, api, scripts.index)


def _extensions(
    move: Move, repository: Repository | None, progress: Progress
) -> Generator[Finding, None, tuple[Tree, Tree] | None]:
    """Gives both packages with their extensions, or None if those cannot be had."""
    try:
        trees = extensions.with_packages(move, repository, progress)
        yield from extensions.lost_components(move, *trees)
    except SetupError as error:
        fix = "Give --repo a clone of ML-Agents that has the releases' tags."
        yield Finding("warning", "scripts", UNREAD, f"The extensions package was unread. {error.message}", fix=fix)
        return None
    return trees


def _entry(to: str, new: Package, project: ProjectFolder) -> str | None:
    """How the project's manifest would name the new package."""
    name = parse_package(to)
    if name.path and not name.release and (place := project.package_at(str(name.path.resolve()))):
        return f"file:{place.as_posix()}"
    return new.own_version if new.catalogued or new.tree is None else None


def _project_at(folder: Path) -> ProjectFolder:
    project = ProjectFolder.find(folder.resolve())
    if project is None:
        raise UsageError(
            f"{folder.absolute()} is not a Unity project.",
            fix="Give the folder that holds Assets, Packages and ProjectSettings.",
        )
    return project


def _named(flag: str, text: str, repository: Repository | None) -> Package:
    name = parse_package(text)
    if not (name.release or name.path or repository or catalog.package_at_or_before(text.strip())):
        raise UsageError(
            f"{flag}={text} is not a package version, a release or a path.",
            fix=catalog.suggestion(text, catalog.package_names()[:-1]),
        )
    # A release is the published package, whatever tags the repository has.
    return by_name.resolve(name, None if name.release else repository)


def _held(project: Project) -> tuple[Package | None, list[str]]:
    notes = list(project.held_package.notes)
    if project.stated_package is None and project.guess.likeliest:
        guess = project.guess
        notes.append(f"Its package is taken to be {project.guess.likeliest.version}, {guess.reason}. See --from.")
    return project.stated_package or project.guessed_package, notes


def _with_source(
    package: Package, repository: Repository | None, progress: Progress
) -> tuple[Package, SetupError | None]:
    """If its source cannot be fetched, gives the package as the catalogue knows it, and the error."""
    try:
        found = by_name.with_source(package, repository, progress)
    except SetupError as error:
        fix = "Give --to and --from the packages' folders or .tgz files, or --repo a clone that has their tags."
        return replace(package, name=package.own_version), SetupError(error.message, fix=fix)
    return replace(found, name=found.own_version), None
