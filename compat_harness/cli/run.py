from functools import partial
from typing import TYPE_CHECKING, Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit

if TYPE_CHECKING:
    from compat_harness.pairs.pair import Pair
    from compat_harness.pairs.pipeline import Pipeline

_CHANGE_THE_ENVIRONMENT = ("deps", "extra_requirements", "interpreter")


@click.command(cls=options.PassesOn)
@options.pair
@click.option("--watch", is_flag=True, help="Test again whenever the C# or the Python sources change.")
@options.testing
@options.reports
def command(python: str | None, csharp: str | None, watch: bool, **flags: Any) -> Exit:
    """Test one pair: train with the real trainer against a headless player, and judge the result.

    In a checkout, a side that is left out is `local`. Elsewhere it is the partner that the other side
    shipped with.
    """
    if watch:
        from compat_harness.cli.watch import again_and_again

        return again_and_again(python, csharp, flags, lambda pair, pipeline: test_and_publish(pair, pipeline, flags))
    from compat_harness.cli.progress import ConsoleProgress
    from compat_harness.pairs import head_start
    from compat_harness.system.forks import ForkServers

    progress, fork_servers = ConsoleProgress(), ForkServers()
    if python and flags["fork"] is not False and not any(flags[name] for name in _CHANGE_THE_ENVIRONMENT):
        head_start.give(python, flags["check"], fork_servers, progress)
    from compat_harness.cli import wiring

    pipeline, _ = wiring.pipeline_for(flags, progress, fork_servers)
    return test_and_publish(pipeline.resolver.complete(python, csharp), pipeline, flags)


def test_and_publish(
    pair: "Pair", pipeline: "Pipeline", flags: dict[str, Any], extra: dict[str, Any] | None = None
) -> Exit:
    """`extra` holds further top-level fields for the JSON report."""
    from dataclasses import replace

    from compat_harness.cli import publish

    pipeline.resolver.validate([pair])
    report = pipeline.test_one(pair)
    report = replace(report, extra=report.extra | (extra or {}))
    show = partial(publish.show_one_pair, verbose=flags.get("verbose", False))
    if not pipeline.usage_errors:
        return publish.publish(report, flags, show)
    if len(pipeline.usage_errors) < len(report.results):
        publish.publish(report, flags, show)
    raise pipeline.usage_errors[0]
