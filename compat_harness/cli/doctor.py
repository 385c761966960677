from pathlib import Path

import click

from compat_harness.cli import options
from compat_harness.errors import Exit

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command()
@options.repo
@options.unity
@options.json_or_stdout
def command(repo: str | None, unity: Path | None, json: str | None) -> Exit:
    """Check every prerequisite at once. Exits 125 for a problem; a warning limits only some runs."""
    from compat_harness.cli import console
    from compat_harness.jobs import doctor

    items = list(doctor.examine(repo, unity))
    for item in items if json != "-" else []:
        console.say(f"{item.status:<8} {item.name:<14}{item.detail}", colour=_COLOURS[item.status])
        if item.fix:
            console.say(f"{'':<23}Fix: {item.fix}")
    console.write_json({"prerequisites": [vars(item) for item in items]}, json)
    return Exit.UNTESTED if any(item.status == "problem" for item in items) else Exit.OK
