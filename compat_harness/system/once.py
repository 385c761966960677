"""Work that is done once, however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from compat_harness.errors import HarnessError

Value = TypeVar("Value")


class Once(Generic[Value]):
    """Remembers each value, and each error of ours, by its key."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._done: dict[Hashable, Value | HarnessError] = {}

    def get(self, key: Hashable, work: Callable[[], Value]) -> Value:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._done:
                try:
                    self._done[key] = work()
                except HarnessError as error:
                    self._done[key] = error
        done = self._done[key]
        if isinstance(done, HarnessError):
            raise done.with_traceback(None)
        return done
