"""The behaviours of a player whose agents the harness makes up."""

from dataclasses import replace

from compat_harness.behaviors import BALL, BALL_NAME, Behavior, leaves_its_folder
from compat_harness.errors import UsageError
from compat_harness.formats import demos as demo
from compat_harness.settings import Settings
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers.configs import TrainerConfig, paths
from compat_harness.trainers.configs.keys import Section

MAX_BEHAVIORS = 8


def asked_for(settings: Settings) -> tuple[Behavior, ...]:
    """Empty when the settings leave the choice to the scene, or to 3DBall."""
    return settings.behaviors or named_by_trainer_config(settings)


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
