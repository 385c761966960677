"""Whether the trainer config has a section for each behaviour that trains, and a behaviour for each section."""

import re
from pathlib import Path

from compat_harness.checks.check import Reading
from compat_harness.checks.project.review import Review
from compat_harness.errors import HarnessError
from compat_harness.projects.agents import Agent
from compat_harness.system.text import listed
from compat_harness.trainers.configs import TrainerConfig, keys


def review(reading: Reading, found: Review) -> None:
    place_of = reading.training.project.files.place_of
    if not reading.training.cast.training:
        return
    read = {}
    for path in reading.configs:
        try:
            read[path.absolute()] = reading.training.project.config(path)
        except HarnessError as error:
            found.unread("config", place_of(path.absolute()), error)
    for path, config in read.items():
        _unused(reading, config, path, found)
        _unnamed(reading, config, list(read.values()), place_of(path), found)
    if len(reading.configs) > 1:
        found.cannot_tell(
            "which of {} is your config (name it with --trainer-config)", listed(map(place_of, reading.configs))
        )


def _unnamed(reading: Reading, config: TrainerConfig, every: list[TrainerConfig], where: str, found: Review) -> None:
    """Of several configs that fit, the user may mean any. So only what `every` one lacks is a break."""
    training, trainer = reading.training, reading.trainer
    version, meant = trainer.version if trainer else "", set(training.agents_under(config))
    refuses = trainer is not None and (not config.is_nested or keys.at_least(version, keys.sections_required_since()))

    def all_lack(name: str) -> bool:
        return len(every) == len(reading.configs) and all(each.without_settings([name], version) for each in every)

    lacking: dict[tuple[str, bool], list[Agent]] = {}
    for agent in training.cast.training:
        for name in config.without_settings(agent.names, version):
            lacking.setdefault((name, agent in meant), []).append(agent)
    for (name, is_meant), agents in lacking.items():
        if not is_meant:
            effect = "It is taken to be for other scenes."
        elif refuses and trainer:
            effect = f"Trainer {trainer.name} refuses that."
        else:
            effect = f"Trainers from {keys.sections_required_since()} refuse that, and earlier ones use defaults."
        keeps_its_name = any(agent.surely_trains_under_its_name for agent in agents)
        if is_meant and not keeps_its_name:
            effect += " A script may change its name or its Behavior Type first."
        scenes = listed(dict.fromkeys(Path(agent.scene).stem for agent in agents), 3)
        message = f'The config has no section for "{name}", which trains in {scenes}. {effect}'
        fix = f'Add a section called "{keys.trained_name(name, version)}", or rename the behaviour.'
        is_certain = is_meant and keeps_its_name and all_lack(name)
        found.add("config", "behavior-not-in-config", message, where, fix, breaks=is_certain and refuses)


def _unused(reading: Reading, config: TrainerConfig, path: Path, found: Review) -> None:
    training = reading.training
    for name in config.sections:
        if not training.is_used_somewhere(name):
            where = training.project.files.place_of(path)
            lines = enumerate(path.read_text(encoding="utf-8", errors="replace").splitlines(), 1)
            number = next((number for number, line in lines if re.match(rf"\W*{re.escape(name)}\W?:", line)), None)
            names = listed(dict.fromkeys(agent.behavior.name for agent in training.cast.training))
            message = f'No behaviour in the project is called "{name}", so this section is not used.'
            fix = f"Remove it, or give it the name of a behaviour: {names}."
            found.add("config", "section-unused", message, f"{where}:{number}" if number else where, fix, breaks=False)
