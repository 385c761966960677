"""What a result says about the user's config, whichever check used it."""

from compat_harness.behaviors import BALL
from compat_harness.checks.check import Setup
from compat_harness.checks.config.refusal import CHOOSE_THE_BEHAVIORS
from compat_harness.players import own_behaviors
from compat_harness.system.text import listed
from compat_harness.trainers.config import TrainerConfig, keys, paths


def guessed_shapes(setup: Setup) -> list[str]:
    """The behaviours to which the harness gave 3DBall's shapes, since it knew only their names."""
    made_up = own_behaviors.named_by_trainer_config(setup.settings)
    found = [each.name for each in setup.player.behaviors if each in made_up and each.observations == BALL.observations]
    return [name for name in dict.fromkeys(found) if name != BALL.name]


def on_sections(setup: Setup, config: TrainerConfig, behaviors: list[str]) -> list[str]:
    """Which settings met which behaviours, where that is not plain."""
    version, notes = setup.trainer.version, []
    if guessed := guessed_shapes(setup):
        notes.append(
            f"The config names {listed(guessed)}, so the player has that with 3DBall's observations and actions. "
            f"For the real ones, {CHOOSE_THE_BEHAVIORS}."
        )
    used = {name: config.section_name(name, version) for name in behaviors}
    on_default = [name for name, section in used.items() if section is None]
    if on_default and config.sections and config.default is not None:
        notes.append(f"No section names {listed(on_default)}, so `{config.default_key}` applies.")
    if unused := [name for name in config.sections if name not in used.values()]:
        notes.append(f"These sections name no behaviour that the player showed, and never ran: {listed(unused)}.")
    sections = {section or config.default_key for section in used.values()}
    for file in paths.named_files(config):
        if file.is_demo and file.section in sections and not file.path.exists():
            notes.append(f"The demo that `{keys.dotted(file.key)}` names is absent: {file.path}.")
    return notes
