"""Pure rules for a handshake that one side refuses."""

import re

from compat_harness.compatibility.versions import accepts
from compat_harness.formats.wire.hello import Hello
from compat_harness.results import Judgement, Reason, Verdict
from compat_harness.session.observed import Observed, PlayerState
from compat_harness.session.wire.record import Link

TRAINER_REFUSES = "API number is not compatible|communication API version is not compatible"
# Some trainers choke on a version that they cannot parse, and hang without a word.
_SILENT_REFUSAL_SECONDS = 3.0


def refusal(observed: Observed) -> Judgement | None:
    for link, player in observed.connections:
        if found := _by_the_trainer(observed, link, player) or _by_the_player(observed, link, player):
            return found
    return None


def _by_the_trainer(observed: Observed, link: Link, player: PlayerState) -> Judgement | None:
    if link.player is None or link.began:
        return None
    trainer = observed.trainer
    ours = (link.trainer.protocol if link.trainer else None) or trainer.protocol
    cannot_fit = ours is not None and not accepts(ours, link.player.protocol)
    is_silent = link.trainer and link.turn == "trainer" and observed.now - link.since >= _SILENT_REFUSAL_SECONDS
    is_over = link.hung_up_at or link.goodbye_at or player.exited_at or player.gave_up_at or trainer.exited_at
    if not trainer.logged_refusal and not (cannot_fit and (is_over or is_silent)):
        return None
    message = (
        f"The trainer speaks protocol {ours or '(unknown)'} and the player "
        f"{link.player.protocol or '(none announced)'}, so the trainer refused the handshake."
    )
    return Judgement(
        Verdict.FAIL, message, Reason.HANDSHAKE_REFUSED, "trainer", TRAINER_REFUSES, on_the_wire=_hellos(link)
    )


def _by_the_player(observed: Observed, link: Link, player: PlayerState) -> Judgement | None:
    """The trainer answered and was still there, and the player then chose to go on without it."""
    if link.trainer is None or player.gave_up_at is None or player.gave_up_saying is None:
        return None
    if player.gave_up_at >= observed.trainer_left_at(link):
        return None
    if player.package_exception_at and player.package_exception_at <= player.gave_up_at:
        return None  # It crashed, which is no refusal.
    return Judgement(
        Verdict.FAIL,
        f'The player turned the trainer away. Its log says: "{player.gave_up_saying}"',
        Reason.HANDSHAKE_REFUSED,
        "player",
        shown_by=re.escape(player.gave_up_saying),
        fix="Use a trainer that this package accepts, or a later package. `compat-harness versions` lists partners.",
        on_the_wire=_hellos(link),
    )


def _hellos(link: Link) -> str:
    return f"player to trainer: {_describe(link.player)}\ntrainer to player: {_describe(link.trainer)}"


def _describe(hello: Hello | None) -> str:
    if hello is None:
        return "no answer"
    return f"protocol {hello.protocol or '(none announced)'}, version {hello.package or '(none announced)'}"
