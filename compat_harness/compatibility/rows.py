"""The rows of `releases.yaml`, as values."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from compat_harness.compatibility.versions import PackageVersion, ProtocolVersion, Tag, TrainerVersion, precedence

# flagged: at the next decision. answered: an extra entry, which takes an action. unanswered: one that does not.
EpisodeEnd = Literal["flagged", "answered", "unanswered"]
SideChannelIds = Literal["none", "int", "guid"]

_NOT_INHERITED = ("name", "tags", "shipped_with")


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
    # By machine: versions that replace the usual ones, which have no usable wheel there.
    overrides_for: dict[str, list[str]] = field(hash=False)
    gym_distribution: str | None
    gym_overrides: tuple[str, ...]
    megabytes: int
    newest_gpu: int | None
    torch_for_later_gpus: str | None
    port_flag: str
    hybrid_actions: bool
    refuses_single_actions: bool
    channels_first: bool
    model_version: int
    model_styles: tuple[str, ...]
    frameworks: tuple[str, ...]
    resumes_from: TrainerVersion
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
    minimum_unity: str
    # False where the row rests on a changelog and on the row above, because the source was not to be had.
    source_checked: bool
    refuses_trainers_above: TrainerVersion | None
    channels_first: bool
    hybrid_actions: bool
    inference_package: str
    inference_namespace: str
    inference_version: str
    # False if the library may be any later version.
    inference_version_known: bool
    model_formats: tuple[str, ...]
    model_versions: tuple[int, int]
    loads_version_2_memory: bool
    tensor_names: frozenset[str]
    writes_reward_gauge: bool
    team_in_name: bool
    override_formats: tuple[str, ...]
    override_flags: tuple[str, ...]

    @property
    def tag(self) -> Tag:
        """The name that stands for this row in reports. Without a tag in the repository, that is its version."""
        return self.tags[0] if self.tags else Tag(self.version)


@cache
def trainers() -> tuple[TrainerRelease, ...]:
    rows: list[dict[str, Any]] = [row | {"dialect": Dialect(**row["dialect"])} for row in _rows("trainers")]
    return tuple(TrainerRelease(**row) for row in rows)


@cache
def packages() -> tuple[PackageRelease, ...]:
    rows = [{"name": row["version"], "tags": ()} | row for row in _rows("packages")]
    return tuple(PackageRelease(**row, tensor_names=_tensor_names(row["version"])) for row in rows)


def early_trainer(protocol: ProtocolVersion) -> TrainerVersion | None:
    """The `mlagents` on PyPI that speaks a protocol from before the catalogue."""
    version: TrainerVersion | None = _document()["early_trainers"].get(protocol)
    return version


def _tensor_names(version: PackageVersion) -> frozenset[str]:
    def has_reached(bound: str | None) -> bool:
        return bound is not None and precedence(bound) <= precedence(version)

    groups = (
        each for each in _document()["tensors"] if has_reached(each["since"]) and not has_reached(each.get("until"))
    )
    return frozenset(name for group in groups for name in group["names"])


def _rows(table: str) -> list[dict[str, Any]]:
    rows = []
    row: dict[str, Any] = {}
    for changes in _document()[table]:
        row = {key: value for key, value in row.items() if key not in _NOT_INHERITED}
        for key, value in changes.items():
            if isinstance(value, dict):
                value = row.get(key, {}) | value
            row[key] = tuple(value) if isinstance(value, list) else value
        rows.append(row)
    return rows


@cache
def _document() -> Any:
    return yaml.load(Path(__file__).with_name("releases.yaml").read_bytes(), yaml.CSafeLoader)
