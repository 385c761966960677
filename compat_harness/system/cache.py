"""The cache: entries that are built once, believed only while finished and whole, and never removed while in use."""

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

from compat_harness.system import inventory, platforms, process
from compat_harness.system.progress import Progress

KINDS = ("trainers", "interpreters", "distributions", "players", "toolchains", "packages", "downloads")
_MARKER = "compat-harness.json"
_INVENTORY = "compat-harness-files.json"
# The marker's key for the fingerprint of its other keys. A marker that has it also has an inventory.
_SEAL = "seal"

Facts = dict[str, Any]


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

    def facts(self) -> Facts | None:
        """What the builder recorded, which it does last. None if that record is absent or has been altered."""
        marker = _read_mapping(self.path / _MARKER)
        if marker is None:
            return None
        facts = {key: value for key, value in marker.items() if key != _SEAL}
        if (self.path / _INVENTORY).exists() and marker.get(_SEAL) != fingerprint(facts):
            return None
        return facts

    def last_used(self) -> float:
        marker = self.path / _MARKER
        return (marker if marker.exists() else self.path).stat().st_mtime

    @contextmanager
    def use(
        self,
        build: Callable[[], Facts],
        *,
        sound: Callable[[Facts], bool] = lambda facts: True,
        outdated: Callable[[Facts], bool] = lambda facts: False,
        update: Callable[[Facts], Facts] = lambda facts: facts,
        progress: Progress | None = None,
        checked: bool = False,
    ) -> Iterator[Facts]:
        """Hold the entry, with others. It is first built afresh if damaged or not `sound`, or updated if `outdated`.

        An entry is damaged when a file that `build` or `update` left in it is gone or has another size.
        `checked` skips that search, for a caller that has just used the entry.
        """
        while True:
            with self._locked(shared=True) as held:
                facts = self.facts() if held else None
                if facts is not None and sound(facts) and not outdated(facts) and (checked or not self._damage(facts)):
                    (self.path / _MARKER).touch()
                    yield facts
                    return
            with self._locked(shared=False) as held:
                if held:
                    facts = self.facts()
                    if facts is None or not sound(facts):
                        self._build(build)
                    elif damage := self._damage(facts):
                        if progress:
                            progress.note(f"Rebuilding {self.kind}/{self.name} in the cache, because {damage}.")
                        self._build(build)
                    elif outdated(facts):
                        (self.path / _MARKER).unlink()
                        self._finish(update(facts))
                    checked = True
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

    def _damage(self, facts: Facts) -> str | None:
        files = _read_mapping(self.path / _INVENTORY)
        if files is not None:
            return inventory.first_damage(self.path, files)
        if _SEAL in (_read_mapping(self.path / _MARKER) or {}):
            return "its list of files is lost"
        # Earlier versions kept no inventory. Their entries are taken as they are now, and checked from here on.
        self._finish(facts)
        return None

    def _build(self, build: Callable[[], Facts]) -> None:
        self._delete()
        self.path.mkdir(parents=True)
        self._finish(build())

    def _finish(self, facts: Facts) -> None:
        # Downloads are another program's cache, which adds and removes files as it likes.
        files = {} if self.kind == "downloads" else inventory.take(self.path, but=(_MARKER, _INVENTORY))
        self._write(_INVENTORY, files)
        as_read_back = json.loads(json.dumps(facts))
        self._write(_MARKER, as_read_back | {_SEAL: fingerprint(as_read_back)})

    def _write(self, name: str, content: object) -> None:
        part = self.path / f"{name}.{os.urandom(8).hex()}"
        part.write_text(json.dumps(content), encoding="utf-8")
        part.replace(self.path / name)

    def _delete(self) -> None:
        if self.path.is_dir():
            (self.path / _MARKER).unlink(missing_ok=True)
            shutil.rmtree(self.path)
        else:
            self.path.unlink(missing_ok=True)


def _read_mapping(path: Path) -> dict[str, Any] | None:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return content if isinstance(content, dict) else None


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
