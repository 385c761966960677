from functools import partial
from pathlib import Path
from typing import Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command()
@click.argument("paths", metavar="REPORT...", nargs=-1, required=True, type=options.FILE)
@options.reports
def command(paths: tuple[Path, ...], **flags: Any) -> Exit:
    """Join the JSON reports of all the shards of one matrix, and exit as the whole matrix would.

    Given one report that is not a shard's, it writes that report in other formats.
    """
    from compat_harness.cli import publish
    from compat_harness.jobs import shards
    from compat_harness.reports import document

    report = shards.merge([(path, document.read(path)) for path in paths])
    return publish.publish(report, flags, partial(publish.show_many, verbose=flags["verbose"]))
