"""Pure rules that say what a trainer's exception means for a config: the key, the cause and the fix."""

import re
from dataclasses import replace

from compat_harness.checks.config.trial import TrainerException
from compat_harness.formats.logs import diagnosis
from compat_harness.results import Judgement, Reason, failed, unproven
from compat_harness.system.text import listed, one_line
from compat_harness.trainers.configs import TrainerConfig, fit, keys, paths
from compat_harness.trainers.configs.keys import KeyPath
from compat_harness.trainers.trainer import Trainer

INVALID = "trainer-config-invalid"
CHECKPOINT_REFUSED = "checkpoint-refused"
CHOOSE_THE_BEHAVIORS = "give --scene, a --player of your own, or the shapes under `behaviors` in the --config"

_READS_A_DEMO = {"demo_to_buffer", "load_demonstration"}
_READS_A_CHECKPOINT = {
    "handle_existing_directories",
    "validate_existing_directories",
    "setup_init_path",
    "_load_graph",
    "_load_model",
}
_NOT_THERE = r"^FileNotFoundError|Could not initialize from|could not be (found|loaded)"
_NO_GPU = r"CUDA|NVIDIA|MPS|not linked with support"
_NAMES_A_KEY = r"The option (.+?) was specified|hyper-?parameter (\w+) could not"
COMPUTED_WITH_TEXT = r"TypeError: .*(\bstr\b|multiply sequence|<U\d+)"
_WRITE_NUMBERS = "Write each without quotes or an exponent, as in 0.0003."
_MESSAGE_WIDTH = 400
_FROM_HERE = "A relative path starts from the current folder, as it does for mlagents-learn."


def set_up_problem(raised: TrainerException, config: TrainerConfig) -> Judgement | None:
    """What is wrong with the machine or with a file that the config names, and not with the config."""
    if config.device and re.search(_NO_GPU, raised.message):
        message = f"The config asks for the device {config.device}, and the trainer cannot use one here."
        fix = "Run on a machine that has it, with a torch that supports it, or set `torch_settings.device` to cpu."
        return _untested("gpu-missing", message, fix, raised)
    is_absent = re.search(_NOT_THERE, f"{raised.name}: {raised.message}")
    if _READS_A_DEMO.intersection(raised.functions):
        if is_absent:
            return _untested(
                "demo-missing", "A demo is absent.", f"Put it there, or mend the path. {_FROM_HERE}", raised
            )
        demos = listed(dict.fromkeys(file.written for file in paths.named_files(config) if file.is_demo))
        message = f"The demo ({demos}) does not fit the behaviour, or this trainer cannot read it."
        fix = f"Record it again with this player. If it is for another player, {CHOOSE_THE_BEHAVIORS}."
        return _untested("demo-misfit", message, fix, raised)
    if is_absent and _READS_A_CHECKPOINT.intersection(raised.functions):
        fix = f"Mend `init_path` or `initialize_from`. {_FROM_HERE}"
        return _untested("checkpoint-missing", "The checkpoint to start from is absent.", fix, raised)
    return None


def judged(raised: TrainerException, config: TrainerConfig, trainer: Trainer, behaviors: list[str]) -> Judgement:
    """`config-refused`, for an exception that the config is known to have caused."""
    key = key_at_fault(raised, config, trainer)
    place = f", at `{key}`" if key else ""
    message = f"Trainer {trainer.name} refuses {config.origin} as written{place}. {_said(raised)}"
    cause, fix = INVALID, _fix(config, trainer, behaviors, key)
    if mark := diagnosis.named("byte-order-mark").found_in([raised.message]):
        fix = f"{mark.why} {mark.fix}"
    elif _READS_A_CHECKPOINT.intersection(raised.functions):
        cause, fix = CHECKPOINT_REFUSED, "Start from a checkpoint that this trainer wrote, named as it expects."
    return replace(failed(Reason.CONFIG_REFUSED, message, fix=fix, shown_by=_line_of(raised)), cause=cause)


