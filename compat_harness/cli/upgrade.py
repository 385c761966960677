from pathlib import Path

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command()
@click.argument("project", default=".", type=click.Path(path_type=Path))
@click.option(
    "--to",
    required=True,
    metavar="VERSION",
    shell_complete=options.complete_package,
    help="The package to move to: a version, a release, a folder or a .tgz.",
)
@click.option(
    "--from",
    "start",
    metavar="VERSION",
    shell_complete=options.complete_package,
    help="The package that it has now. Default: as the project says.",
)
@options.repo
@click.option("--patch", type=options.FILE, help="Write the changes that need no judgement, for `git apply`.")
@options.json_file
@options.markdown_file
def command(
    project: Path,
    to: str,
    start: str | None,
    repo: Path | None,
    patch: Path | None,
    json: Path | None,
    markdown: Path | None,
) -> Exit:
    """List what in a Unity project breaks on another package. Nothing is built, run or changed.

    \b
    compat-harness upgrade --to 2.0.1
    compat-harness upgrade MyGame --to 3.0.0 --patch upgrade.patch

    Exits 1 if anything breaks, and otherwise 125 if some part was unread.
    """
    from compat_harness.cli import console
    from compat_harness.cli.progress import ConsoleProgress
    from compat_harness.jobs.upgrade import upgrade
    from compat_harness.reports import files
    from compat_harness.reports import upgrade as report
    from compat_harness.source.discovery import open_repository

    answer = upgrade(project, to, start, open_repository(repo), ConsoleProgress(), with_patch=patch is not None)
    if patch:
        report.write_patch(patch, answer)
    errors = files.write_each(
        (json, lambda: files.as_json(report.as_document(answer))),
        (markdown, lambda: report.as_markdown(answer)),
    )
    console.say(report.as_text(answer, patch))
    for error in errors:
        console.show_error(error)
    return Exit.UNTESTED if errors and answer.status is Exit.OK else answer.status
