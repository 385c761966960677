"""Writes the trainer's config: tiny networks, a few updates each, and a curriculum in that trainer's form."""

import json
from pathlib import Path
from typing import Any

import yaml

from compat_harness.checks.features import kinds
from compat_harness.checks.features.kinds import Kind, Kinds
from compat_harness.checks.train import CONFIG_FILE
from compat_harness.trainers import configs
from compat_harness.trainers.configs import keys
from compat_harness.trainers.trainer import Trainer

PARAMETER = "lesson"
LESSONS = (2.5, -0.75)
DECISIONS = 32
# Early trainers reset for a new lesson, so it comes after the demonstrations are recorded.
_SECOND_LESSON_AT = 0.6
# The trainers that changed how a curriculum is given.
_ONE_FILE, _IN_THE_CONFIG, _BY_PARAMETER = "0.14.0", "0.17.0", "0.18.0"


def steps(trainer: Trainer) -> int:
    return DECISIONS * (kinds.PLAIN.agents if trainer.dialect.counts_agent_steps else 1)


def knows_the_curriculums_form(version: str) -> bool:
    return not any(kinds.leads_up_to(version, release) for release in (_ONE_FILE, _IN_THE_CONFIG, _BY_PARAMETER))


def write(folder: Path, trainer: Trainer, chosen: Kinds) -> list[str]:
    """Returns the flags that the trainer needs beside the config."""
    sections = {name: _section(trainer, kind) for name, kind in kinds.by_behavior(chosen).items()}
    nested = configs.from_document({"behaviors": sections}, CONFIG_FILE)
    document = yaml.safe_load(configs.to_keep(nested, trainer, []).text)
    if not trainer.dialect.nested_config:
        # SAC's keys up to 0.15, which a development version of 0.16 may still need. Spare keys do no harm here.
        document["default"] = {"num_update": 1, "train_interval": 4}
    flags = _add_curriculum(folder, trainer.version, document, list(sections)) if kinds.CURRICULUM in chosen else []
    (folder / CONFIG_FILE).write_text(yaml.safe_dump(document, sort_keys=False), encoding="utf-8")
    return flags


def _section(trainer: Trainer, kind: Kind | None) -> keys.Section:
    section: keys.Section = {
        "trainer_type": "ppo",
        "max_steps": steps(trainer),
        "time_horizon": 6,
        "summary_freq": steps(trainer) // 2 - 1,
        "threaded": False,
        "hyperparameters": {"batch_size": 16, "buffer_size": 20},
        "network_settings": {"normalize": True, "num_layers": 1, "hidden_units": 8},
    }
    for path, value in keys.leaves(kind.settings if kind else {}):
        keys.put(section, path, value)
    if kind is not kinds.SAC:
        section["hyperparameters"]["num_epoch"] = 1
    return section


def _add_curriculum(folder: Path, version: str, document: dict[str, Any], behaviors: list[str]) -> list[str]:
    measure = {"measure": "progress", "min_lesson_length": 1, "signal_smoothing": False}
    by_behavior = measure | {"thresholds": [_SECOND_LESSON_AT], "parameters": {PARAMETER: list(LESSONS)}}
    if keys.at_least(version, _BY_PARAMETER):
        criteria = measure | {"behavior": kinds.PLAIN.name, "threshold": _SECOND_LESSON_AT}
        lessons = [
            {"name": "First", "value": LESSONS[0], "completion_criteria": criteria},
            {"name": "Second", "value": LESSONS[1]},
        ]
        document["environment_parameters"] = {PARAMETER: {"curriculum": lessons}}
        return []
    if keys.at_least(version, _IN_THE_CONFIG):
        document["curriculum"] = {kinds.PLAIN.name: by_behavior}
        return []
    if keys.at_least(version, _ONE_FILE):
        (folder / "curriculum.yaml").write_text(yaml.safe_dump({kinds.PLAIN.name: by_behavior}), encoding="utf-8")
        return ["--curriculum=curriculum.yaml"]
    # These trainers need a file for every behaviour.
    (folder / "curriculum").mkdir(exist_ok=True)
    for name in behaviors:
        own = by_behavior if name == kinds.PLAIN.name else by_behavior | {"thresholds": [], "parameters": {}}
        (folder / "curriculum" / f"{name}.json").write_text(json.dumps(own), encoding="utf-8")
    return ["--curriculum=curriculum"]
