"""Reads a player's log line by line, for what the wire does not show."""

import re
from dataclasses import dataclass

from compat_harness.compatibility import catalog

GAVE_UP = "Will perform inference instead"

_EXCEPTION = re.compile(r"(?:^|: )(?:\w+\.)*[A-Z]\w*Exception(?::|$)")
# Mono and .NET write `  at Type.Method (...)`. A development build writes `Type.Method (...) (at File.cs:1)`.
_FRAME = re.compile(r"\s+at (?:\(wrapper [\w-]+\) )?([^\s(]+)|([\w.+<>`\[\],]+[.:][\w<>`\[\],.]+) ?\(.*\)$")
_LIBRARIES = ("System", "Mono", "Microsoft", "UnityEngine", "Google", "Grpc")
_PACKAGE = re.compile(r"(Unity\.)?MLAgents\.")
_COMPLAINT = re.compile(r"incompatible|not compatible|don't match|refus", re.I)
_MOST_CHARACTERS = 600


@dataclass(frozen=True)
class LoggedException:
    text: str
    # The innermost method that is not a library's.
    method: str

    @property
    def from_the_package(self) -> bool:
        return bool(_PACKAGE.match(self.method))


class PlayerLog:
    def __init__(self, own_limit: str | None = None) -> None:
        self._own_limit = own_limit
        self._exception_text: str | None = None
        self._last_exception: str | None = None
        self._complaint: str | None = None
        self.lines = 0
        # Each is the first of its kind.
        self.gave_up_saying: str | None = None
        self.reached_own_limit: str | None = None
        self.package_exception: LoggedException | None = None
        self.game_exception: LoggedException | None = None

    def read(self, line: str) -> None:
        self.lines += 1
        text = line.strip()[:_MOST_CHARACTERS]
        if frame := _FRAME.match(line):
            self._read_frame(frame[1] or frame[2])
        elif self._own_limit and re.search(self._own_limit, line):
            self.reached_own_limit = self.reached_own_limit or text
        elif GAVE_UP in line:
            self.gave_up_saying = self.gave_up_saying or self._complaint or self._last_exception or text
        elif _EXCEPTION.search(line):
            self._exception_text = self._last_exception = text
        elif not text:
            self._exception_text = None  # Unity ends each entry with an empty line.
        elif _COMPLAINT.search(line):
            self._complaint = text

    def _read_frame(self, method: str) -> None:
        if self._exception_text is None:
            return
        if method.startswith("UnityEngine.Debug:"):
            self._exception_text = None  # What follows is the stack of the call that logged, not of the exception.
            return
        if _is_in_a_library(method):
            return
        exception = LoggedException(self._exception_text, method)
        self._exception_text = None
        if exception.from_the_package:
            self.package_exception = self.package_exception or exception
        else:
            self.game_exception = self.game_exception or exception


def _is_in_a_library(method: str) -> bool:
    namespaces = {*_LIBRARIES, *(package.inference_namespace for package in catalog.packages())}
    return method.startswith(tuple(f"{namespace}." for namespace in namespaces))
