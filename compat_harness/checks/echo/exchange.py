"""Runs the script against the agents, and judges what each wrote down."""

from itertools import chain
from pathlib import Path

from compat_harness.checks.echo import ledgers, left_out, verdict
from compat_harness.checks.echo.comparison import compare
from compat_harness.compatibility import faults
from compat_harness.players import arguments
from compat_harness.session.run import LAUNCHER, Session, run_session
from compat_harness.session.setup import Outcome, Setup

_SCRIPT = Path(__file__).with_name("launched") / "echo.py"
# Unity's own seed is 0 until it is set, so that value would prove nothing.
_SEED = 20231


def run(setup: Setup) -> Outcome:
    assert setup.package is not None
    wanting = left_out.for_want_of_parts(setup.package)
    skipped = [*chain(*wanting.values()), *(each.leaves_out for each in faults.caveats(setup.package.release.version))]

    def command(port: int) -> list[str | Path]:
        actions = "batches" if setup.trainer.release.refuses_single_actions else "single"
        return [*setup.environment.script(_SCRIPT), LAUNCHER, str(port), str(_SEED), actions, *skipped]

    files = [setup.folder / name for name in (ledgers.PLAYER_FILE, ledgers.TRAINER_FILE)]
    for stale in files:
        stale.unlink(missing_ok=True)
    session = Session(
        command=command,
        enough=lambda record: ledgers.is_finished(files[1]),
        player_arguments=arguments.passed_on(setup.settings),
        judges_channel_order=False,
    )
    outcome = run_session(setup, session)
    try:
        comparison = compare(*map(ledgers.read, files))
    except ledgers.UnreadableError as error:
        return outcome.judged(verdict.uncompared(str(error), outcome.judgement))
    if comparison is None:
        return outcome.judged(verdict.uncompared("The session ended before any agent had reported.", outcome.judgement))
    judgement = verdict.of(comparison, outcome.judgement)
    evidence = {"echo": verdict.evidence(comparison), "side_channels": verdict.side_channels(comparison)}
    known = verdict.known_faults(judgement, comparison, setup.package.release)
    notes = [f"Not tested, because {why}: {', '.join(features)}." for why, features in wanting.items()]
    return outcome.judged(judgement, **evidence).noting(*known, *verdict.not_tested(comparison), *notes)
