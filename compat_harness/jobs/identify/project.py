"""A Unity project, or one scene in it."""

from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.jobs.identify import package
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.packages.unity_project import UnityProject
from compat_harness.projects import project_scenes, usage
from compat_harness.projects.projects import Contents
from compat_harness.system.text import listed


def recognises(path: Path) -> bool:
    is_a_part = path.suffix.lower() == ".unity" or path.name in ("manifest.json", "packages-lock.json")
    return bool(UnityProject.enclosing(path) if is_a_part else UnityProject.at(path))


def identify(path: Path) -> Identity:
    project = UnityProject.enclosing(path)
    assert project is not None
    contents = Contents(project)
    held = contents.package
    identity = Identity("project", notes=list(held.notes))
    identity.details = {"unity": project.unity_version, "package_from": held.origin}
    identity.say("folder", str(project.root))
    identity.say("unity", project.unity_version)
    identity.name_package(held.version, "not stated")
    identity.say("from", held.origin)
    if contents.stated is None:
        _narrow_down(identity, contents)
    scenes = project_scenes.read(contents, path if path.suffix.lower() == ".unity" else None)
    identity.behaviors = list(scenes.behaviors)
    for behavior, paths in scenes.behaviors.items():
        places = listed((Path(path).stem for path in paths), 3)
        identity.say("behaviour", f"{behavior.name}: {behavior.describe()}; in {places}")
    for name in scenes.only_playing:
        identity.say("behaviour", f"{name}: runs a model, and trains in no scene that was read")
    seen = {behavior.name for behavior in scenes.behaviors} | set(scenes.only_playing)
    if trained := sorted({name for run in contents.runs for name in run.behaviors} - seen):
        identity.say("behaviour", f"{listed(trained)}: in its checkpoints, and in no scene that was read")
    if likeliest := contents.stated or contents.guessed:
        package.describe(identity, likeliest, usage.of(contents, scenes))
    identity.notes += scenes.notes
    _advise(identity, contents)
    return identity


def _narrow_down(identity: Identity, contents: Contents) -> None:
    guess = contents.guess
    if guess.candidates:
        identity.list_packages("could be", guess.candidates)
    if guess.likeliest:
        identity.details["likeliest_package"] = guess.likeliest.version
        identity.say("most likely", f"{guess.likeliest.version}, {guess.reason}")
        identity.notes.append(f"The protocol and the trainers are those of package {guess.likeliest.version}.")
    identity.notes += [error.message for error in contents.models.values() if isinstance(error, SetupError)]


def _advise(identity: Identity, contents: Contents) -> None:
    if contents.stated is None:
        identity.next.insert(
            0, "Choose a version of ML Agents in Unity's Package Manager, or mend the path in the manifest."
        )
    elif identity.recommended:
        identity.next.append(
            f"Test the pair: {command(f'--python={identity.recommended}', f'--csharp={contents.root}')}"
        )
    identity.next.append(
        f"See what another package would break: {command('upgrade', contents.root, '--to', 'VERSION')}"
    )
