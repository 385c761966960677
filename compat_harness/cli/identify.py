from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from compat_harness.cli import options
from compat_harness.errors import Exit, SetupError, UsageError

if TYPE_CHECKING:
    from compat_harness.jobs.identify import Identity

_LABEL_WIDTH = 13


@click.command(cls=options.PassesOn)
@click.argument("path", metavar="THING", type=click.Path(path_type=Path, readable=False))
@click.option("--no-launch", is_flag=True, help="Run nothing: only read files.")
@click.option("--prove", is_flag=True, help="Then train the recommended version against the player.")
@options.session
@options.json_file
def command(path: Path, no_launch: bool, prove: bool, **flags: Any) -> Exit:
    """Say what THING is, which trainers and packages fit it, and what to do next.

    THING is a Unity project or one of its scenes, a package, a build for any system, a .nn or .onnx model, a
    .demo, a results folder, a Python environment, a trainer config, or a trainer's or player's log.

    Nothing is run but a Unity build, an environment's own Python, or a program whose file you name.
    """
    from compat_harness.cli import publish, run, wiring
    from compat_harness.cli.progress import ConsoleProgress
    from compat_harness.jobs.identify import identify
    from compat_harness.pairs.pair import Pair
    from compat_harness.results import Report
    from compat_harness.settings.config_file import Config

    if prove and no_launch:
        raise UsageError("--prove trains against the player, which --no-launch forbids.", fix="Leave one of them out.")
    progress = ConsoleProgress()
    settings = wiring.settings_from(flags | {"player": str(path.absolute())}, Config())
    identity = identify(path, settings, progress, launch=not no_launch)
    report = Report([], extra=identity.as_document())
    if prove and identity.status is Exit.OK:
        if identity.launched and identity.recommended:
            _show(identity)
            pipeline = wiring.pipeline_with(settings, None, progress, Config())
            return run.test_and_publish(Pair.named(identity.recommended, None), pipeline, flags, report.extra)
        identity.fail(SetupError("Nothing was proved: --prove needs a player that runs on this machine."))
        report = Report([], extra=identity.as_document())
    return publish.publish(report, flags, lambda _: _show(identity), identity.status)


def _show(identity: "Identity") -> None:
    from compat_harness.cli import console

    def say(label: str, text: str) -> None:
        console.say(f"{label:<{_LABEL_WIDTH - 1}} {' '.join(text.splitlines())}")

    say("kind", identity.kind)
    for label, text in identity.facts:
        say(label, text)
    for note in identity.notes:
        say("note", note)
    if identity.problem:
        console.show_error(identity.problem)
    for step in identity.next:
        say("next", step)
