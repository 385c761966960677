"""Writes a config for one trainer: shortened for a test run, or complete for the user to keep."""

from dataclasses import dataclass

import yaml

from compat_harness.trainers.configs import keys, paths
from compat_harness.trainers.configs.changes import Change
from compat_harness.trainers.configs.file import TrainerConfig, trainer_type
from compat_harness.trainers.configs.keys import Section
from compat_harness.trainers.configs.shortening import Shortening
from compat_harness.trainers.configs.translation import Translation
from compat_harness.trainers.trainer import Trainer

_RESUMING = "the run resumes from its own checkpoint"


@dataclass(frozen=True)
class ShortRun:
    steps: int
    # How many agents each behaviour has, over all teams and players.
    agents: dict[str, int]
    already_trained: int = 0


@dataclass(frozen=True)
class Rendered:
    text: str
    changes: list[Change]
    # The behaviours that it has settings for, by the trainer's names. None when it has some for any.
    covered: frozenset[str] | None
    # With fewer steps than this, a healthy trainer may finish without an update.
    steps_for_an_update: int = 0


def for_a_run(config: TrainerConfig, trainer: Trainer, plan: ShortRun) -> Rendered:
    """Translated, shortened, and with absolute paths."""
    translation = _translation(config, trainer, for_the_harness=True)
    others = translation.of_others(config.others)
    sections, default = _translated(config, trainer, list(plan.agents), translation)
    agents = _agents_by_section(plan, trainer)
    needed = {}
    for name, section in [*sections.items(), *([] if default is None else [(config.default_key, default)])]:
        for file in paths.in_section(config, name, section):
            keys.put(section, file.key, str(file.path))
        # A trainer would load this in place of the checkpoint that it is told to resume from.
        if plan.already_trained and section.pop(paths.INIT_PATH, None):
            translation.record("dropped", name, (paths.INIT_PATH,), _RESUMING)
        count = agents.get(name, max(agents.values(), default=1))
        needed[name] = Shortening(name, section, translation).apply(plan.steps, plan.already_trained, count)
    earlier_run = paths.earlier_run(config)
    if earlier_run and keys.get(others, earlier_run.key) is not None:
        keys.put(others, earlier_run.key, None if plan.already_trained else str(earlier_run.path))
        if plan.already_trained:
            translation.record("dropped", None, earlier_run.key, _RESUMING)
    steps_needed = max((needed.get(name, needed.get(config.default_key, 0)) for name in agents), default=0)
    covered = frozenset(sections) if default is None else None
    return Rendered(_text(trainer, sections, default, others), translation.changes, covered, steps_needed)


def to_keep(config: TrainerConfig, trainer: Trainer, behaviors: list[str]) -> Rendered:
    """Translated, and nothing else."""
    translation = _translation(config, trainer, for_the_harness=False)
    others = translation.of_others(config.others)
    sections, default = _translated(config, trainer, behaviors, translation)
    covered = frozenset(sections) if default is None else None
    return Rendered(_text(trainer, sections, default, others), translation.changes, covered)


def _translation(config: TrainerConfig, trainer: Trainer, *, for_the_harness: bool) -> Translation:
    to_nested = trainer.dialect.nested_config
    return Translation(config.is_nested, to_nested, trainer.version, for_the_harness, trainer.published)


def _agents_by_section(plan: ShortRun, trainer: Trainer) -> dict[str, int]:
    """How many steps the trainer counts when every agent of a behaviour decides once."""
    agents: dict[str, int] = {}
    for behavior, count in plan.agents.items():
        name = keys.trained_name(behavior, trainer.version)
        agents[name] = agents.get(name, 0) + max(1, count) if trainer.dialect.counts_agent_steps else 1
    return agents


def _translated(
    config: TrainerConfig, trainer: Trainer, behaviors: list[str], translation: Translation
) -> tuple[dict[str, Section], Section | None]:
    """The named sections, and the default one if this trainer can be given it."""
    sections = dict(config.sections)
    has_default = _can_have_default(config, trainer)
    _record_layout(config, trainer, has_default, translation)
    for behavior in behaviors:
        name, meant = keys.trained_name(behavior, trainer.version), config.section_name(behavior, trainer.version)
        if meant is not None and meant != name:
            sections.setdefault(name, config.sections[meant])
            sections.pop(meant, None)
            translation.record("moved", None, (meant,), f'"{name}", as this trainer calls that behaviour')
        # Late trainers initialise only the behaviours that have a section, so giving one would change the run.
        elif meant is None and config.default is not None and not (has_default and paths.earlier_run(config)):
            sections[name] = config.default
    translated = {name: translation.of_section(name, section) for name, section in sections.items()}
    if config.default is None or not has_default:
        return translated, None
    return translated, translation.of_section(config.default_key, config.default)


def _can_have_default(config: TrainerConfig, trainer: Trainer) -> bool:
    if config.is_nested != trainer.dialect.nested_config and config.sections:
        return False  # Each layout has its own rule for what a named section inherits.
    # Named behaviours inherit every key of `default_settings`, and PPO's keys are errors for SAC.
    is_sac = {trainer_type(section, config.is_nested) == "sac" for section in config.every_section().values()}
    return not trainer.dialect.nested_config or (trainer.dialect.default_settings and len(is_sac) == 1)


def _record_layout(config: TrainerConfig, trainer: Trainer, has_default: bool, translation: Translation) -> None:
    to_nested = trainer.dialect.nested_config
    if config.default is not None and not has_default:
        translation.record("moved", None, (config.default_key,), "the section of each behaviour")
    elif config.default is not None and config.is_nested != to_nested:
        translation.record("moved", None, (config.default_key,), "default_settings" if to_nested else "default")
    if config.is_nested != to_nested:
        for name in config.sections:
            nested = ("behaviors", name)
            written, place = ((name,), keys.dotted(nested)) if to_nested else (nested, name)
            translation.record("moved", None, written, place)


def _text(trainer: Trainer, sections: dict[str, Section], default: Section | None, others: Section) -> str:
    if trainer.dialect.nested_config:
        document = ({} if default is None else {"default_settings": default}) | {"behaviors": sections} | others
    else:
        # The earliest trainers need the key even when it is empty.
        document = {"default": default or {}} | sections
    return yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False)