def key_at_fault(raised: TrainerException, config: TrainerConfig, trainer: Trainer) -> str | None:
    """As the file spells it. None if nothing points to one."""
    written = config.written_keys()
    if _READS_A_CHECKPOINT.intersection(raised.functions):
        return next((keys.dotted(file.key) for file in paths.named_files(config) if not file.is_demo), None)
    if named := re.search(_NAMES_A_KEY, raised.message):
        return _in_full(named[1] or named[2], raised.keys, written)
    lacking = [misfit.key for misfit in fit.misfits(config, trainer.version, trainer.dialect.nested_config)]
    if raised.keys:
        below = [key for key in lacking if raised.keys[-1] in key.split(".")]
        return below[0] if below else _in_full(raised.keys[-1], raised.keys[:-1], written)
    if lacking:
        return lacking[0]
    # The longest name is the most telling: `sequence_length` rather than `memory`.
    mentioned = [path for path, value in written.items() if _mentions(raised.message, path[-1], value)]
    return keys.dotted(max(mentioned, key=lambda path: len(path[-1]))) if mentioned else None


def no_settings(config: TrainerConfig, behaviors: list[str], trainer: Trainer) -> Judgement:
    """The judgement for a config that has no settings for these behaviours."""
    message = f"{config.origin} has no settings for {_quoted(behaviors)}, which the player has."
    return replace(unproven(message, fix=_name_them(config, behaviors, trainer)), cause="behavior-not-in-config")


def numbers_as_text(config: TrainerConfig) -> Judgement | None:
    """The judgement for a config with numbers that YAML reads as text. None if it has none."""
    found = [f"`{key}: {value}`" for key, value in config.numbers_as_text().items()]
    if not found:
        return None
    message = f"YAML reads {listed(found, most=len(found))} as text, which this trainer converts only for some keys."
    return replace(unproven(message, "trainer", fix=_WRITE_NUMBERS, shown_by=COMPUTED_WITH_TEXT), cause=INVALID)


def _fix(config: TrainerConfig, trainer: Trainer, behaviors: list[str], key: str | None) -> str:
    if move := fit.misplaced(config):
        return move
    if found := fit.misfits(config, trainer.version, trainer.dialect.nested_config):
        sentences = [misfit.sentence for misfit in found]
        if takers := fit.trainers_with_every_key(config):
            span = takers[0] if len(takers) == 1 else f"{takers[0]} to {takers[-1]}"
            sentences.append(f"Trainer {span} has all that the file uses.")
        return " ".join(sentences)
    if key is None and (unnamed := config.not_found_by(trainer.version, behaviors)):
        return _name_them(config, unnamed, trainer)
    if key in fit.unknown_keys(config):
        nearest = fit.nearest_key(key or "", config.is_nested)
        return f"No catalogued trainer has `{key}` there. " + (
            f"Did you mean `{nearest}`?" if nearest else "Remove it."
        )
    return f"Mend {f'`{key}`' if key else 'the file'} as the trainer's message says."


def _name_them(config: TrainerConfig, behaviors: list[str], trainer: Trainer) -> str:
    wanted = [keys.trained_name(name, trainer.version) for name in behaviors]
    fix = f"Add a section called {_quoted(wanted)}"
    if wanted != behaviors:
        fix += ", which is all that this trainer keeps of the name"
    return f"{fix}. The file has {_quoted(list(config.sections)) or 'none'}."


def _in_full(name: str, above: tuple[str, ...], written: dict[KeyPath, object]) -> str:
    candidates = [path for path in written if path[-1] == name and set(above) <= set(path)]
    return keys.dotted(candidates[0]) if candidates else name


def _mentions(message: str, name: str, value: object) -> bool:
    words = re.escape(name).replace("_", "[_ ]")
    if not isinstance(value, dict) and re.search(rf"\b{words}\b", message):
        return True
    return isinstance(value, str) and repr(value) in message


def _untested(cause: str, message: str, fix: str, raised: TrainerException) -> Judgement:
    judgement = unproven(f"{message} {_said(raised)}", "trainer", fix=fix, shown_by=_line_of(raised))
    return replace(judgement, cause=cause)


def _said(raised: TrainerException) -> str:
    text = one_line(raised.message)
    if len(text) > _MESSAGE_WIDTH:
        text = f"{text[:_MESSAGE_WIDTH]}..."
    return f'It says: "{raised.name}: {text}"'


def _line_of(raised: TrainerException) -> str:
    return rf"^[\w.]*{re.escape(raised.name)}\b"


def _quoted(names: list[str]) -> str:
    return listed(f'"{name}"' for name in names)
