"""The behaviours of a player whose agents the harness makes up."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from compat_harness.behaviors import BALL, BALL_NAME, Behavior, leaves_its_folder
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import demos as demo
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.settings import Settings
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers.configs import TrainerConfig, paths
from compat_harness.trainers.configs.keys import Section

if TYPE_CHECKING:
    from compat_harness.projects.training import Behaviors

MAX_BEHAVIORS = 8
_SCRIPTS = "what your scripts do as the game runs"


def asked_for(package: Package, settings: Settings) -> tuple[Behavior, ...]:
    """Empty when the settings leave the choice to the scene, or to 3DBall."""
    if package.project and not settings.behaviors:
        return _of_the_project(package.project, settings).behaviors
    return settings.behaviors or named_by_trainer_config(settings)


def not_tested(package: Package, settings: Settings, ran: tuple[Behavior, ...]) -> list[str]:
    """What is left of a user's project, when a player of ours has run these behaviours in its place."""
    if package.project is None:
        return []
    if settings.behaviors and ran[0].name == settings.behaviors[0].name:
        return [f"{_SCRIPTS}, since our agents ran with the shapes under `behaviors`"]
    with suppress(SetupError):
        own = _of_the_project(package.project, settings)
        if ran[0].name == own.behaviors[0].name:
            return [f"{_SCRIPTS}, since our agents ran with your behaviours' names and shapes", *own.left_out]
    return []  # The check has agents of its own.


def _of_the_project(folder: ProjectFolder, settings: Settings) -> "Behaviors":
    # Imported only now, since most runs have no project.
    from compat_harness.projects import training

    trained = training.of(folder, settings.scene)
    return trained.behaviors(trained.project.config(settings.trainer_config) if settings.trainer_config else None)


def named_by_trainer_config(settings: Settings) -> tuple[Behavior, ...]:
    """Empty when the user chose the behaviours, or when 3DBall is what the file is for."""
    if settings.trainer_config is None or settings.scene or settings.behaviors:
        return ()
    found = meant_by(trainer_config.read(settings.trainer_config))
    return () if found == (BALL,) else found


def meant_by(config: TrainerConfig) -> tuple[Behavior, ...]:
    """One behaviour for each section, with an opponent where it asks for self-play."""
    names = list(config.sections)
    # Before 0.17, upstream kept the settings of all its examples in one file.
    if not names or (len(names) > MAX_BEHAVIORS and BALL_NAME in names):
        names = [BALL_NAME]
    sections = {name: config.sections.get(name, config.default or {}) for name in names[:MAX_BEHAVIORS]}
    rivals = [name for name, section in sections.items() if section.get("self_play") is not None]
    found = []
    for name, section in sections.items():
        if leaves_its_folder(name):
            raise UsageError(
                f"{config.origin}: a behaviour called {name!r} would make the trainer write outside --output.",
                fix="Give it a name that is not a path.",
            )
        like = _shown_by_a_demo(config, name, section) or BALL
        team = rivals.index(name) % 2 if name in rivals else 0
        found.append(replace(like, name=name, agents=BALL.agents, team=team))
    if len(rivals) == 1:
        found += [replace(behavior, team=1) for behavior in found if behavior.name in rivals]
    return tuple(found)


def _shown_by_a_demo(config: TrainerConfig, name: str, section: Section) -> Behavior | None:
    """The shapes in the section's demo. Not for 3DBall: its shapes are known, so a demo that differs is wrong."""
    demos = [file.path for file in paths.in_section(config, name, section) if file.is_demo and name != BALL_NAME]
    return next(filter(None, map(demo.recorded_behavior, demos)), None)
