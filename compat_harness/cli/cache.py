import click

from compat_harness.cli import options
from compat_harness.errors import UsageError


@click.group(invoke_without_command=True)
@options.json_or_stdout
@click.pass_context
def command(ctx: click.Context, json: str | None) -> None:
    """Show what is stored, and its size. COMPAT_HARNESS_CACHE names another folder."""
    if ctx.invoked_subcommand:
        return
    from compat_harness.cli import console
    from compat_harness.jobs import storage
    from compat_harness.system import cache
    from compat_harness.system.text import size

    stored, total = storage.survey(cache.entries())
    rows = [
        {
            "kind": entry.kind,
            "name": entry.name,
            "size": size(entry.bytes),
            "unused_for": f"{entry.days_unused:.0f} days",
            "state": "in use" if entry.in_use else "ready" if entry.finished else "unfinished",
        }
        for entry in stored
    ]
    if json != "-":
        console.say(
            f"{console.table(rows)}\n{size(total)} in {cache.root()}; files that entries share count once.".strip()
        )
    console.write_json({"path": str(cache.root()), "bytes": total, "entries": [vars(entry) for entry in stored]}, json)


@command.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--older-than", metavar="DAYS", type=click.FloatRange(0), help="Only entries unused for this long.")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@options.json_or_stdout
def prune(names: tuple[str, ...], older_than: float | None, everything: bool, json: str | None) -> None:
    """Remove entries by age, or by name, version or kind. An entry in use is never removed."""
    from compat_harness.cli import console
    from compat_harness.jobs import storage

    if not names and older_than is None and not everything:
        raise UsageError("Say what to prune.", fix="Give a NAME, --older-than DAYS, or --all.")
    removed = {f"{entry.kind}/{entry.name}": entry.remove() for entry in storage.chosen(names, older_than)}
    if json != "-":
        lines = [f"Removed {name}" if gone else f"Kept {name}, which is in use" for name, gone in removed.items()]
        console.say("\n".join(lines) or "Nothing to remove.")
    outcome = {
        "removed": [name for name in removed if removed[name]],
        "in_use": [name for name in removed if not removed[name]],
    }
    console.write_json(outcome, json)
