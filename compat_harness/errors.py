"""Exit codes, and the errors that carry them. Inner code raises; only the command line exits."""

from enum import IntEnum
from pathlib import Path


class Exit(IntEnum):
    OK = 0
    INCOMPATIBLE = 1
    USAGE = 2
    UNTESTED = 125
    INTERRUPTED = 130


class HarnessError(Exception):
    """An expected error, with its message, its fix and the log that shows it."""

    exit_code = Exit.UNTESTED
    # Which rows of `diagnoses.yaml` apply to its log.
    log_kind = "install"

    def __init__(self, message: str, *, fix: str | None = None, log: Path | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.log = log


class UsageError(HarnessError):
    """The command line or a config is wrong."""

    exit_code = Exit.USAGE


class SetupError(HarnessError):
    """The pair could not be tested, which says nothing about whether it works."""


class Unreadable(SetupError):
    """A reader met something that it does not know. The message is a sentence that says what."""


class EditorError(SetupError):
    """The Unity Editor made no player."""

    log_kind = "editor"


class BrokenCSharp(HarnessError):
    """The C# does not compile, by its own fault."""

    exit_code = Exit.INCOMPATIBLE
