"""Recognises failures that the machine caused, by suspending the harness or running out of memory."""

from dataclasses import replace

from compat_harness.results import Judgement, Reason, unproven
from compat_harness.session.observed import Observed

# With a pause this long, what is left of a trainer's 60 seconds may be too little for a healthy player.
HARMFUL_PAUSE_SECONDS = 20.0
# SIGKILL, directly or through a shell.
_KILLED = (-9, 137)
_MEMORY_FIX = "Free some memory or raise its limit, or lower --jobs and --num-envs."


def excuse(judgement: Judgement, observed: Observed, killed_for_memory: bool) -> Judgement | None:
    """The judgement to use instead, if the machine may have caused the failure."""
    if not judgement.could_be_the_machine:
        return None
    if observed.paused >= HARMFUL_PAUSE_SECONDS:
        message = f"The harness was suspended for {observed.paused:.0f} s, and the halves cannot talk without it."
        return unproven(f"{message} {judgement.message}", judgement.party, fix="Run it again, without a pause.")
    crashed = judgement.reason in (Reason.TRAINER_CRASHED, Reason.PLAYER_CRASHED)
    if crashed and killed_for_memory:
        message = f"The system killed a process for lack of memory. {judgement.message}"
        return unproven(message, judgement.party, fix=_MEMORY_FIX)
    statuses = [observed.trainer.status, *(player.status for player in observed.players)]
    if crashed and any(status in _KILLED for status in statuses):
        hint = "If nobody killed it, the system may have, for lack of memory; it shows no sign of that here."
        return replace(judgement, fix=f"{hint} {_MEMORY_FIX}")
    return None
