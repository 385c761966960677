from pathlib import Path

import click

from compat_harness.cli import options
from compat_harness.errors import Exit


@click.command()
@click.argument("old")
@click.argument("new", default="local")
@options.repo
@options.json_file
@options.markdown_file
def command(old: str, new: str, repo: Path | None, json: Path | None, markdown: Path | None) -> Exit:
    """List what changed in the contract from OLD to NEW, with nothing installed or run.

    Each is a git ref, a release name, or `local` for the working tree, which is NEW's default. Outside a
    checkout both are releases, which are read from their Python distributions.

    \b
    compat-harness diff release_19
    compat-harness diff HEAD~ HEAD --markdown breaking.md
    compat-harness diff 0.22.0 0.23.0

    Exits 1 if any finding is a break.
    """
    from compat_harness.cli import console
    from compat_harness.jobs.diff import diff
    from compat_harness.reports import files, findings
    from compat_harness.source.discovery import open_repository

    found = diff(open_repository(repo), old, new)
    console.say(findings.as_text(found.findings))
    if json:
        files.write(json, files.as_json(findings.as_document(found.old, found.new, found.findings)))
    if markdown:
        files.write(markdown, findings.as_markdown(found.findings))
    return Exit.INCOMPATIBLE if any(finding.level == "break" for finding in found.findings) else Exit.OK
