"""Keeps a cache entry from being pruned for as long as the object that reads it is alive."""

import weakref
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from compat_harness.system import cache


def while_alive(
    reader: object,
    entry: cache.Entry,
    build: Callable[[], dict[str, Any]],
    sound: Callable[[dict[str, Any]], bool] = lambda facts: True,
) -> None:
    """`build` and `sound` must not refer to the reader, or it would never be freed."""
    stack = ExitStack()
    stack.enter_context(entry.use(build, sound=sound))
    weakref.finalize(reader, stack.close)
