"""The `llapi` and `gym` checks: a script uses that version's own API to step through an episode end."""

from pathlib import Path

from compat_harness.checks.bench import Bench, Outcome
from compat_harness.checks.session import run as session
from compat_harness.checks.session import verdict
from compat_harness.checks.session.verdict import Judgement
from compat_harness.checks.session.wire.record import Record
from compat_harness.results import Verdict
from compat_harness.system import process

_API_NAMES = {"llapi": "the low-level API", "gym": "the gym wrapper"}


def run(bench: Bench, api: str) -> Outcome:
    settings = bench.settings

    def command(port: int) -> list[str | Path]:
        # -I keeps the script's own folder off the module path.
        script = ["-I", "-u", "-X", "utf8", str(process.SCRIPTS / "drive.py")]
        arguments = [
            api,
            session.LAUNCHER,
            str(port),
            str(settings.seed),
            "graphics" if settings.graphics else "headless",
        ]
        return [bench.environment.program("python"), *script, *arguments]

    ended = session.run(
        bench,
        session.Session(
            command=command,
            enough=_crossed_an_episode_end,
            player_arguments=session.log_arguments(settings.env_args),
            objection=_beyond_gym if api == "gym" else lambda record: None,
        ),
    )
    if ended.judgement.verdict is not Verdict.PASS:
        return ended.outcome(ended.judgement)
    if not _crossed_an_episode_end(ended.seen.wire):
        return ended.outcome(verdict.unproven("No episode ended, so what follows an episode's end went untested."))
    names = ", ".join(ended.seen.wire.tallies)
    return ended.outcome(
        verdict.passed(f"Reset {names} through {_API_NAMES[api]}, stepped past an episode end, and closed.")
    )


def _crossed_an_episode_end(record: Record) -> bool:
    return any(tally.answers_after_episode_end for tally in record.tallies.values())


def _beyond_gym(record: Record) -> Judgement | None:
    """Limits that every version of the wrapper has by design."""
    agents = sum(behavior.agents for behavior in record.behaviors)
    if agents > 1:
        return verdict.skipped(f"The gym wrapper drives a single agent, and this player has {agents} agents.")
    if any(behavior.is_hybrid for behavior in record.behaviors):
        return verdict.skipped("The gym wrapper cannot mix continuous and discrete actions, as this player does.")
    return None
