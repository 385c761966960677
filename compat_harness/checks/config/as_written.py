"""Asks whether the trainer takes the user's file as written, while a shortened copy of it trains."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass

from compat_harness.behaviors import Behavior
from compat_harness.checks.config import acceptance
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.wire.record import Record
from compat_harness.system import limits
from compat_harness.trainers.configs import TrainerConfig


@dataclass
class AsWritten:
    setup: Setup
    config: TrainerConfig
    label: str
    worker: Executor
    _early: tuple[list[Behavior], Future[Outcome]] | None = None

    def notice(self, record: Record) -> None:
        """Begins with the first behaviours that the player shows. Two trainers may not fit on one GPU."""
        is_due = record.tallies and not self._early and self.setup.settings.trainer_config
        if is_due and self.config.device is None and limits.runs_at_once() > 1:
            behaviors = acceptance.behaviors_of(self.setup, record.behaviors)
            self._early = behaviors, self.worker.submit(self._ask, behaviors, self.label)

    def for_these(self, behaviors: list[Behavior]) -> Outcome:
        if self._early is None:
            return self._ask(behaviors, self.label)
        asked_about, answer = self._early
        return answer.result() if asked_about == behaviors else self._ask(behaviors, f"{self.label}-again")

    def _ask(self, behaviors: Sequence[Behavior], label: str) -> Outcome:
        assert self.setup.settings.trainer_config is not None
        return acceptance.about(self.setup, self.setup.settings.trainer_config, behaviors, label)
