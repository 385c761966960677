import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Literal

import click

from compat_harness.cli import options
from compat_harness.errors import Exit, HarnessError, UsageError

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
    from compat_harness.cli import publish, wiring
    from compat_harness.cli.console import say
    from compat_harness.jobs import bisect
    from compat_harness.reports import findings, terminal
    from compat_harness.results import Report
    from compat_harness.system.text import one_line

    if flags[side] is not None:
        raise UsageError(f"--{side} is the side that is searched.", fix="Give its ends as --good and --bad.")
    began = time.monotonic()
    pipeline, _ = wiring.pipeline_for_many(flags)
    span = bisect.span_between(good, bad, side, pipeline.resolver)
    fixed = flags["csharp" if side == "python" else "python"]
    search = bisect.Search(side, span, fixed, pipeline, publish.show_headline)
    try:
        search.run()
        across = search.findings()
    except (KeyboardInterrupt, HarnessError) as stop:
        interrupted = isinstance(stop, KeyboardInterrupt)
        if search.runs or interrupted:
            so_far = Report(list(search.runs.values()), interrupted, extra={"first_bad": None})
            publish.publish(so_far, flags, lambda report: None)
        raise
    found = len(search.candidates) == 1

    def show(report: Report) -> None:
        if flags["verbose"]:
            publish.show_notes(report)
        say("\n" + "\n".join(map(one_line, report.headline)))
        say(f"\n{terminal.headline(search.evidence())}\n{terminal.body(search.evidence())}")
        say(f"\nWhat changed across {'it' if found else 'them'}:\n{findings.as_text(across)}")

    extra = {
        "first_bad": search.candidates[0] if found else None,
        "candidates": search.candidates,
        "findings": [asdict(finding) for finding in across],
    }
    report = Report(list(search.runs.values()), headline=_conclusion(search, time.monotonic() - began), extra=extra)
    return publish.publish(report, flags, show, Exit.OK if found else Exit.UNTESTED)


def _conclusion(search: "Search", seconds: float) -> list[str]:
    kind = "commit" if search.span.of_commits else "release"
    named = [search.describe(revision) for revision in search.candidates]
    if len(named) == 1:
        lines = [f"The first bad {kind} is {named[0]}"]
    else:
        lines = [
            f"Some could not be tested, or failed another way, so the first bad {kind} is one of these {len(named)}:",
            *named,
        ]
    lines.append(f"That took {len(search.runs)} runs and {seconds:.0f} s.")
    provider = search.pipeline.resolver.provider
    if not provider.runs_csharp:
        lines.append(f"The player was {provider.kind}, so of the C# only declared changes could be seen.")
    return lines
