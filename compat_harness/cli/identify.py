import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit

if TYPE_CHECKING:
    from compat_harness.jobs.identify import Identity


@click.command(cls=options.PassesOn)
@click.argument("path", metavar="PLAYER", type=click.Path(path_type=Path))
@click.option("--prove", is_flag=True, help="Then train the recommended version against it.")
@options.session
@options.json_file
def command(path: Path, prove: bool, **flags: Any) -> Exit:
    """Launch a built player, say what it speaks, and name the trainers that fit it."""
    from compat_harness.cli import console, publish, run, wiring
    from compat_harness.config import Config
    from compat_harness.jobs import identify
    from compat_harness.pairs.pair import Pair
    from compat_harness.results import Report

    progress = console.ConsoleProgress()
    settings = wiring.settings_from(flags | {"player": str(path.absolute())}, Config())
    with progress.stage("listen", str(path)):
        identity = identify.identify(settings)

    def show(report: Report) -> None:
        for label, text in _facts(identity):
            console.say(f"{label:<13}{' '.join(text.split())}")

    report = Report([], extra=_document(identity))
    recommended = identity.recommended
    if prove and recommended:
        show(report)
        pipeline = wiring.pipeline_with(settings, None, progress, Config())
        return run.test_and_publish(Pair.named(recommended.version, None), pipeline, flags, report.extra)
    return publish.publish(report, flags, show, Exit.OK if recommended else Exit.INCOMPATIBLE)


def _facts(identity: "Identity") -> list[tuple[str, str]]:
    hello, release = identity.hello, identity.release
    facts = [
        ("protocol", hello.protocol),
        ("package", f"{hello.package or 'not announced'}{f' ({release.name})' if release else ''}"),
        ("capabilities", ", ".join(hello.capabilities) or "none announced"),
        *(("behaviour", f"{behavior.name}: {behavior.describe()}") for behavior in identity.behaviors),
        (
            "trainers",
            ", ".join(trainer.version for trainer in identity.trainers) or "No published trainer speaks this protocol.",
        ),
        *(("note", note) for note in identity.notes),
    ]
    if identity.recommended:
        version = identity.recommended.version
        facts += [
            ("recommended", version),
            ("get it", shlex.join(["compat-harness", "env", version, f"mlagents-{version}"])),
        ]
    return facts


def _document(identity: "Identity") -> dict[str, Any]:
    return {
        "api": identity.hello.protocol,
        "package": identity.hello.package,
        "capabilities": identity.hello.capabilities,
        "behaviors": [behavior.as_seen() for behavior in identity.behaviors],
        "trainers": [trainer.version for trainer in identity.trainers],
        "recommended": identity.recommended.version if identity.recommended else None,
        "notes": identity.notes,
    }
