from pathlib import Path

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command()
@click.argument("old")
@click.argument("new", default="local")
@options.repo
@options.json_file
@click.option("--junit", type=options.FILE, help="Write a JUnit report.")
@click.option("--markdown", type=options.FILE, help="Write the changes as Markdown, for release notes.")
def command(old: str, new: str, repo: str | None, json: Path | None, junit: Path | None, markdown: Path | None) -> Exit:
    """List what changed in the contract from OLD to NEW, with nothing installed or run.

    Each is a git ref, a release name, or `local` for the working tree, which is NEW's default. Outside a
    checkout both are releases, which are read from their published packages.

    \b
    compat-harness diff release_19
    compat-harness diff HEAD~ HEAD --markdown breaking.md
    compat-harness diff 0.22.0 0.23.0

    Exits 1 if any finding is a break, and otherwise 125 if some part was unread.
    """
    from compat_harness.cli import console
    from compat_harness.cli.progress import ConsoleProgress
    from compat_harness.diff.finding import UNREAD
    from compat_harness.jobs.diff import diff
    from compat_harness.reports import files, findings, release_notes
    from compat_harness.source.discovery import open_repository

    comparison = diff(open_repository(repo), old, new, ConsoleProgress())
    errors = files.write_each(
        (json, lambda: files.as_json(findings.as_document(old, new, comparison))),
        (junit, lambda: findings.as_junit(comparison.findings)),
        (markdown, lambda: release_notes.changes(comparison)),
    )
    console.say(findings.as_text(comparison.findings))
    for error in errors:
        console.show_error(error)
    if any(finding.level == "break" for finding in comparison.findings):
        return Exit.INCOMPATIBLE
    is_unread = any(finding.kind == UNREAD for finding in comparison.findings)
    return Exit.UNTESTED if errors or is_unread else Exit.OK
