"""A Unity project, or one scene in it."""

from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.errors import Exit, SetupError
from compat_harness.jobs.identify import package, training
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder, is_a_part
from compat_harness.projects import compiling
from compat_harness.projects.project import Project
from compat_harness.system.text import listed


def recognises(path: Path) -> bool:
    return bool(ProjectFolder.find(path) if is_a_part(path) else ProjectFolder.at(path))


def identify(path: Path) -> Identity:
    folder = ProjectFolder.find(path)
    assert folder is not None
    project = Project(folder, only_scene=folder.named_scene)
    held = project.held_package
    identity = Identity("project", notes=list(held.notes))
    identity.details = {"unity": folder.unity_version, "package_from": held.origin}
    identity.say("folder", str(project.root))
    identity.say("unity", folder.unity_version)
    identity.name_package(held.version, "not stated")
    identity.say("from", held.origin)
    if project.stated_package is None:
        _narrow_down(identity, project)
    scenes = project.scenes
    identity.behaviors = list(scenes.behaviors)
    for behavior, paths in scenes.behaviors.items():
        places = listed((Path(path).stem for path in paths), 3)
        team = f", team {behavior.team}" if any(each.team for each in scenes.behaviors) else ""
        identity.say("behaviour", f"{behavior.name}{team}: {behavior.describe()}; in {places}")
        identity.say("sensors", _sensors(behavior))
    for name in scenes.only_playing:
        identity.say("behaviour", f"{name}: runs a model, and trains in no scene that was read")
    seen = {behavior.name for behavior in scenes.behaviors} | set(scenes.only_playing)
    if trained := sorted({name for run in project.runs for name in run.behaviors} - seen):
        identity.say("behaviour", f"{listed(trained)}: in its checkpoints, and in no scene that was read")
    if project.stated_package is None:
        identity.next.append(
            "Choose a version of ML Agents in Unity's Package Manager, or mend the path in the manifest."
        )
    identity.next.append(f"See what another package would break: {command('upgrade', project.root, '--to', 'VERSION')}")
    if likeliest := project.stated_package or project.guessed_package:
        package.describe(identity, likeliest)
        training.advise(identity, project, likeliest)
    if project.stated_package:
        _judge_compiling(identity, project, project.stated_package)
    identity.notes += scenes.notes
    return identity


def _sensors(behavior: Behavior) -> str:
    shapes = ("x".join(map(str, shape)) for shape in behavior.observations)
    return ", ".join(f"{name or 'unnamed'} ({shape})" for name, shape in zip(behavior.sensors, shapes, strict=False))


def _judge_compiling(identity: Identity, project: Project, own: Package) -> None:
    problems = compiling.problems(project.folder, own)
    if problems:
        message, fix = " ".join(each.message for each in problems), " ".join(each.fix for each in problems)
        identity.fail(SetupError(message, fix=fix), Exit.INCOMPATIBLE)
        # No trainer is of use until the package compiles.
        identity.next = [fix, *identity.next[:1]]


def _narrow_down(identity: Identity, project: Project) -> None:
    guess = project.guess
    if guess.candidates:
        identity.list_packages("could be", guess.candidates)
    if guess.likeliest:
        identity.details["likeliest_package"] = guess.likeliest.version
        identity.say("most likely", f"{guess.likeliest.version}, {guess.reason}")
        identity.notes.append(f"The protocol and the trainers are those of package {guess.likeliest.version}.")
    identity.notes += [error.message for error in project.models.values() if isinstance(error, SetupError)]
