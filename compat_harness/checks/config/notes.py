"""What a result says about the user's config, whichever check used it."""

from compat_harness.behaviors import BALL, Behavior
from compat_harness.checks.config.refusal import CHOOSE_THE_BEHAVIORS
from compat_harness.players import own_behaviors
from compat_harness.session.setup import Setup
from compat_harness.system.text import listed
from compat_harness.trainers.configs import TrainerConfig, keys, paths


def guessed_shapes(setup: Setup) -> list[str]:
    """The behaviours to which the harness gave 3DBall's shapes, since it knew only their names."""
    guessed = (each.name for each in _made_up(setup) if each.describe() == BALL.describe())
    return [name for name in dict.fromkeys(guessed) if name != BALL.name]


def on_sections(setup: Setup, config: TrainerConfig, behaviors: list[str]) -> list[str]:
    """Notes on which sections applied to which behaviours, where that is not obvious."""
    version, notes = setup.trainer.version, []
    if made_up := _made_up(setup):
        agents = dict.fromkeys(f"{each.name} ({each.describe()})" for each in made_up)
        teams = ", on two teams" if any(each.team for each in made_up) else ""
        notes.append(
            f"The harness made up agents for the config's sections{teams}: {listed(agents, most=len(agents))}. "
            f"Their shapes are those of the section's demo, or else 3DBall's. For your own, {CHOOSE_THE_BEHAVIORS}."
        )
    used = {name: config.section_name(name, version) for name in behaviors}
    on_default = [name for name, section in used.items() if section is None]
    if on_default and config.sections and config.default is not None:
        notes.append(f"No section names {listed(on_default)}, so `{config.default_key}` applies.")
    sections = {section or config.default_key for section in used.values()}
    for file in paths.named_files(config):
        if file.is_demo and file.section in sections and not file.path.exists():
            notes.append(f"The demo that `{keys.dotted(file.key)}` names is absent: {file.path}.")
    return notes


def not_tested(setup: Setup, config: TrainerConfig, behaviors: list[str]) -> list[str]:
    phrases = []
    if guessed := guessed_shapes(setup):
        phrases.append(f"your own agents of {listed(guessed)}, since ours ran under that name with 3DBall's shapes")
    elif made_up := [each.name for each in _made_up(setup) if each.name != BALL.name]:
        phrases.append(f"your own agents of {listed(dict.fromkeys(made_up))}, since ours ran with their demo's shapes")
    used = {config.section_name(name, setup.trainer.version) for name in behaviors}
    if unused := [name for name in config.sections if name not in used]:
        phrases.append(f"the config's sections for {listed(unused)}, which the player has no agents of")
    return phrases


def _made_up(setup: Setup) -> list[Behavior]:
    if setup.package and setup.package.project:
        return []
    named = own_behaviors.named_by_trainer_config(setup.settings)
    return [behavior for behavior in setup.player.behaviors if behavior in named]
