"""Verdicts for a trainer or player that has stopped answering, and for a run that is out of time."""

from compat_harness.results import Judgement, Reason, failed, unproven
from compat_harness.session.observed import Observed

# Trainers themselves give a player 60 seconds to start, or to answer.
PLAYER_PATIENCE = 61.0
TRAINER_PATIENCE = 180.0
QUIT_PATIENCE = 30.0
# At the deadline, a silence this long counts as a stall. A healthy trainer or player answers sooner.
_STALL_AT_DEADLINE = 2.0


def judge(observed: Observed) -> Judgement | None:
    """For a trainer that still runs."""
    links = observed.wire.links
    connected = all(link.player for link in links)
    past_deadline = observed.overdue >= 0
    player_limit, trainer_limit = PLAYER_PATIENCE, TRAINER_PATIENCE
    if past_deadline:
        shorter = _STALL_AT_DEADLINE if connected else max(_STALL_AT_DEADLINE, observed.timeout / 4)
        player_limit = min(player_limit, shorter)
        trainer_limit = min(trainer_limit, max(5.0, observed.timeout / 2))
    if silent := silent_player(observed, player_limit):
        return silent
    quiet = observed.now - max(observed.trainer.started_at, *(link.since for link in links))
    if connected and quiet >= trainer_limit:
        return failed(Reason.TRAINER_CRASHED, f"The trainer stopped answering for {quiet:.0f} s.")
    if past_deadline and observed.overdue < _STALL_AT_DEADLINE and silent_player(observed, observed.overdue):
        return None  # The player has been silent since before the deadline: see whether it stays so.
    if past_deadline:
        return out_of_time(observed)
    return None


def out_of_time(observed: Observed) -> Judgement:
    spent = observed.now - observed.trainer.started_at
    return unproven(f"The check was not done after {spent:.0f} s, and nothing had failed. Raise --timeout.", "trainer")


def silent_player(observed: Observed, limit: float) -> Judgement | None:
    """Judges the first player that has owed the trainer a message for `limit` seconds."""
    for link, player in observed.connections:
        if player.launched_at is None or player.exited_at or link.turn != "player":
            continue
        silence = observed.now - max(player.launched_at, link.since)
        if silence < (min(limit, QUIT_PATIENCE) if link.hung_up_at else limit):
            continue
        if link.player is None:
            return failed(Reason.NEVER_CONNECTED, f"The player ran for {silence:.0f} s and never connected.", "player")
        if link.hung_up_at:
            message = f"The player had not quit {silence:.0f} s after it was told to."
        elif link.began and not observed.wire.tallies:
            message = f"The player connected, and then no agent asked for a decision for {silence:.0f} s."
        else:
            message = f"The player stopped answering for {silence:.0f} s."
        return failed(Reason.PLAYER_STALLED, message, "player")
    return None
