"""Parsing and printing: a module for each command. This one finds the command, and turns errors into exit codes."""

import gc
import importlib
import io
import os
import signal
import sys
from typing import Any, NoReturn

import click

from compat_harness import __version__
from compat_harness.cli.streams import STOP_SIGNALS, write
from compat_harness.errors import Exit, HarnessError

# The summaries stand here so that `--help` imports no command.
_COMMANDS = {
    "run": "Test one pair. This is the default command.",
    "matrix": "Test many pairs.",
    "merge": "Join the JSON reports of shards.",
    "release-check": "Say whether this tree may be tagged.",
    "diff": "List what changed in the contract, with nothing run.",
    "bisect": "Find the first release or commit that breaks a pair.",
    "identify": "Say what a project, build, model, environment or log is, and what fits it.",
    "upgrade": "List what in a Unity project breaks on another package.",
    "env": "Make a working environment for a trainer, for your own use.",
    "versions": "List the known releases.",
    "doctor": "Check every prerequisite.",
    "cache": "Show or prune what is stored.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        command.short_help = _COMMANDS[cmd_name]
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. The commands are {', '.join(_COMMANDS)}.")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_no_command = args[0].startswith("-") if args else not ctx.resilient_parsing
        if names_no_command and args[:1] not in (["--help"], ["-h"], ["--version"]):
            args = ["run", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> Any:
        default = self.get_command(ctx, "run") if incomplete.startswith("-") else None
        if default is None:
            return super().shell_complete(ctx, incomplete)
        return default.shell_complete(click.Context(default, parent=ctx), incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__)
def commands() -> None:
    """Does this ML-Agents Python trainer work with that C# package?

    \b
    compat-harness --python=0.15.0                     a release, with its own partner or your C#
    compat-harness --python=0.22.0 --csharp=release_11 any pair
    compat-harness --python=0.28.0 --player=Build/     a player that you hold

    `compat-harness run --help` lists the options for one pair.

    Exit codes: 0 works, 1 does not work, 2 bad usage, 125 could not test, 130 interrupted.
    """


def main() -> NoReturn:
    # Otherwise gRPC prints a line whenever a trainer hangs up.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    # Otherwise onnxruntime, which runs each model once, stores a device id and reports to its maker.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    # Otherwise numpy starts a thread for each core. If a limit forbids one, it sends SIGINT and then crashes.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Most of a short command is imports, which make many objects and little garbage.
    gc.set_threshold(100_000)
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal must not end the work.
        if number.name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        status = commands.main(prog_name="compat-harness", standalone_mode=False)
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        write(shown.getvalue(), sys.stderr)
        status = Exit.USAGE
    except (click.Abort, KeyboardInterrupt):
        write("Interrupted.\n", sys.stderr)
        status = Exit.INTERRUPTED
    except HarnessError as error:
        from compat_harness.cli import console

        console.show_error(error)
        status = error.exit_code
    except Exception as error:
        _show_unexpected(error)
        # Python would exit 1, which here means that the pair does not work.
        status = Exit.UNTESTED
    gc.freeze()  # Or Python would search every object for cycles on its way out.
    sys.exit(int(status or Exit.OK))


def _show_unexpected(error: Exception) -> None:
    import traceback

    from compat_harness.cli import console
    from compat_harness.system import limits

    if about_the_machine := limits.as_setup_error(error):
        console.show_error(about_the_machine)
    else:
        write(f"{traceback.format_exc()}This is a bug in compat-harness, not a verdict.\n", sys.stderr)


def _interrupt(*_: object) -> None:
    from compat_harness.system.process import interrupted

    # A second signal must not cut short the clean-up and the reports that the first began.
    if not interrupted.is_set():
        interrupted.set()
        raise KeyboardInterrupt
