"""Whether the two halves order an image's axes alike. Nothing in the protocol says which order is meant."""

from dataclasses import replace

from compat_harness.compatibility import catalog, rule
from compat_harness.results import Reason, failed, unproven
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.wire.record import Record, Tally
from compat_harness.system import logs

_SHAPE_ERRORS = r"^[\w.]*(UnityObservationException|UnityTrainerException|RuntimeError|ValueError|IndexError)\b"
_ORDERS = {True: "channels first", False: "channels last"}


def with_channel_order(setup: Setup, outcome: Outcome) -> Outcome:
    """Turns a pass into `observations-misread`, and gives a crashed trainer its cause."""
    crashed = outcome.judgement.reason is Reason.TRAINER_CRASHED
    if not outcome.passed and not (crashed and _raised_an_error(outcome)):
        return outcome
    for tally in outcome.wire.tallies.values():
        if not tally.behavior.has_camera:
            continue
        sent, notes = _order_sent(setup, outcome.wire, tally)
        outcome = outcome.noting(*notes)
        if outcome.passed and (unread := _unread_order(setup, tally)):
            message = f"It is not known whether both halves order an image's axes alike. {unread}"
            return outcome.judged(
                unproven(message, fix="Run --check=echo with --player=dotnet, which compares images.")
            )
        if sent == setup.trainer.channels_first:
            continue
        cause = (
            f"The player sends the images of {tally.behavior.name} {_ORDERS[sent]}, "
            f"and the trainer reads them {_ORDERS[not sent]}."
        )
        if crashed:
            message = f"{cause} {outcome.judgement.message}"
            judgement = replace(outcome.judgement, message=message)
        else:
            message = f"{cause} Nothing crashes, and the trainer takes one axis for another."
            judgement = failed(Reason.OBSERVATIONS_MISREAD, message, None)
        return outcome.judged(replace(judgement, cause=rule.CHANNEL_ORDER, fix=rule.fix_for_channel_order(sent)))
    return outcome


def _raised_an_error(outcome: Outcome) -> bool:
    """Whether the trainer died of an exception. If it was killed, or its disk is full, images are not the cause."""
    return logs.entry(outcome.logs["trainer"], _SHAPE_ERRORS) is not None


def _unread_order(setup: Setup, tally: Tally) -> str | None:
    of_package = setup.package.unread_channel_order if setup.package and tally.channels_first is None else None
    return of_package or setup.trainer.unread_channel_order


def _order_sent(setup: Setup, wire: Record, tally: Tally) -> tuple[bool, list[str]]:
    """Whether the player sends channels first, with a note if that had to be assumed."""
    if tally.channels_first is not None:
        return tally.channels_first, []
    if setup.package:
        return setup.package.declared.channels_first.required(), []
    assert wire.hello is not None
    release = catalog.nearest_package(wire.hello.protocol, wire.hello.package)
    note = f"The player's images do not show their order, so it is taken to be that of package {release.version}."
    return release.channels_first, [note]
