"""The `llapi` and `gym` checks: a script uses that version's own API to step through an episode end."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from compat_harness.behaviors import BALL
from compat_harness.checks import trained
from compat_harness.checks.check import SESSION_REASONS, Check
from compat_harness.players import arguments
from compat_harness.players.player import SINGLE_AGENT
from compat_harness.results import Judgement, Reason, passed, skipped, unproven
from compat_harness.session.imports import API_IMPORTS
from compat_harness.session.run import LAUNCHER, Session, run_session
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.wire.record import Record

_SCRIPT = Path(__file__).with_name("launched") / "drive.py"
_REASONS = SESSION_REASONS | {Reason.VALUES_DIFFER}


def _drive(api: str, title: str, objection: Callable[[Record], Judgement | None], setup: Setup) -> Outcome:
    settings = setup.settings

    def command(port: int) -> list[str | Path]:
        display = "graphics" if settings.graphics else "headless"
        return [*setup.environment.script(_SCRIPT), api, LAUNCHER, str(port), str(settings.seed), display]

    session = Session(
        command=command,
        enough=_crossed_an_episode_end,
        player_arguments=arguments.passed_on(settings),
        objection=objection,
    )
    outcome = run_session(setup, session)
    if not outcome.passed:
        return outcome
    if not _crossed_an_episode_end(outcome.wire):
        return outcome.judged(_without_an_episode_end(outcome.wire))
    names = ", ".join(outcome.wire.tallies)
    return outcome.judged(passed(f"Reset {names} through {title}, stepped past an episode end, and closed."))


def _crossed_an_episode_end(record: Record) -> bool:
    return any(tally.answers_after_episode_end for tally in record.tallies.values())


def _without_an_episode_end(record: Record) -> Judgement:
    ball = record.tallies.get(BALL.name)
    if ball and (lost := trained.lost_done_flag(ball, players=1)):
        return lost
    return unproven(
        "No episode ended, so what follows an episode's end went untested.",
        fix="Give an agent a Max Step, or use --check=train, which passes with a note.",
    )


def _beyond_gym(record: Record) -> Judgement | None:
    """Limits that every version of the wrapper has by design."""
    agents = sum(behavior.agents for behavior in record.behaviors)
    if agents > 1:
        return skipped(f"The gym wrapper drives a single agent, and this player has {agents} agents.")
    if any(behavior.is_hybrid for behavior in record.behaviors):
        return skipped("The gym wrapper cannot mix continuous and discrete actions, as this player does.")
    return None


LLAPI = Check(
    "llapi", partial(_drive, "llapi", "the low-level API", lambda record: None), _REASONS, imports=API_IMPORTS
)
GYM = Check(
    "gym",
    partial(_drive, "gym", "the gym wrapper", _beyond_gym),
    _REASONS,
    scene=SINGLE_AGENT,
    needs_gym=True,
    imports=API_IMPORTS,
)
