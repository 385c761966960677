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

    pipeline, config = wiring.pipeline_for(flags, many.NotesOnly())
    candidate = release.examine(pipeline.resolver, config)
    pipeline.resolver.validate(candidate.pairs)
    tested = many.test_pairs(candidate.pairs, pipeline, flags)
    report = release.decide(candidate, tested, pipeline.resolver, allow_simulated=allow_simulated)
    return publish.publish(report, flags, publish.show_many)
