from dataclasses import replace
from functools import partial
from typing import Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit, UsageError


@click.command(cls=options.PassesOn)
@click.option(
    "--python",
    multiple=True,
    metavar="V",
    shell_complete=options.complete_trainer,
    help="Trainers: a name as for `run`, a range such as '>=0.16,<1', or all. Repeats.",
)
@click.option(
    "--csharp",
    multiple=True,
    metavar="V",
    shell_complete=options.complete_package,
    help="C#: a name as for `run`, a range of package versions, or all. Repeats.",
)
@click.option("--list", "listing", is_flag=True, help="Print the pairs, and run nothing.")
@click.option("--shard", metavar="I/N", help="Run the I-th of N parts, counting from 1.")
@options.many
@options.testing
@options.reports
def command(python: tuple[str, ...], csharp: tuple[str, ...], listing: bool, shard: str | None, **flags: Any) -> Exit:
    """Test every trainer that is selected with every C# that is. Without a selection, the config's `matrix`."""
    from compat_harness.cli import many, publish, wiring
    from compat_harness.cli.console import say
    from compat_harness.jobs import matrix
    from compat_harness.jobs.shards import Shard
    from compat_harness.settings.config_file import Block

    part = Shard.parse(shard) if shard is not None else None
    pipeline, config = wiring.pipeline_for_many(flags)
    resolver = pipeline.resolver
    everything = matrix.select([Block(python, csharp)] if python or csharp else config.matrix, resolver)
    if not everything:
        raise UsageError("Nothing is selected.", fix="Give --python or --csharp, or a config with a `matrix`.")
    pairs = [everything[position] for position in part.positions(everything)] if part else everything
    if listing:
        resolver.check_names(pairs)
        for pair in pairs:
            say(f"{pair.python}\t{pair.csharp or resolver.settings.player}")
        return Exit.OK
    # Every shard must choose the same player, so all the pairs count.
    resolver.validate(everything)
    report = many.test_pairs(pairs, pipeline, flags)
    if part:
        report = replace(report, extra={"shard": part.stamp(everything, report.results, resolver, config.expect)})
    if report.interrupted:
        report = replace(report, headline=["Run the same command with --continue to finish it."])
    elif not pairs:
        report = replace(report, headline=[f"Shard {shard} is empty, because there are fewer trainers than shards."])
    return publish.publish(report, flags, partial(publish.show_many, verbose=flags["verbose"]))
