"""Applies every rule to a project."""

from compat_harness.checks.check import Reading
from compat_harness.checks.project import counts, deciding, known_faults, models, package_api, sections
from compat_harness.checks.project.review import Review
from compat_harness.errors import SetupError
from compat_harness.formats.scenes.loader import ABSENT
from compat_harness.packages.unity_project import MANIFEST
from compat_harness.projects import compiling
from compat_harness.projects.agents import Agent
from compat_harness.projects.files import is_imported
from compat_harness.projects.training import Training
from compat_harness.source.manifests import VERSION_FILE

_OPEN_IT = "Open the project once in Unity, which leaves a copy of the package in it."


def applied(reading: Reading) -> Review:
    training, found = reading.training, Review()
    _requirements(reading, found)
    _scripts(reading, found)
    counts.review(training.cast.agents, training.sources, found)
    deciding.review(training, found)
    _namesakes(training.cast.training, found)
    sections.review(reading, found)
    models.review(training, reading.package, found)
    if reading.package:
        known_faults.review(training, reading.package, found)
    _unread(training, found)
    return found


def _requirements(reading: Reading, found: Review) -> None:
    folder = reading.training.project.folder
    if reading.package is None:
        return
    for problem in compiling.problems(folder, reading.package):
        found.add("requirements", problem.name, problem.message, VERSION_FILE, problem.fix, breaks=True)
    if folder.unity_version is None:
        found.unread(
            "requirements", VERSION_FILE, SetupError("It names no Editor.", fix="Open the project once in Unity.")
        )


def _scripts(reading: Reading, found: Review) -> None:
    sources = reading.training.sources
    if reading.package is None or any(package_api.MARK in code for code in sources.every.values()):
        try:
            package_api.review(sources, reading.with_source(), found)
        except SetupError as error:
            message = f"The package's source is not at hand, so scripts were not compared with it. {error.message}"
            fix = _OPEN_IT if reading.package else "Choose a version of ML Agents in Unity's Package Manager."
            found.unread("scripts", MANIFEST, SetupError(message, fix=fix))


def _namesakes(agents: list[Agent], found: Review) -> None:
    """A trainer has one network for each behaviour."""
    first: dict[object, Agent] = {}
    for agent in agents:
        if agent.unread_shapes or not agent.surely_trains_under_its_name:
            continue
        own = agent.behavior
        other = first.setdefault((agent.scene, own.name, own.team), agent)
        if other.behavior.describe() != own.describe():
            message = (
                f"This agent of {own.name} has {own.describe()}, and {other.where} has {other.behavior.describe()}. "
                "They cannot train together."
            )
            fix = "Give them the same sensors and actions, or different behaviour names."
            # A script may switch all but one of them off, as for levels of difficulty.
            found.add("scene", "shapes-differ", message, agent.where, fix, breaks=False)


def _unread(training: Training, found: Review) -> None:
    for path, error in training.project.files.unread_places.items():
        found.unread("scripts" if is_imported(path) else "config", path, error)
    for path, error in training.sources.unread.items():
        found.unread("scripts", path, error)
    for path, error in training.cast.unread.items():
        found.unread("scene", path, error)
    for sentence, path in training.cast.unread_parts.items():
        # Unity, too, opens a scene without a prefab that is missing.
        if sentence.endswith(ABSENT):
            found.cannot_tell("the prefabs that {} refers to and the project lacks", path)
        else:
            found.unread("scene", path, SetupError(sentence))
