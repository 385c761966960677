"""Pure rules that turn what was observed of a session into a verdict. The first event decides."""

import re
from collections.abc import Iterator

from compat_harness.formats.logs.player_log import GAVE_UP
from compat_harness.results import Judgement, Reason, failed, passed, unproven
from compat_harness.session import handshake, silence
from compat_harness.session.observed import Observed, PlayerState
from compat_harness.session.wire.record import Link
from compat_harness.system.process import describe_exit

# How long a trainer that is plainly dying gets to write the cause to its log.
DYING_SECONDS = 3.0
# A trainer that dies after a player's silence this long has timed out on that player.
_TRAINER_TIMES_OUT_AFTER = 55.0
# A shell's exit statuses for a program that it cannot run, or cannot find.
_SHELL_COULD_NOT_START = (126, 127)
# SIGBUS and SIGSEGV, directly or through a shell. A half-copied executable dies of these before it logs anything.
_BAD_IMAGE = (-7, -10, -11, 135, 138, 139)

Event = tuple[float, Judgement]


def of_session(observed: Observed) -> Judgement | None:
    """A pass means one clean session for each player. None means that nothing is decided yet."""
    for player in observed.players:
        if player.own_limit:
            return unproven(player.own_limit, "player", shown_by=re.escape(player.own_limit))
    if refusal := handshake.refusal(observed):
        return refusal
    events = [event for link, player in observed.connections for event in _events(observed, link, player)]
    if events:
        _, first = min(events, key=lambda event: event[0])
        return first
    if observed.trainer.status is not None:
        return _after_the_trainers_exit(observed, observed.trainer.status)
    return _trainer_dying(observed) or silence.judge(observed)


def remarks(observed: Observed) -> list[str]:
    """Exceptions that the players logged, and that did not decide the verdict."""
    notes = []
    for link, player in observed.connections:
        if thrown := player.game_exception:
            notes.append(f"The game's own code threw, in {thrown.method}: {thrown.text}")
        if (thrown := player.package_exception) and not _threw_in_session(observed, link, player):
            notes.append(f"After the trainer had left, the package's code threw, in {thrown.method}: {thrown.text}")
    return list(dict.fromkeys(notes))


def not_tested(observed: Observed) -> list[str]:
    thrown = (player.game_exception for player in observed.players if player.game_exception)
    return list(dict.fromkeys(f"the rest of {each.method}, where the game's own code threw" for each in thrown))


def _events(observed: Observed, link: Link, player: PlayerState) -> Iterator[Event]:
    """Failures of the player or of the pair that happened before the trainer disconnected."""
    trainer_left_at = observed.trainer_left_at(link)
    if player.launch_error:
        fix = "Check that it is a whole, runnable build for this machine."
        yield 0.0, unproven(f"The player could not be started: {player.launch_error}.", "player", fix=fix)
    if link.fault:
        yield link.fault.at, link.fault.judgement
    if player.package_exception_at and player.package_exception and _threw_in_session(observed, link, player):
        thrown = player.package_exception
        message = f"The package's code threw, in {thrown.method}: {thrown.text}"
        yield (
            player.package_exception_at,
            failed(Reason.PLAYER_ERROR, message, "player", shown_by=re.escape(thrown.text)),
        )
    if link.goodbye_at and link.goodbye_at < trainer_left_at:
        message = "The player closed the session before the steps were done."
        yield link.goodbye_at, failed(Reason.STOPPED_EARLY, message, "player")
    if player.gave_up_at and player.gave_up_at < trainer_left_at and link.player is None:
        message = "The player runs, and its log says that it has given up on reaching a trainer."
        yield player.gave_up_at, failed(Reason.NEVER_CONNECTED, message, "player", shown_by=GAVE_UP)
    if player.exited_at and player.status is not None and player.exited_at < trainer_left_at:
        yield player.exited_at, _early_exit(link, player, player.status)


def _threw_in_session(observed: Observed, link: Link, player: PlayerState) -> bool:
    return player.package_exception_at is not None and player.package_exception_at < observed.trainer_left_at(link)


def _early_exit(link: Link, player: PlayerState, status: int) -> Judgement:
    ended = f"The player {describe_exit(status)}"
    if link.player:
        return failed(Reason.PLAYER_CRASHED, f"{ended} in the middle of the session.", "player")
    if status in _SHELL_COULD_NOT_START:
        fix = "Mend the path in the wrapper script, or restore the program or library that the log names."
        return unproven(f"{ended}, which means that a program could not be started.", "player", fix=fix)
    if status in _BAD_IMAGE and player.log_lines <= 1:
        fix = "Copy or download the whole build again."
        return unproven(f"{ended} before it had begun to run, as a half-copied executable does.", "player", fix=fix)
    return failed(Reason.PLAYER_CRASHED, f"{ended} before it connected.", "player")


def _after_the_trainers_exit(observed: Observed, status: int) -> Judgement | None:
    if silent := silence.silent_player(observed, _TRAINER_TIMES_OUT_AFTER):
        return silent
    if status != 0:
        return failed(Reason.TRAINER_CRASHED, f"The trainer {describe_exit(status)}.{_link_error(observed)}")
    if all(link.began and link.hung_up_at for link in observed.wire.links):
        return _after_a_clean_close(observed)
    if observed.now - (observed.trainer.exited_at or 0) < DYING_SECONDS:
        return None
    return failed(Reason.TRAINER_CRASHED, "The trainer exited with status 0 without finishing its session.")


def _after_a_clean_close(observed: Observed) -> Judgement | None:
    if all(player.exited_at for player in observed.players):
        if status := next((player.status for player in observed.players if player.status), None):
            return failed(Reason.PLAYER_CRASHED, f"The player {describe_exit(status)} when told to quit.", "player")
        return passed("One clean session.")
    if stalled := silence.silent_player(observed, silence.QUIT_PATIENCE):
        return stalled
    return silence.out_of_time(observed) if observed.overdue >= 0 else None


def _trainer_dying(observed: Observed) -> Judgement | None:
    """Many trainers never exit once a worker or a thread has died."""
    trainer, links = observed.trainer, observed.wire.links
    hang_ups = [link.hung_up_at for link in links if link.hung_up_at]
    if hang_ups and observed.enough:
        return None
    signs = [*hang_ups, trainer.lost_a_worker_at]
    last_message = max(link.since for link in links)
    if trainer.traceback_at and trainer.traceback_at > last_message > 0:
        signs.append(trainer.traceback_at)
    if not any(sign and observed.now - sign >= DYING_SECONDS for sign in signs):
        return None
    if silent := silence.silent_player(observed, _TRAINER_TIMES_OUT_AFTER):
        return silent
    what = "hung up before the steps were done" if hang_ups else "raised an exception and stopped working"
    return failed(Reason.TRAINER_CRASHED, f"The trainer {what}.{_link_error(observed)}")


def _link_error(observed: Observed) -> str:
    """gRPC's own error, when it says more than that the trainer is gone."""
    for link in observed.wire.links:
        if link.link_error and not link.link_error.startswith(("UNAVAILABLE", "CANCELLED")):
            return f" gRPC said {link.link_error}"
    return ""
