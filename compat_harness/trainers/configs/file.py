"""A trainer config as it was written, in either layout."""

import math
import reprlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import compat_harness
from compat_harness.behaviors import BALL_NAME
from compat_harness.compatibility.features import Feature, Usage
from compat_harness.errors import UsageError
from compat_harness.system import yamlfile
from compat_harness.trainers.configs import keys
from compat_harness.trainers.configs.keys import KeyPath, Section
from compat_harness.trainers.trainer import Trainer

_MAPPINGS = (
    "hyperparameters",
    "network_settings",
    "memory",
    "reward_signals",
    "self_play",
    "behavioral_cloning",
    "pretraining",
)
_NUMBERS = (
    "batch_size",
    "buffer_size",
    "buffer_init_steps",
    "steps_per_update",
    "reward_signal_steps_per_update",
    "train_interval",
    "time_horizon",
    "summary_freq",
    "sequence_length",
    "team_change",
    "save_steps",
    "swap_steps",
)
_MAX_SECTIONS = 1000


@dataclass(frozen=True)
class TrainerConfig:
    origin: str
    is_nested: bool
    # For behaviours that `sections` does not name. None if the file has no default section.
    default: Section | None
    # Each is whole, with the default already merged in.
    sections: dict[str, Section]
    # The top-level keys of a nested file, other than the behaviours and the default.
    others: Section
    document: Section
    # One sentence for each invalid value. Those values are left out of the sections.
    flaws: tuple[str, ...]

    @property
    def layout(self) -> str:
        return "nested" if self.is_nested else "flat"

    @property
    def default_key(self) -> str:
        return "default_settings" if self.is_nested else "default"

    @property
    def device(self) -> str | None:
        """The device that it asks for, unless that is the CPU."""
        device = keys.get(self.others, ("torch_settings", "device"))
        return str(device) if device and device != "cpu" else None

    @property
    def has_memory(self) -> bool:
        if self.is_nested:
            return any(
                keys.get(each, ("network_settings", "memory")) is not None for each in self.every_section().values()
            )
        return any(each.get("use_recurrent") for each in self.every_section().values())

    @property
    def usage(self) -> Usage:
        """The features that training with it needs."""
        sections = self.every_section().values()
        types = {trainer_type(each, self.is_nested) for each in sections}
        settings = [(path, value) for each in sections for path, value in keys.leaves(each) if value is not None]
        paths = [path for path, _ in settings]
        shown = {
            Feature.MEMORY: self.has_memory,
            Feature.RESNET: any(path[-1] == "vis_encode_type" and value == "resnet" for path, value in settings),
            Feature.SAC: "sac" in types,
            Feature.GROUPS: "poca" in types,
            Feature.SELF_PLAY: any(path[0] == "self_play" for path in paths),
            Feature.DEMOS: any(path[-1] == "demo_path" for path in paths),
            Feature.CURRICULUM: self.others.get("environment_parameters") or self.others.get("curriculum"),
        }
        return Usage(frozenset(feature for feature, is_shown in shown.items() if is_shown))

    def require_no_flaws(self) -> None:
        if self.flaws:
            raise UsageError(f"{self.origin}: {self.flaws[0]}")

    def written_keys(self) -> dict[KeyPath, Any]:
        """Every key with its value, groups too. The path of a key in a section starts inside the section."""
        found = {}
        for path, _ in keys.leaves(self.document):
            section = 0 if path[0] in self.others else 2 if path[0] == "behaviors" else 1
            for length in range(section + 1, len(path) + 1):
                found[path[section:length]] = keys.get(self.document, path[:length])
        return found

    def numbers_as_text(self) -> dict[str, str]:
        """The keys whose number YAML read as text, which a trainer may not convert. All convert `max_steps`."""
        written = {} if self.is_nested else self.written_keys()
        as_text = {keys.dotted(path): value for path, value in written.items() if is_number_as_text(path, value)}
        return {key: value for key, value in as_text.items() if key != "max_steps"}

    @property
    def shortening_hides_text(self) -> bool:
        """Whether a short run replaces one of `numbers_as_text` with a real number, and so hides the mistake."""
        return any(key.rpartition(".")[2] in _NUMBERS for key in self.numbers_as_text())

    def every_section(self) -> dict[str, Section]:
        return self.sections if self.default is None else {self.default_key: self.default} | self.sections

    def section_name(self, behavior: str, version: str) -> str | None:
        """The section that is meant for a behaviour. None when only the default is, or nothing."""
        return next((name for name in (keys.trained_name(behavior, version), behavior) if name in self.sections), None)

    def without_settings(self, behaviors: list[str], version: str) -> list[str]:
        """The behaviours that the config has no settings for."""
        if self.default is not None:
            return []
        return [name for name in behaviors if self.section_name(name, version) is None]

    def not_found_by(self, version: str, behaviors: list[str]) -> list[str]:
        """The behaviours that this trainer finds no settings for, as when it cuts their names short."""
        missed = [name for name in behaviors if keys.trained_name(name, version) not in self.sections]
        return [name for name in missed if self.default is None or name in self.sections]


