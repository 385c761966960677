from typing import Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command(cls=options.PassesOn)
@click.option("--baseline", metavar="REF", help="The release to compare with. Default: the newest earlier one.")
@click.option("--allow-simulated", is_flag=True, help="Accept evidence from the simulated player.")
@options.many
@options.testing
@options.reports
def command(baseline: str | None, allow_simulated: bool, **flags: Any) -> Exit:
    """One yes or no for tagging this tree.

    It compares the tree with the last release. Then it tests the local trainer with the supported C#
    releases, the local C# with the supported trainers, and the two together. The range is the config's
    `matrix`, else that last release. --markdown writes release notes.
    """
    from compat_harness.cli import console, many, publish, wiring
    from compat_harness.jobs import release
    from compat_harness.reports import findings
    from compat_harness.results import Report

    pipeline, config = wiring.pipeline_for_many(flags)
    pipeline, config = wiring.pipeline_for_many(flags | release.required_checks(pipeline.resolver))
    candidate = release.examine(pipeline.resolver, config, baseline)
    pipeline.resolver.validate(candidate.pairs)
    tested = many.test_pairs(candidate.pairs, pipeline, flags)

    def show(report: Report) -> None:
        if noteworthy := findings.noteworthy(report):
            console.say(f"\n{findings.listing(noteworthy)}")
        publish.show_many(report, verbose=flags["verbose"])

    report = release.decide(candidate, tested, pipeline.resolver, allow_simulated=allow_simulated)
    return publish.publish(report, flags, show)
