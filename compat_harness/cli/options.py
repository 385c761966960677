"""Options that several commands share. A flag that is left out is None, so that the config can fill it."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from compat_harness.checks import table as checks
from compat_harness.settings import DEFAULT_STEPS, MAX_ENVS
from compat_harness.system import platforms

Function = TypeVar("Function", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
_ENV_ARGS = "--env-args"


class PassesOn(click.Command):
    """As in `mlagents-learn`, everything after `--env-args` is for the player."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if _ENV_ARGS in args:
            split = args.index(_ENV_ARGS)
            args = [*args[:split], f"{_ENV_ARGS}={shlex.join(args[split + 1 :])}"]
        return super().parse_args(ctx, args)


def _all_of(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _converted(convert: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, Any], Any]:
    def callback(ctx: click.Context, parameter: click.Parameter, value: str | None) -> Any:
        try:
            return None if value is None else convert(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return callback


def _dependencies(text: str) -> str:
    from compat_harness.settings.config_file import dependency_choice

    return dependency_choice(text)


def _seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError("it should be a number of seconds above 0")
    return float(text)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty; is a variable unset?")
    return text


def complete_trainer(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from compat_harness.compatibility import catalog

    return [name for name in catalog.trainer_names() if name.startswith(typed)]


def complete_package(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from compat_harness.compatibility import catalog

    return [name for name in catalog.package_names() if name.startswith(typed)]


pair = _all_of(
    click.option(
        "--python",
        metavar="V",
        callback=_converted(_not_blank),
        shell_complete=complete_trainer,
        help="The trainer: a PyPI version, a release name, git:REF, local, or the path of an environment.",
    ),
    click.option(
        "--csharp",
        metavar="V",
        callback=_converted(_not_blank),
        shell_complete=complete_package,
        help="The C#: a tag or any ref, a release name, a package version, local, or a path.",
    ),
)
repo = click.option(
    "--repo",
    metavar="DIR|URL",
    type=click.Path(file_okay=False),
    help="The ML-Agents repository. Default: the enclosing one.",
)
unity = click.option(
    "--unity", type=click.Path(path_type=Path), help="The Editor. Default: by UNITY_VERSION or the project."
)
deps = click.option(
    "--deps",
    metavar="WHEN",
    callback=_converted(_dependencies),
    help="Dependencies as of the trainer's release (the default), latest, or a date.",
)
installing = _all_of(
    deps,
    click.option(
        "--with",
        "extra_requirements",
        metavar="REQ",
        multiple=True,
        help="A further requirement, or the path of a package's folder, for the trainer's environment; repeats.",
    ),
    click.option(
        "--interpreter",
        metavar="X",
        callback=_converted(_not_blank),
        help="The Python to install the trainer on: a version or a path. Default: that of its release.",
    ),
)
session = _all_of(
    click.option("--graphics/--no-graphics", default=None, help="Let the player render. Default: headless."),
    click.option(
        "--timeout", metavar="S", callback=_converted(_seconds), help="The deadline for one check, set-up aside."
    ),
    click.option("--output", type=FOLDER, help="Where runs are kept. Default: compat-results."),
    click.option(
        _ENV_ARGS,
        metavar="ARG...",
        callback=_converted(lambda text: tuple(platforms.current().split(text))),
        help="Pass all that follows to the player.",
    ),
)
testing = _all_of(
    repo,
    click.option("--config", type=FILE, help="The harness's YAML. Default: compat.yaml in the repository."),
    click.option(
        "--player",
        metavar="KIND|PATH",
        callback=_converted(_not_blank),
        help="auto (the default), unity, dotnet, simulated, or an executable or build folder.",
    ),
    unity,
    click.option("--scene", help="The scene to build or simulate, by name or path. Default: 3DBall."),
    click.option("--build-method", metavar="METHOD", help="The C# method that the Editor runs to build."),
    click.option(
        "--check",
        multiple=True,
        type=click.Choice(checks.words(), case_sensitive=False),
        help="What to test; repeats. Default: train and load, and whichever others apply.",
    ),
    click.option(
        "--resume-from",
        metavar="V",
        shell_complete=complete_trainer,
        help="The trainer whose checkpoint the resume check continues.",
    ),
    installing,
    click.option("--trainer-config", type=FILE, help="The trainer's YAML, in either layout. It is shortened."),
    click.option(
        "--steps",
        type=click.IntRange(1),
        metavar="N",
        help=f"How long to train. Default: {DEFAULT_STEPS} a player, or more for many agents.",
    ),
    click.option("--seed", type=click.IntRange(0, 2**31 - MAX_ENVS - 1), metavar="N", help="Default: 1."),
    click.option(
        "--num-envs", type=click.IntRange(1, MAX_ENVS), metavar="N", help="Players to train with. Default: 1."
    ),
    click.option(
        "--control/--no-control",
        default=None,
        help="After a failure, run the suspect half with its own partner. Default: on.",
    ),
    click.option(
        "--fork/--no-fork",
        default=None,
        help="Import a trainer once, and fork for each run. Default: on, where it is safe.",
    ),
    session,
)
many = _all_of(
    click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1),
        metavar="N",
        help="Pairs at a time. Default: by cores and memory.",
    ),
    click.option(
        "--continue",
        "continuing",
        is_flag=True,
        help="Keep what an earlier run finished with the same inputs.",
    ),
)
json_file = click.option("--json", type=FILE, help="Write a JSON report.")
markdown_file = click.option("--markdown", type=FILE, help="Write a Markdown report.")
reports = _all_of(
    click.option("--verbose", "-v", is_flag=True, help="Print the notes too. The reports always have them."),
    json_file,
    click.option("--junit", type=FILE, help="Write a JUnit report."),
    markdown_file,
    click.option("--html", type=FILE, help="Write a self-contained HTML report."),
)
json_or_stdout = click.option(
    "--json",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write JSON, to standard output if no file is named.",
)