def read(path: Path) -> TrainerConfig:
    return from_document(yamlfile.read(path), str(path))


def built_in(trainer: Trainer) -> TrainerConfig:
    """3DBall's settings for every behaviour: the trainer's own where it has sources, else ours."""
    if trainer.snapshot and trainer.snapshot.config:
        name, content = trainer.snapshot.config
        document = yamlfile.parse(content, name)
    else:
        name = f"configs/trainer-{'nested' if trainer.dialect.nested_config else 'flat'}.yaml"
        package = Path(compat_harness.__file__).parent
        # A wheel carries `configs` inside the package; a clone has it beside the package.
        document = yamlfile.read(package / name if (package / name).exists() else package.parent / name)
    config = from_document(document, name)
    return replace(config, default=config.sections.get(BALL_NAME, config.default or {}), sections={})


def trainer_type(section: Section, is_nested: bool) -> str:
    return str(section.get("trainer_type" if is_nested else "trainer") or "ppo")


def from_document(document: Any, origin: str) -> TrainerConfig:
    if not isinstance(document, dict) or not document:
        raise UsageError(f"{origin} is not a trainer config.", fix="It needs `behaviors`, or a `default` section.")
    document = _with_text_keys(document)
    has_nested_keys = any(keys.of_file().find((name,)) for name in document)
    is_nested = "behaviors" in document or (has_nested_keys and "default" not in document)
    default_key = "default_settings" if is_nested else "default"
    flaws: list[str] = []
    named = _mapping(document.get("behaviors") or {}, "behaviors", flaws) if is_nested else document
    default = (
        None
        if document.get(default_key) is None
        else _without_invalid_numbers(document[default_key], default_key, flaws)
    )
    if len(named) > _MAX_SECTIONS:
        raise UsageError(f"{origin} has more than the limit of {_MAX_SECTIONS:,} sections.")
    sections = {}
    for name in named:
        if is_nested:
            sections[name] = _inheriting(default, _without_invalid_numbers(named[name] or {}, name, flaws))
        elif name != default_key:
            sections[name] = (default or {}) | _without_invalid_numbers(_resolve_alias(named, name) or {}, name, flaws)
    others = {name: value for name, value in document.items() if is_nested and name not in (default_key, "behaviors")}
    return TrainerConfig(origin, is_nested, default, sections, others, document, tuple(flaws))


def _resolve_alias(sections: Section, name: str) -> Any:
    """In the flat layout a behaviour may name another whose settings it shares."""
    value = sections[name]
    for _ in sections:
        if isinstance(value, str):
            value = sections.get(value, value)
    return value


def _with_text_keys(value: Any) -> Any:
    return {str(name): _with_text_keys(item) for name, item in value.items()} if isinstance(value, dict) else value


def _mapping(value: Any, place: str, flaws: list[str]) -> Section:
    if isinstance(value, dict):
        return value
    flaws.append(f"`{place}` should hold settings, not {reprlib.repr(value)}.")
    return {}


def _without_invalid_numbers(section: Any, place: str, flaws: list[str]) -> Section:
    """The section without values that should be numbers and are not. The trainer judges the other values."""
    sound = {}
    for name, value in _mapping(section, place, flaws).items():
        if value is not None and name in _NUMBERS and not _is_number(value):
            flaws.append(f"`{place}.{name}` should be a number, not {reprlib.repr(value)}.")
        elif isinstance(value, dict) or (value is not None and name in _MAPPINGS):
            sound[name] = _without_invalid_numbers(value, f"{place}.{name}", flaws)
        else:
            sound[name] = value
    return sound


def is_number_as_text(path: KeyPath, value: Any) -> bool:
    """YAML reads `3e-4` as text. Trainers of the nested layout convert it, and earlier ones only for some keys."""
    return isinstance(value, str) and _is_number(value) and not path[-1].endswith("_path")


def _is_number(value: Any) -> bool:
    try:
        return math.isfinite(float(value))
    except (OverflowError, TypeError, ValueError):
        return False


def _inheriting(default: Section | None, own: Section) -> Section:
    if default is not None and "reward_signals" in own:
        # Trainers fill the default section in before they merge, so its unwritten signal is inherited too.
        default = {"reward_signals": {"extrinsic": {}}} | default
    return _merged(default or {}, own)


def _merged(base: Section, changes: Section) -> Section:
    both = [name for name in changes if isinstance(changes[name], dict) and isinstance(base.get(name), dict)]
    return base | changes | {name: _merged(base[name], changes[name]) for name in both}
