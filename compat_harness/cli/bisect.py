import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Literal

import click

from compat_harness.cli import options
from compat_harness.errors import Exit, UsageError

if TYPE_CHECKING:
    from compat_harness.jobs.bisect import Search


@click.command(cls=options.PassesOn)
@click.option(
    "--side",
    required=True,
    type=click.Choice(["python", "csharp"], case_sensitive=False),
    help="The half to search.",
)
@click.option("--good", required=True, metavar="A", help="A release or commit that works.")
@click.option("--bad", required=True, metavar="B", help="One that does not.")
@options.pair
@options.testing
@options.reports
def command(side: Literal["python", "csharp"], good: str, bad: str, **flags: Any) -> Exit:
    """Find the first revision of one side that breaks a pair, with the other side held fixed.

    It searches releases when both ends are releases, and commits otherwise.
    """
    from compat_harness.cli import many, publish, wiring
    from compat_harness.cli.console import say
    from compat_harness.jobs import bisect
    from compat_harness.pairs.pair import completed
    from compat_harness.reports import findings, terminal
    from compat_harness.results import Report

    if flags[side] is not None:
        raise UsageError(f"--{side} is the side that is searched.", fix="Give its ends as --good and --bad.")
    began = time.monotonic()
    runner, _ = wiring.runner_for(flags, many.NotesOnly())
    span = bisect.span_between(good, bad, side, runner)
    start = f"git:{span.good}" if side == "python" and span.of_commits else span.good
    first = completed(
        **{"python": flags["python"], "csharp": flags["csharp"], side: start},
        settings=runner.settings,
        repository=runner.repository,
    )
    runner.validate([first])
    fixed = first.csharp if side == "python" else first.python
    search = bisect.Search(side, span, fixed, runner, lambda result: publish.show(result, whole=False))
    try:
        search.run()
    except KeyboardInterrupt:
        return publish.write_reports(Report(list(search.runs.values()), True, extra={"first_bad": None}), flags)

    found, across = len(search.candidates) == 1, search.findings()
    headline = _conclusion(search, time.monotonic() - began)
    say("\n" + "\n".join(" ".join(sentence.split()) for sentence in headline))
    say(f"\n{terminal.headline(search.evidence())}\n{terminal.body(search.evidence())}")
    say(f"\nWhat changed across {'it' if found else 'them'}:\n{findings.as_text(across)}")
    extra = {
        "first_bad": search.candidates[0] if found else None,
        "candidates": search.candidates,
        "findings": [asdict(finding) for finding in across],
    }
    report = Report(list(search.runs.values()), headline=headline, extra=extra)
    return publish.write_reports(report, flags, Exit.OK if found else Exit.UNTESTED)


def _conclusion(search: "Search", seconds: float) -> list[str]:
    from compat_harness.config.settings import LOCAL, SIMULATED

    repository, kind = search.runner.repository, "commit" if search.span.of_commits else "release"
    named = [
        f"{name} {repository.subject(name)}" if repository and search.span.of_commits and name != LOCAL else name
        for name in search.candidates
    ]
    if len(named) == 1:
        lines = [f"The first bad {kind} is {named[0]}"]
    else:
        lines = [
            f"Some could not be tested, or failed another way, so the first bad {kind} is one of these {len(named)}:",
            *named,
        ]
    lines.append(f"That took {len(search.runs)} runs and {seconds:.0f} s.")
    if search.runner.player_kind == SIMULATED:
        lines.append("The player was simulated, so of the C# only declared changes could be seen.")
    return lines
