"""What a check is given, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.checks.models import Model
from compat_harness.checks.session.verdict import Judgement
from compat_harness.checks.session.wire.record import Hello
from compat_harness.config.settings import Settings
from compat_harness.players.player import Player
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.trainer import Trainer


@dataclass(frozen=True)
class Bench:
    trainer: Trainer
    environment: Environment
    player: Player
    settings: Settings
    folder: Path  # Named after the run id.

    @property
    def run_id(self) -> str:
        return self.folder.name


@dataclass(frozen=True)
class Outcome:
    judgement: Judgement
    evidence: dict[str, Any] = field(default_factory=dict)
    logs: dict[str, Path] = field(default_factory=dict)
    hello: Hello | None = None
    behaviors: tuple[Behavior, ...] = ()
    models: dict[str, Model] = field(default_factory=dict)
