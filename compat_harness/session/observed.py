"""What has been observed of a session so far. Times are `time.monotonic()`."""

from dataclasses import dataclass

from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.formats.logs.player_log import LoggedException
from compat_harness.session.wire.record import Link, Record


@dataclass(frozen=True)
class PlayerState:
    launched_at: float | None = None
    exited_at: float | None = None
    status: int | None = None
    launch_error: str | None = None
    log_lines: int = 0
    # When its log said that it goes on without a trainer, and the line that says why.
    gave_up_at: float | None = None
    gave_up_saying: str | None = None
    own_limit: str | None = None
    package_exception_at: float | None = None
    package_exception: LoggedException | None = None
    game_exception: LoggedException | None = None


@dataclass(frozen=True)
class TrainerState:
    started_at: float
    protocol: ProtocolVersion | None = None
    exited_at: float | None = None
    status: int | None = None
    traceback_at: float | None = None
    lost_a_worker_at: float | None = None
    logged_refusal: bool = False
    forked: bool = False


@dataclass(frozen=True)
class Observed:
    now: float
    timeout: float
    trainer: TrainerState
    players: tuple[PlayerState, ...]
    wire: Record
    # Whether the tap has seen all the messages that the check needs.
    enough: bool
    # Seconds for which the harness was suspended. They do not count towards the deadline.
    paused: float = 0.0

    @property
    def overdue(self) -> float:
        """Seconds past the deadline, which are negative before it."""
        return self.now - self.trainer.started_at - self.paused - self.timeout

    @property
    def connections(self) -> list[tuple[Link, PlayerState]]:
        return list(zip(self.wire.links, self.players, strict=True))

    def trainer_left_at(self, link: Link) -> float:
        """When the trainer hung up on this player or exited. Infinite while it has done neither."""
        times = [time for time in (link.hung_up_at, self.trainer.exited_at) if time]
        return min(times, default=float("inf"))
