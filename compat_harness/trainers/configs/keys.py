"""The catalogue of config keys, and a config as a list of keys with their values."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from compat_harness.behaviors import name_as_url
from compat_harness.compatibility.versions import numbers

Section = dict[str, Any]
KeyPath = tuple[str, ...]

MEMORY = ("network_settings", "memory")
# The flat layout has these groups' members at the top of a section.
GROUPS = ("hyperparameters", "network_settings")


@dataclass(frozen=True)
class Key:
    """A row of `keys.yaml`, which explains the fields."""

    path: KeyPath
    flat: str | None
    since: str | None = None
    gone_in: str | None = None
    other_name: str | None = None
    only: str | None = None
    default: Any = None
    sac_default: Any = None
    required: bool = False
    values: dict[str, str] = field(default_factory=dict)
    essential: bool = False
    open: bool = False
    ours: bool = False
    flag: str | None = None

    def covers(self, path: KeyPath) -> bool:
        """Whether this is the key at that path, or one above it."""
        parts = zip(self.path, path, strict=False)
        return len(self.path) <= len(path) and all(ours in ("*", theirs) for ours, theirs in parts)

    def absence(self, version: str) -> str | None:
        """Why that trainer lacks it, in words that follow the key's name."""
        if self.since and not at_least(version, self.since):
            return f"came in {self.since}"
        if self.gone_in and at_least(version, self.gone_in):
            return f"went in {self.gone_in}"
        return None

    def belongs_to(self, trainer_type: str) -> bool:
        return self.only is None or (self.only == "sac") == (trainer_type == "sac")

    def default_for(self, trainer_type: str) -> Any:
        return self.sac_default if trainer_type == "sac" and self.sac_default else self.default


class Table:
    def __init__(self, rows: dict[str, dict[str, Any]]) -> None:
        self.keys = []
        # A translation asks about each path several times.
        self.along = lru_cache(maxsize=1024)(self._along)
        for name, row in rows.items():
            path = tuple(name.split("."))
            fields: dict[str, Any] = {"flat": path[-1], **row}
            self.keys.append(Key(path, **fields))

    def _along(self, path: KeyPath) -> list[Key]:
        """The keys from the top down to this path."""
        return sorted((key for key in self.keys if key.covers(path)), key=lambda key: len(key.path))

    def find(self, path: KeyPath) -> Key | None:
        """None for a key that no trainer has."""
        return next((key for key in self.along(path) if key.open or len(key.path) == len(path)), None)

    def lacking(self, path: KeyPath, version: str) -> Key | None:
        """The topmost key on this path that the trainer does not have."""
        return next((key for key in self.along(path) if key.absence(version)), None)


def of_behavior() -> Table:
    return _tables()["behavior"]


def of_file() -> Table:
    return _tables()["file"]


def nested_since() -> str:
    return str(_catalogue()["nested_since"])


def nested_path(flat: KeyPath) -> KeyPath:
    """Where a key of the flat layout stands in the nested one."""
    movers = (key for key in of_behavior().keys if len(key.path) == 1 or key.path[0] in GROUPS)
    key = next((key for key in movers if key.flat == flat[0]), None)
    return key.path + flat[1:] if key else flat


def flat_path(nested: KeyPath) -> KeyPath | None:
    """Where a key of the nested layout stands in the flat one, if anywhere."""
    if len(nested) > 1 and nested[0] not in GROUPS:
        return nested
    key = of_behavior().find(nested)
    return (key.flat,) if key and key.flat else None


def trained_name(name: str, version: str) -> str:
    """The name under which this trainer looks for a behaviour's section, and saves its model."""
    return name_as_url(name) if at_least(version, _catalogue()["names_are_urls_since"]) else name


def sections_required_since() -> str:
    return str(_catalogue()["sections_required_since"])


def at_least(version: str, wanted: str) -> bool:
    """A version without numbers is taken for the newest."""
    ours, theirs = numbers(version), numbers(wanted)
    return ours is None or theirs is None or ours >= theirs


def leaves(section: Section, above: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every value with its path. An empty mapping is a value too, since `self_play: {}` switches self-play on."""
    for name, value in section.items():
        if isinstance(value, dict) and value:
            yield from leaves(value, (*above, name))
        else:
            yield (*above, name), value


def get(section: Section, path: KeyPath) -> Any:
    value: Any = section
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def put(section: Section, path: KeyPath, value: Any) -> None:
    for name in path[:-1]:
        if not isinstance(section.get(name), dict):
            section[name] = {}
        section = section[name]
    section[path[-1]] = value


def dotted(path: KeyPath) -> str:
    return ".".join(path)


@cache
def _catalogue() -> Any:
    return yaml.load(Path(__file__).with_name("keys.yaml").read_bytes(), yaml.CSafeLoader)


@cache
def _tables() -> dict[str, Table]:
    return {name: Table(_catalogue()[name]) for name in ("behavior", "file")}
