"""The rows of `releases.yaml`, as values."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from compat_harness.releases.versions import PackageVersion, ProtocolVersion, Tag, TrainerVersion

# flagged: at the next decision. answered: an extra entry, which takes an action. unanswered: one that does not.
EpisodeEnd = Literal["flagged", "answered", "unanswered"]
SideChannelIds = Literal["none", "int", "guid"]


@dataclass(frozen=True)
class Dialect:
    """How to ask a trainer for a run."""

    needs_train_flag: bool
    nested_config: bool
    default_settings: bool
    restarts_players: bool
    counts_agent_steps: bool
    resume_flag: str
    model_format: str


@dataclass(frozen=True)
class TrainerRelease:
    version: TrainerVersion
    protocol: ProtocolVersion
    python: str
    dependencies_as_of: str
    no_build_for: tuple[str, ...]
    extra_requirements: tuple[str, ...]
    gym_distribution: str | None
    gym_overrides: tuple[str, ...]
    megabytes: int
    port_flag: str
    hybrid_actions: bool
    channels_first: bool
    model_version: int
    dialect: Dialect
    shipped_with: Tag | None = None


@dataclass(frozen=True)
class PackageRelease:
    name: str
    tags: tuple[Tag, ...]
    version: PackageVersion
    trainer: TrainerVersion
    protocol: ProtocolVersion
    port_flag: str
    episode_end: EpisodeEnd
    side_channel_ids: SideChannelIds
    channels_first: bool
    model_versions: tuple[int, int]
    writes_reward_gauge: bool
    team_in_name: bool
    override_formats: tuple[str, ...]
    override_flags: tuple[str, ...]

    @property
    def tag(self) -> Tag:
        return self.tags[0]


@cache
def trainers() -> tuple[TrainerRelease, ...]:
    rows: list[dict[str, Any]] = [row | {"dialect": Dialect(**row["dialect"])} for row in _rows("trainers")]
    return tuple(TrainerRelease(**row) for row in rows)


@cache
def packages() -> tuple[PackageRelease, ...]:
    return tuple(PackageRelease(**row) for row in _rows("packages"))


def _rows(table: str) -> list[dict[str, Any]]:
    rows = []
    row: dict[str, Any] = {}
    for changes in _document()[table]:
        row = {key: value for key, value in row.items() if key != "shipped_with"}
        for key, value in changes.items():
            if isinstance(value, dict):
                value = row.get(key, {}) | value
            row[key] = tuple(value) if isinstance(value, list) else value
        rows.append(row)
    return rows


@cache
def _document() -> Any:
    return yaml.load(Path(__file__).with_name("releases.yaml").read_bytes(), yaml.CSafeLoader)
