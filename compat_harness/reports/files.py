"""Writes report files."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.system.secrets import redacted


def as_json(document: dict[str, Any]) -> str:
    return redacted(json.dumps(document, indent=2, default=str)) + "\n"


def write_each(*wanted: tuple[Path | None, Callable[[], str]]) -> list[SetupError]:
    """Renders and writes those that have a path. Gives an error for each that cannot be written."""
    errors = []
    for path, render in wanted:
        try:
            if path:
                write(path, render())
        except SetupError as error:
            errors.append(error)
    return errors


def write(path: Path, text: str) -> None:
    """Writes the whole file or nothing, so that no reader gets half a report."""
    text = redacted(text)
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{target.name}.{os.getpid()}")
        partial.write_text(text, encoding="utf-8", errors="replace")
        partial.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from error
