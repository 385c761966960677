"""Pure rules that turn what was seen of a session into a verdict. The first event decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.checks.session.wire.record import Link, Record
from compat_harness.releases.versions import ProtocolVersion, accepts
from compat_harness.results import Judgement, Party, Reason, failed, passed, unproven
from compat_harness.system.process import describe_exit

# Trainers themselves give a player 60 seconds to start, or to answer.
PLAYER_PATIENCE = 61.0
_TRAINER_GAVE_UP_AFTER = 55.0
TRAINER_PATIENCE = 180.0
QUIT_PATIENCE = 30.0
_STALL_AT_DEADLINE = 2.0
# How long a trainer that is plainly dying gets to finish its log.
LAST_WORDS = 3.0


@dataclass(frozen=True)
class PlayerLife:
    launched_at: float | None = None
    exited_at: float | None = None
    status: int | None = None
    launch_error: str | None = None
    gave_up_at: float | None = None
    own_limit: str | None = None


@dataclass(frozen=True)
class TrainerLife:
    started_at: float
    protocol: ProtocolVersion | None = None
    exited_at: float | None = None
    status: int | None = None
    traceback_at: float | None = None
    lost_a_worker_at: float | None = None
    logged_refusal: bool = False


@dataclass(frozen=True)
class Seen:
    now: float
    timeout: float
    trainer: TrainerLife
    players: tuple[PlayerLife, ...]
    wire: Record
    # Whether the wire has carried all that the check asks for.
    enough: bool

    @property
    def overdue(self) -> float:
        """Seconds past the deadline, which are negative before it."""
        return self.now - self.trainer.started_at - self.timeout

    @property
    def ends(self) -> list[tuple[Link, PlayerLife]]:
        return list(zip(self.wire.links, self.players, strict=True))


def of_session(seen: Seen) -> Judgement | None:
    """A pass means one clean session per player. None means that nothing is decided yet."""
    if limit := next((player.own_limit for player in seen.players if player.own_limit), None):
        return unproven(limit, "player")
    if refusal := _refusal(seen):
        return refusal
    events = [event for link, player in seen.ends for event in _player_events(link, player, seen.trainer)]
    if events:
        return min(events, key=lambda event: event[0])[1]
    return _trainer_exit(seen) or _trainer_dying(seen) or _silence(seen)


def _player_events(link: Link, player: PlayerLife, trainer: TrainerLife) -> Iterator[tuple[float, Judgement]]:
    """What counts against the player, or against the mix, for happening while the trainer was still there."""
    trainer_left = min(filter(None, (link.hung_up_at, trainer.exited_at)), default=float("inf"))
    if player.launch_error:
        yield 0.0, unproven(f"The player could not be started: {player.launch_error}.", "player")
    if link.fault:
        party: Party = "player" if link.fault.reason is Reason.PLAYER_CRASHED else "trainer"
        yield link.fault.at, failed(link.fault.reason, link.fault.message, party)
    if link.goodbye_at and link.goodbye_at < trainer_left:
        message = "The player said goodbye before the steps were done."
        yield link.goodbye_at, failed(Reason.STOPPED_EARLY, message, "player")
    if player.gave_up_at and player.gave_up_at < trainer_left and link.player is None:
        message = "The player runs, and its log says that it has given up on reaching a trainer."
        yield player.gave_up_at, failed(Reason.NEVER_CONNECTED, message, "player")
    if player.exited_at and player.status is not None and player.exited_at < trainer_left:
        when = "in the middle of the session" if link.player else "before it connected"
        yield (
            player.exited_at,
            failed(Reason.PLAYER_CRASHED, f"The player {describe_exit(player.status)} {when}.", "player"),
        )


def _refusal(seen: Seen) -> Judgement | None:
    for link, player in seen.ends:
        if link.player is None or link.began:
            continue
        ours = (link.trainer.protocol if link.trainer else None) or seen.trainer.protocol
        misfit = ours is not None and not accepts(ours, link.player.protocol)
        # Some trainers choke on a version that they cannot parse, and hang without a word.
        mute = link.trainer and link.turn == "trainer" and seen.now - link.since >= LAST_WORDS
        over = link.hung_up_at or link.goodbye_at or player.exited_at or seen.trainer.exited_at
        if seen.trainer.logged_refusal or (misfit and (over or mute)):
            return failed(
                Reason.HANDSHAKE_REFUSED,
                f"The trainer speaks protocol {ours or '(unknown)'} and the player "
                f"{link.player.protocol or '(none announced)'}, so the trainer refused the handshake.",
            )
    return None


def _trainer_exit(seen: Seen) -> Judgement | None:
    trainer = seen.trainer
    if trainer.exited_at is None or trainer.status is None:
        return None
    if silent := _silent_player(seen, _TRAINER_GAVE_UP_AFTER):
        return silent
    if trainer.status != 0:
        return failed(Reason.TRAINER_CRASHED, f"The trainer {describe_exit(trainer.status)}.{_link_error(seen)}")
    if all(link.began and link.hung_up_at and player.exited_at for link, player in seen.ends):
        if status := next((player.status for player in seen.players if player.status), None):
            return failed(Reason.PLAYER_CRASHED, f"The player {describe_exit(status)} when told to quit.", "player")
        return passed("One clean session.")
    if seen.now - trainer.exited_at < LAST_WORDS:
        return None
    if all(link.began and link.hung_up_at for link in seen.wire.links):
        return failed(Reason.PLAYER_STALLED, "The player did not quit when it was told to.", "player")
    return failed(Reason.TRAINER_CRASHED, "The trainer exited with status 0 without finishing its session.")


def _trainer_dying(seen: Seen) -> Judgement | None:
    """Many trainers never exit once a worker or a thread has died."""
    trainer, links = seen.trainer, seen.wire.links
    hang_ups = [link.hung_up_at for link in links if link.hung_up_at]
    if trainer.exited_at or (hang_ups and seen.enough):
        return None
    signs = [*hang_ups, trainer.lost_a_worker_at]
    last_message = max(link.since for link in links)
    if trainer.traceback_at and trainer.traceback_at > last_message > 0:
        signs.append(trainer.traceback_at)
    if not any(sign and seen.now - sign >= LAST_WORDS for sign in signs):
        return None
    what = "hung up before the steps were done" if hang_ups else "raised an exception and stopped working"
    crash = failed(Reason.TRAINER_CRASHED, f"The trainer {what}.{_link_error(seen)}")
    return _silent_player(seen, _TRAINER_GAVE_UP_AFTER) or crash


def _silence(seen: Seen) -> Judgement | None:
    if seen.trainer.exited_at:
        return None
    # At the deadline a shorter silence counts, but never one that a healthy side might keep.
    connected = all(link.player for link in seen.wire.links)
    player_limit = _STALL_AT_DEADLINE if connected else max(_STALL_AT_DEADLINE, seen.timeout / 4)
    trainer_limit = max(5.0, seen.timeout / 2)
    if silent := _silent_player(seen, min(PLAYER_PATIENCE, player_limit) if seen.overdue >= 0 else PLAYER_PATIENCE):
        return silent
    quiet = seen.now - max(seen.trainer.started_at, *(link.since for link in seen.wire.links))
    if connected and (quiet >= TRAINER_PATIENCE or (seen.overdue >= 0 and quiet >= trainer_limit)):
        return failed(Reason.TRAINER_CRASHED, f"The trainer stopped answering for {quiet:.0f} s.")
    if 0 <= seen.overdue < _STALL_AT_DEADLINE and _silent_player(seen, seen.overdue):
        return None  # The player has been silent since before the deadline: see whether it stays so.
    if seen.overdue >= 0 or quiet >= TRAINER_PATIENCE:
        spent = seen.now - seen.trainer.started_at
        message = f"The check was not done after {spent:.0f} s, and nothing had failed. Raise --timeout."
        return unproven(message, "trainer")
    return None


def _silent_player(seen: Seen, limit: float) -> Judgement | None:
    for link, player in seen.ends:
        if player.launched_at is None or player.exited_at or link.turn != "player":
            continue
        silence = seen.now - max(player.launched_at, link.since)
        if silence < (min(limit, QUIT_PATIENCE) if link.hung_up_at else limit):
            continue
        if link.player is None:
            return failed(Reason.NEVER_CONNECTED, f"The player ran for {silence:.0f} s and never connected.", "player")
        if link.hung_up_at:
            message = f"The player had not quit {silence:.0f} s after it was told to."
        elif link.began and not seen.wire.tallies:
            message = f"The player connected, and then no agent asked for a decision for {silence:.0f} s."
        else:
            message = f"The player stopped answering for {silence:.0f} s."
        return failed(Reason.PLAYER_STALLED, message, "player")
    return None


def _link_error(seen: Seen) -> str:
    """gRPC's word, when it says more than that the trainer is gone."""
    errors = (link.link_error or "" for link in seen.wire.links)
    telling = next((error for error in errors if error and not error.startswith(("UNAVAILABLE", "CANCELLED"))), None)
    return f" gRPC said {telling}" if telling else ""
