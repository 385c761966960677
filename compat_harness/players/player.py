"""A player that is ready to start, and the protocol of whatever supplies one."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from compat_harness.behaviors import Behavior
from compat_harness.declarations.wire_format import STANDARD, WireFormat
from compat_harness.players.package import Package
from compat_harness.releases.catalog import EpisodeEnd


@dataclass(frozen=True)
class Player:
    command: tuple[str, ...]
    # Equal for players that a trainer could not tell apart.
    identity: str
    schema: WireFormat = STANDARD
    episode_end: EpisodeEnd | None = None
    # Where they are known before it runs.
    behaviors: tuple[Behavior, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
    # Written into the folder that it runs in.
    files: dict[str, str] = field(default_factory=dict)
    # Set for a player that we built.
    build_folder: Path | None = None
    notes: tuple[str, ...] = ()


class Provider(Protocol):
    kind: str

    def provide(self, package: Package | None, *, single_agent: bool) -> AbstractContextManager[Player]:
        """Hold a player of this C#. `package` is None only for a prebuilt one."""
