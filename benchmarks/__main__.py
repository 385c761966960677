"""`python -m benchmarks [NAME...]`, on an idle machine. Prints a Markdown row for each ratio."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks import inference, own_project, real_csharp, simulated, start_up
from benchmarks.measuring import Rows

STANDALONE: dict[str, Callable[[Path], Rows]] = {
    "help": start_up.help_text,
    "setup": start_up.setup,
    "warm": simulated.warm,
    "cold": simulated.cold,
    "refused": simulated.refused,
    "memory": simulated.memory,
    "grid": simulated.grid,
    "soak": simulated.soak,
}
ON_A_CLONE: dict[str, Callable[[Path, Path], Rows]] = {
    "dotnet": real_csharp.dotnet,
    "default": real_csharp.default,
    "features": real_csharp.features,
    "infer": inference.infer,
    "forked": real_csharp.forked,
    "watch": real_csharp.watch,
    "diff": real_csharp.diff,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*STANDALONE, *ON_A_CLONE, "project"]))
@click.option(
    "--repo",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help=f"A clone of ML-Agents with its tags, for {', '.join(ON_A_CLONE)}.",
)
@click.option(
    "--project",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="A Unity project that uses ML-Agents, for project.",
)
def main(names: tuple[str, ...], repo: Path | None, project: Path | None) -> None:
    """Run the named benchmarks, or all that can be run."""
    known = STANDALONE | {name: partial(benchmark, repo) for name, benchmark in ON_A_CLONE.items() if repo}
    if project:
        known["project"] = partial(own_project.project, project)
    elif "project" in names:
        raise click.UsageError("Give --project for project.")
    if lacking := set(names) - set(known):
        raise click.UsageError(f"Give --repo for {', '.join(lacking)}.")
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for work, ours, theirs, unit in known[name](Path(folder)):
                click.echo(f"| `{name}` | {work} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {ours / theirs:.2f} |")


main()
