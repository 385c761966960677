"""The cache. An entry is built once, used only if it is finished and undamaged, and never removed while in use."""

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

from compat_harness.errors import SetupError
from compat_harness.system import inventory, platforms, process
from compat_harness.system.progress import Progress

KINDS = ("trainers", "interpreters", "distributions", "players", "toolchains", "packages", "downloads", "models")
REBUILD_FIX = "Run it again. The damaged entry will be built anew."
_MARKER = "compat-harness.json"
_INVENTORY = "compat-harness-files.json"
_CHECKSUMS = f"{_INVENTORY}.checksums"
# Holds the damage that a reading of every file found.
_DAMAGED = f"{_MARKER}.damaged"
# An entry up to this size is read whole before each use.
_SMALL_BYTES = 16 * 1024 * 1024
# The marker's key for the fingerprint of its other keys.
_SEAL = "seal"

Facts = dict[str, Any]

# By their paths, the entries that this command has used, and those of them that it then found damaged.
_used: dict[Path, "Entry"] = {}
_found_damaged: set[Path] = set()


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
        return facts if marker.get(_SEAL) == fingerprint(facts) else None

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

        An entry is damaged when a file that `build` or `update` left in it is gone or has another size, or in a small
        entry other content. `checked` skips that search, for a caller that has just used the entry.
        """
        checked = checked and self.path not in _found_damaged
        while True:
            with self._locked(shared=True) as held:
                facts = self.facts() if held else None
                if facts is not None and sound(facts) and not outdated(facts) and (checked or not self._damage(facts)):
                    (self.path / _MARKER).touch()
                    _used[self.path] = self
                    _found_damaged.discard(self.path)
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
                        self._update(facts, update)
                    checked = True
                    continue
            if self.path in _found_damaged:
                # This command may be the one that holds it, and would then wait for ever.
                raise SetupError(f"{self.kind}/{self.name} in the cache is damaged, and in use.", fix=REBUILD_FIX)
            process.stop_if_interrupted()
            time.sleep(0.05)

    def damage_by_content(self) -> str | None:
        """Reads every file, which takes seconds for a trainer. After any damage, the next `use` builds it afresh."""
        with self._locked(shared=True) as held:
            facts = self.facts() if held else None
            if facts is None:
                return None
            damage = self._altered_file(facts)
            if damage:
                self._write(_DAMAGED, {"damage": damage})
                _found_damaged.add(self.path)
            return damage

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
        if noted := _read_mapping(self.path / _DAMAGED):
            return str(noted.get("damage"))
        files = _read_mapping(self.path / _INVENTORY)
        if files is None:
            return "its list of files is lost"
        if not (self.path / _CHECKSUMS).exists():
            # Found only after a crash, this would hide a true failure behind a problem of set-up.
            return "it has no checksums"
        damage = inventory.first_damage(self.path, files)
        if damage or inventory.total_bytes(files) > _SMALL_BYTES:
            return damage
        return self._altered_file(facts)

    def _altered_file(self, facts: Facts) -> str | None:
        checksums = self._checksums(facts)
        return "its checksums are lost" if checksums is None else inventory.first_altered(self.path, checksums)

    def _checksums(self, facts: Facts) -> inventory.Checksums | None:
        """None if their file is lost or damaged."""
        return (_read_mapping(self.path / _CHECKSUMS) or {}).get(fingerprint(facts))

    def _update(self, facts: Facts, update: Callable[[Facts], Facts]) -> None:
        earlier = self._checksums(facts)
        (self.path / _MARKER).unlink()
        # The folder's time is on the file system's own clock.
        began = self.path.stat().st_mtime
        self._finish(update(facts), earlier, began)

    def _build(self, build: Callable[[], Facts]) -> None:
        self._delete()
        self.path.mkdir(parents=True)
        self._finish(build())

    def _finish(self, facts: Facts, earlier: inventory.Checksums | None = None, changed_since: float = 0.0) -> None:
        # Downloads are another program's cache, which adds and removes files as it likes.
        files = {} if self.kind == "downloads" else inventory.take(self.path, but=(_MARKER, _INVENTORY))
        self._write(_INVENTORY, files)
        as_read_back = json.loads(json.dumps(facts))
        seal = fingerprint(as_read_back)
        self._write(_CHECKSUMS, {seal: inventory.checksums(self.path, files, earlier or {}, changed_since)})
        self._write(_MARKER, as_read_back | {_SEAL: seal})

    def _write(self, name: str, content: object) -> None:
        part = self.path / f"{name}.{os.urandom(8).hex()}"
        part.write_text(json.dumps(content), encoding="utf-8")
        part.replace(self.path / name)

    def _delete(self) -> None:
        if self.path.is_dir():
            (self.path / _MARKER).unlink(missing_ok=True)
            shutil.rmtree(platforms.of_any_length(self.path))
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


def used(*kinds: str) -> list[Entry]:
    """The entries that this command has used."""
    return [entry for path, entry in list(_used.items()) if entry.kind in kinds and entry.path == path]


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
