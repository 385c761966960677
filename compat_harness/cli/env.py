from pathlib import Path

import click

from compat_harness.cli import options


@click.command()
@click.argument("version", shell_complete=options.complete_trainer)
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@options.installing
@click.option(
    "--cpu-torch", is_flag=True, help="Take torch's CPU build, without CUDA. For trainers from 1.0.0 on x86-64 Linux."
)
def command(
    version: str,
    folder: Path,
    deps: str | None,
    extra_requirements: tuple[str, ...],
    interpreter: str | None,
    cpu_torch: bool,
) -> None:
    """Make an ordinary virtual environment in DIR, in which that trainer works. It does not need the cache."""
    from compat_harness.cli import console
    from compat_harness.cli.progress import ConsoleProgress
    from compat_harness.jobs import user_environment
    from compat_harness.settings import Settings
    from compat_harness.system import platforms

    progress, folder = ConsoleProgress(), folder.absolute()
    notes = user_environment.create(
        version,
        folder,
        progress,
        deps=deps or Settings.deps,
        extra_requirements=extra_requirements,
        interpreter=interpreter,
        cpu_torch=cpu_torch,
    )
    for note in notes:
        progress.note(note)
    console.say(
        f"mlagents-learn, mlagents_envs and pip are ready. To activate:\n  {platforms.current().activation(folder)}"
    )
