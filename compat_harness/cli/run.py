from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit

if TYPE_CHECKING:
    from compat_harness.config import Config
    from compat_harness.pairs.pair import Pair
    from compat_harness.pairs.runner import Runner
    from compat_harness.results import Report


@click.command(cls=options.PassesOn)
@options.pair
@options.testing
@options.reports
def command(python: str | None, csharp: str | None, **flags: Any) -> Exit:
    """Test one pair: train with the real trainer against a headless player, and judge the result.

    In a checkout, a side that is left out is `local`. Elsewhere it is the partner that the other side
    shipped with.
    """
    from compat_harness.cli import console, publish, wiring
    from compat_harness.pairs.pair import completed

    runner, config = wiring.runner_for(flags, console.ConsoleProgress())
    return publish.write_reports(
        test_pair(completed(python, csharp, runner.settings, runner.repository), runner, config), flags
    )


def test_pair(pair: "Pair", runner: "Runner", config: "Config") -> "Report":
    from compat_harness.cli import publish
    from compat_harness.cli.console import say
    from compat_harness.config.settings import SIMULATED
    from compat_harness.pairs import control, expectations
    from compat_harness.reports import summary, terminal
    from compat_harness.results import Report

    checks, results, interrupted = runner.settings.check, [], False
    try:
        runner.validate([pair])
        for check in checks:
            results.append(runner.run(pair, check))
    except KeyboardInterrupt:
        interrupted = True
        unfinished = (runner.blank(pair, check) for check in checks[len(results) :])
        results += [replace(blank, message="Interrupted before there was a verdict.") for blank in unfinished]
    results = expectations.applied(config.expect, results)
    try:
        for result in results:
            publish.show(result)
        if runner.player_kind == SIMULATED:
            say(summary.SIMULATED_CAVEAT)
        for position, result in enumerate([] if interrupted else results):
            results[position] = control.attributed(result, runner)
            for note in results[position].notes[len(result.notes) :]:
                say(terminal.labelled("blame", " ".join(note.split())))
    except KeyboardInterrupt:
        interrupted = True
    return Report(results, interrupted)
