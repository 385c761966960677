"""The cache: entries that are built once, believed only when finished, and never removed while in use."""

import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.system import platforms, process

KINDS = ("trainers", "interpreters", "distributions", "players", "toolchains", "packages", "downloads")
_MARKER = "compat-harness.json"


def root() -> Path:
    if named := os.environ.get("COMPAT_HARNESS_CACHE"):
        return Path(named).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("compat-harness", appauthor=False)


def nearest_existing_folder() -> Path:
    """Where to ask about the cache's disk, since the cache itself may not be there yet."""
    return next(folder for folder in (root(), *root().parents) if folder.exists())


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Entry:
    kind: str
    name: str

    @classmethod
    def keyed(cls, kind: str, label: str, inputs: object) -> "Entry":
        return cls(kind, f"{re.sub(r'[^A-Za-z0-9._]+', '_', label)[:40]}-{fingerprint(inputs)}")

    @property
    def path(self) -> Path:
        return root() / self.kind / self.name

    @property
    def log(self) -> Path:
        return self.path / "build.log"

    def facts(self) -> dict[str, Any] | None:
        """What the builder recorded, which it does last. None for an entry that is absent or half built."""
        try:
            facts = json.loads((self.path / _MARKER).read_bytes())
        except (OSError, ValueError):
            return None
        return facts if isinstance(facts, dict) else None

    def last_used(self) -> float:
        marker = self.path / _MARKER
        return (marker if marker.exists() else self.path).stat().st_mtime

    @contextmanager
    def use(
        self,
        build: Callable[[], dict[str, Any]],
        *,
        sound: Callable[[dict[str, Any]], bool] = lambda facts: True,
        outdated: Callable[[dict[str, Any]], bool] = lambda facts: False,
        update: Callable[[dict[str, Any]], dict[str, Any]] = lambda facts: facts,
    ) -> Iterator[dict[str, Any]]:
        """Hold the entry, with others. It is first built afresh if not `sound`, or updated if `outdated`."""
        while True:
            with self._locked(shared=True) as held:
                facts = self.facts() if held else None
                if facts is not None and sound(facts) and not outdated(facts):
                    (self.path / _MARKER).touch()
                    yield facts
                    return
            with self._locked(shared=False) as held:
                if held:
                    facts = self.facts()
                    if facts is None or not sound(facts):
                        self._delete()
                        self.path.mkdir(parents=True)
                        self._finish(build())
                    elif outdated(facts):
                        (self.path / _MARKER).unlink()
                        self._finish(update(facts))
                    continue
            process.stop_if_interrupted()
            time.sleep(0.05)

    def in_use(self) -> bool:
        with self._locked(shared=False) as held:
            return not held

    def remove(self) -> bool:
        """False if the entry is in use."""
        with self._locked(shared=False) as held:
            if held:
                self._delete()
            return held

    @contextmanager
    def _locked(self, *, shared: bool) -> Iterator[bool]:
        release = platforms.current().try_lock(_lock_file(f"{self.kind}-{self.name}"), shared=shared)
        try:
            yield release is not None
        finally:
            if release:
                release()

    def _finish(self, facts: dict[str, Any]) -> None:
        (self.path / _MARKER).write_text(json.dumps(facts, indent=1), encoding="utf-8")

    def _delete(self) -> None:
        (self.path / _MARKER).unlink(missing_ok=True)
        if self.path.exists():
            shutil.rmtree(self.path)


def entries(*kinds: str) -> list[Entry]:
    folders = [folder for kind in kinds or KINDS for folder in sorted((root() / kind).glob("*/"))]
    return [Entry(folder.parent.name, folder.name) for folder in folders if folder.is_dir()]


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """Take turns with every other run that shares this cache."""
    while not (release := platforms.current().try_lock(_lock_file(name), shared=False)):
        process.stop_if_interrupted()
        time.sleep(0.05)
    try:
        yield
    finally:
        release()


def _lock_file(name: str) -> Path:
    # Outside the entries, so that a lock survives its entry's removal.
    (root() / "locks").mkdir(parents=True, exist_ok=True)
    return root() / "locks" / name
