"""Writes a command as the user's shell must be given it."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


class Shell:
    """sh and its kin."""

    def command_line(self, words: Sequence[str]) -> str:
        return shlex.join(words)

    def activation(self, scripts: Path) -> str:
        """The command that activates the virtualenv whose programs are in this folder."""
        return self.command_line(["source", str(scripts / "activate")])


class CommandPrompt(Shell):
    def command_line(self, words: Sequence[str]) -> str:
        return " ".join(map(self._quoted, words))

    def activation(self, scripts: Path) -> str:
        return self.command_line([str(scripts / "activate.bat")])

    @staticmethod
    def _quoted(word: str) -> str:
        if _PLAIN_ON_WINDOWS.fullmatch(word) and not word.endswith("\\"):
            return word
        # A program halves the backslashes before a quote, and takes two quotes for one.
        escaped = re.sub(r'(\\+)(?=["%]|$)', r"\1\1", word).replace('"', '""')
        # Quotes do not stop `%NAME%`, but no variable has the name `"NAME"`.
        return '"' + escaped.replace("%", '"%"') + '"'


class PowerShell(Shell):
    def command_line(self, words: Sequence[str]) -> str:
        line = " ".join(map(self._quoted, words))
        # Without `&`, a line that begins with a quote is text to be printed.
        return f"& {line}" if line.startswith("'") else line

    def activation(self, scripts: Path) -> str:
        return self.command_line([str(scripts / "activate.ps1")])

    @staticmethod
    def _quoted(word: str) -> str:
        # It splits a word such as `-x.y` in two, and drops a bare `--`.
        if _PLAIN_ON_WINDOWS.fullmatch(word) and not re.match(r"-(?!-).*[.:]|--$", word):
            return word
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


_BY_PROGRAM = {"cmd": CommandPrompt(), "powershell": PowerShell(), "pwsh": PowerShell(), "bash": Shell()}


def nearest(ancestors: Sequence[Sequence[str]]) -> Shell:
    """The shell that a person on Windows types in, given the command lines of our parent, its parent, and so on."""
    for program, *arguments in filter(None, ancestors):
        name = PureWindowsPath(program).stem.lower()
        # `cmd /c` is there only to run a batch file, such as scripts\run.cmd.
        if name in _BY_PROGRAM and not (name == "cmd" and "/c" in map(str.lower, arguments)):
            return _BY_PROGRAM[name]
    return CommandPrompt()
