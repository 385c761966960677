from typing import Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command(cls=options.PassesOn)
@click.option("--allow-simulated", is_flag=True, help="Accept evidence from the simulated player.")
@options.many
@options.testing
@options.reports
def command(allow_simulated: bool, **flags: Any) -> Exit:
    """One yes or no for tagging this tree.

    It tests the local trainer with the supported C# releases, the local C# with the supported trainers,
    and the two together. The range is the config's `matrix`, else the newest release tag that HEAD reaches.
    """
    from compat_harness.cli import many, publish, wiring
    from compat_harness.jobs import release

    runner, config = wiring.runner_for(flags, many.NotesOnly())
    candidate = release.examine(runner, config)
    tested = many.test_pairs(candidate.pairs, runner, config, flags)
    report = release.decide(candidate, tested, allow_simulated=allow_simulated)
    publish.show_many(report)
    return publish.write_reports(report, flags)
