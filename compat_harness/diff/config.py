"""The config surface: trainer config keys that were removed, renamed or moved."""

from collections.abc import Iterator

from compat_harness.diff import config_keys
from compat_harness.diff.both import read_both, unchanged
from compat_harness.diff.config_keys import Key
from compat_harness.diff.finding import Finding, listed
from compat_harness.diff.revision import Revision
from compat_harness.source import places

_DIRECTION = "old configs with new trainer"


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    if unchanged(old, new, places.TRAINERS_ROOT):
        return
    both = yield from read_both(old, new, "config", "the trainer's config keys", config_keys.read)
    if not both:
        return
    before, after = (keys.by_path for keys in both)
    if both[0].nested != both[1].nested:
        layout = "under `behaviors`, in groups" if both[1].nested else "flat, at the top level"
        where = next(iter(after.values())).where
        message = f"The trainer config has a new layout: each behaviour's keys now stand {layout}."
        yield Finding("break", "config", "config-layout", message, where, _DIRECTION, "Convert every config.")
    gone = set(before) - set(after)
    if not both[0].nested and not both[1].nested:
        # A flat key may be looked up in a way that the reader does not follow.
        code = "".join(map(new.tree.code, new.tree.python_files(places.TRAINERS_ROOT)))
        gone = {name for name in gone if f'"{name}"' not in code and f"'{name}'" not in code}
    added = {path: after[path] for path in sorted(set(after) - set(before), key=_prominence)}
    reported = set()
    for path in sorted(before, key=_prominence):
        was = before[path]
        # One class serves at several places, and a lost group takes its keys along.
        if (was.owner, _leaf(path)) in reported or _parent(path) in gone:
            continue
        changes = [_fate(path, was, added)] if path in gone else list(_narrowed(was, after.get(path), after))
        for kind, text, fix in changes:
            reported.add((was.owner, _leaf(path)))
            yield Finding("break", "config", kind, f"The config key {path} {text}.", was.where, _DIRECTION, fix)


def _fate(path: str, was: Key, added: dict[str, Key]) -> tuple[str, str, str]:
    if namesakes := [other for other in added if _leaf(other) == _leaf(path)]:
        # Where several groups take such a key, the optional ones merely override the main one.
        moved = min(namesakes, key=lambda other: "Optional" in added[other].annotation)
        return "key-moved", f"moved to {moved}", "Move it in every config."
    heirs = [other for other, now in added.items() if _replaces(other, now, path, was)]
    if len(heirs) == 1:
        return "key-renamed", f"is gone, and {heirs[0]} is new in its place", "Rename it in every config."
    return "key-removed", "was removed", "Take it out of every config."


def _replaces(new_path: str, now: Key, old_path: str, was: Key) -> bool:
    if not was.owner:
        return _leaf(new_path).startswith(f"{old_path}_")
    return _parent(new_path) == _parent(old_path) and (now.owner, now.annotation) == (
        was.owner,
        was.annotation,
    )


def _narrowed(was: Key, now: Key | None, after: dict[str, Key]) -> Iterator[tuple[str, str, str]]:
    if now is None:
        return
    if now.values and (lost := sorted(was.values - now.values)):
        yield "value-removed", f"no longer takes {listed(lost)}", "Choose another value."
    if (lost := sorted(was.variants - now.variants)) and (
        remaining := [name for name in lost if any(name in key.variants for key in after.values())]
    ):
        yield (
            "key-removed",
            f"was removed from {listed(remaining)}",
            "Take it out of the configs of that kind.",
        )


def _prominence(path: str) -> tuple[bool, int, str]:
    return not path.startswith("behaviors"), path.count("."), path


def _leaf(path: str) -> str:
    return path.rpartition(".")[2]


def _parent(path: str) -> str:
    return path.rpartition(".")[0].removesuffix(".*")
