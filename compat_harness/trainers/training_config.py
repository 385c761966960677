"""The trainer's config: read in either layout, and written in the trainer's own, shortened."""

import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

import compat_harness
from compat_harness.behaviors import BALL_NAME
from compat_harness.errors import UsageError
from compat_harness.releases.catalog import Dialect
from compat_harness.system import yamlfile
from compat_harness.trainers import layouts
from compat_harness.trainers.layouts import Section
from compat_harness.trainers.trainer import Trainer

# The rest of a nested file says where and how to run, which is the harness's to decide.
_KEPT = ("environment_parameters", "parameter_randomization", "engine_settings", "torch_settings")
_MAPPINGS = (
    "hyperparameters",
    "network_settings",
    "memory",
    "reward_signals",
    "self_play",
    "behavioral_cloning",
)
_COUNTS = (
    "batch_size",
    "buffer_size",
    "buffer_init_steps",
    "time_horizon",
    "summary_freq",
    "sequence_length",
)
_PATHS = ("demo_path", "init_path")
_UPDATES = 6


@dataclass(frozen=True)
class TrainingConfig:
    origin: str
    is_nested: bool
    # For behaviours that `sections` does not name. Each section is whole, with this already merged in.
    fallback: Section
    sections: dict[str, Section]
    others: Section

    def covers_any_name(self, dialect: Dialect) -> bool:
        """Named behaviours inherit every key of `default_settings`, and PPO's keys are errors for SAC."""
        kinds = {_kind(section) for section in (self.fallback, *self.sections.values())}
        return not dialect.nested_config or (dialect.default_settings and len(kinds) == 1)

    def render(self, dialect: Dialect, names: list[str], steps: int, *, already_trained: int = 0) -> str:
        def prepared(section: Section) -> Section:
            if self.is_nested != dialect.nested_config:
                section = layouts.nested(section) if dialect.nested_config else layouts.flat(section)
            if not dialect.nested_config:
                section = _template(nested=False).fallback | section
            return _shortened(copy.deepcopy(section), dialect, steps) | {"max_steps": already_trained + steps}

        sections = {name: prepared(self.sections.get(name, self.fallback)) for name in [*self.sections, *names]}
        default = prepared(self.fallback)
        if not dialect.nested_config:
            return yaml.dump({"default": default} | sections, Dumper=yaml.CSafeDumper)
        document = {"behaviors": sections} | self.others
        if self.covers_any_name(dialect):
            document["default_settings"] = default
        return yaml.dump(document, Dumper=yaml.CSafeDumper)


def for_trainer(trainer: Trainer, users_own: Path | None) -> TrainingConfig:
    if users_own:
        return read(users_own)
    if trainer.snapshot and trainer.snapshot.config:
        path, content = trainer.snapshot.config
        return _ball_only(_from_document(yamlfile.parse(content, path), path))
    return _template(nested=trainer.dialect.nested_config)


def read(path: Path) -> TrainingConfig:
    return _from_document(yamlfile.read(path), str(path))


def _template(*, nested: bool) -> TrainingConfig:
    name = f"configs/trainer-{'nested' if nested else 'flat'}.yaml"
    package = Path(compat_harness.__file__).parent
    # A wheel carries `configs` inside the package; a clone has it beside the package.
    path = package / name if (package / name).exists() else package.parent / name
    return _ball_only(_from_document(yamlfile.read(path), name))


def _ball_only(config: TrainingConfig) -> TrainingConfig:
    return replace(config, fallback=config.sections.get(BALL_NAME, config.fallback), sections={})


def _from_document(document: Any, origin: str) -> TrainingConfig:
    if not isinstance(document, dict) or not document:
        raise UsageError(f"{origin} is not a trainer config.", fix="It needs `behaviors`, or a `default` section.")
    is_nested = "behaviors" in document or "default_settings" in document
    default_key = "default_settings" if is_nested else "default"
    fallback = _checked(document.get(default_key) or {}, default_key, origin)
    named = _checked(document.get("behaviors") or {}, "behaviors", origin) if is_nested else document
    sections = {}
    for name, section in named.items():
        # In the flat layout a behaviour may name another whose settings it shares.
        own = _checked((named.get(section, section) if isinstance(section, str) else section) or {}, name, origin)
        if name != default_key:
            sections[str(name)] = _merged(fallback, own) if is_nested else fallback | own
    others = {key: document[key] for key in _KEPT if is_nested and key in document}
    return TrainingConfig(origin, is_nested, fallback, sections, others)


def _checked(section: Any, place: str, origin: str) -> Section:
    """Check what we compute with, and leave the rest for the trainer to judge."""
    if not isinstance(section, dict):
        raise UsageError(f"{origin}: `{place}` should hold settings, not {section!r}.")
    checked = dict(section)
    for key, value in section.items():
        if value is None:
            continue
        if isinstance(value, dict) or key in _MAPPINGS:
            checked[key] = _checked(value, f"{place}.{key}", origin)
        elif key in _PATHS:
            checked[key] = str(Path(str(value)).absolute())  # The trainer runs in another folder.
        elif key in _COUNTS:
            try:
                checked[key] = int(float(value))
            except (OverflowError, TypeError, ValueError) as error:
                raise UsageError(f"{origin}: `{place}.{key}` should be a number, not {value!r}.") from error
    return checked


def _merged(base: Section, changes: Section) -> Section:
    both = {key for key in changes if isinstance(changes[key], dict) and isinstance(base.get(key), dict)}
    return base | changes | {key: _merged(base[key], changes[key]) for key in both}


def _shortened(section: Section, dialect: Dialect, steps: int) -> Section:
    """Shrink the buffers so that several updates fit in the run. No value is raised."""

    def cap(settings: Section, key: str, limit: int) -> None:
        settings[key] = min(settings.get(key) or limit, limit)

    sizes = section
    memory = section if section.get("use_recurrent") else None
    if dialect.nested_config:
        section.setdefault("trainer_type", "ppo")
        sizes = section["hyperparameters"] = section.get("hyperparameters") or {}
        memory = (section.get("network_settings") or {}).get("memory")
    per_update = min(max(10, steps // _UPDATES), 1024)
    if _kind(section) == "sac":
        # SAC's buffer is a memory of past steps, not the interval between updates.
        sizes["buffer_init_steps"] = min(sizes.get("buffer_init_steps") or 0, per_update)
        cap(sizes, "batch_size", per_update)
    else:
        cap(sizes, "buffer_size", per_update)
        cap(sizes, "batch_size", sizes["buffer_size"])
    cap(section, "time_horizon", max(10, steps // 100))
    cap(section, "summary_freq", max(100, steps // 10))
    if memory is not None:
        cap(memory, "sequence_length", min(sizes["batch_size"], section["time_horizon"]))
    # A training thread races with the end of a short run, and a seed would no longer fix the result.
    return section | {"threaded": False}


def _kind(section: Section) -> str:
    return str(section.get("trainer_type") or section.get("trainer") or "ppo")
