"""The config surface: trainer config keys that were removed, renamed or moved, and their defaults."""

from collections.abc import Iterator

from compat_harness.diff import defaults
from compat_harness.diff.changed_files import unchanged
from compat_harness.diff.finding import Finding, Level, additions
from compat_harness.diff.revision import Revision
from compat_harness.diff.trainer_config import keys
from compat_harness.diff.trainer_config.keys import DeclaredKey
from compat_harness.source import places
from compat_harness.system.text import listed

_DIRECTION = "old configs with new trainer"
# A kind, the rest of a sentence that starts with the key, and what the user must do.
_Change = tuple[str, str, str]


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    if unchanged(old.python, new.python, places.TRAINERS_ROOT):
        return
    old_keys, new_keys = (revision.read("config", "the trainer's config keys", _keys) for revision in (old, new))
    before, after = old_keys.by_path, new_keys.by_path
    if old_keys.nested != new_keys.nested:
        layout = "under `behaviors`, in groups" if new_keys.nested else "flat, at the top level"
        message = f"The trainer config has a new layout: each behaviour's keys now stand {layout}."
        yield _finding("config-layout", message, next(iter(after.values())), "Convert every config.")
    gone = set(before) - set(after)
    if not old_keys.nested and not new_keys.nested:
        # A flat key may be looked up in a way that the reader does not follow.
        code = "".join(map(new.python.code, new.python.python_files(places.TRAINERS_ROOT)))
        gone = {name for name in gone if f'"{name}"' not in code and f"'{name}'" not in code}
    added = {path: after[path] for path in sorted(set(after) - set(before), key=_main_keys_first)}
    for path in _each_key_once(before, gone):
        was = before[path]
        changes = [_move_or_removal(path, was, added)] if path in gone else _alterations(was, after.get(path), after)
        for kind, text, action in changes:
            yield _finding(kind, f"The config key {path} {text}.", was, action)
    if old_keys.nested == new_keys.nested:
        known = {(key.owner, _leaf(path)) for path, key in before.items()}
        fresh = [path for path in _each_key_once(added, set(added)) if (added[path].owner, _leaf(path)) not in known]
        yield from additions("config", "config keys", fresh)


def _keys(revision: Revision) -> keys.Keys:
    return keys.read(revision.python)


def _finding(kind: str, message: str, key: DeclaredKey, action: str) -> Finding:
    level: Level = "warning" if kind == "default-changed" else "break"
    return Finding(level, "config", kind, message, key.where, _DIRECTION, action, action)


def _each_key_once(by_path: dict[str, DeclaredKey], changed: set[str]) -> list[str]:
    """One path for each key, since a class can appear at several. Keys inside a changed group are left out."""
    paths: dict[tuple[str, str, bool], str] = {}
    for path in sorted(by_path, key=_main_keys_first):
        if _parent(path) not in changed:
            paths.setdefault((by_path[path].owner, _leaf(path), path in changed), path)
    return list(paths.values())


def _move_or_removal(path: str, was: DeclaredKey, added: dict[str, DeclaredKey]) -> _Change:
    if same_name := [other for other in added if _leaf(other) == _leaf(path)]:
        # Where several groups take such a key, the optional ones merely override the main one.
        moved = min(same_name, key=lambda other: "Optional" in added[other].annotation)
        return "key-moved", f"moved to {moved}", "Move it in every config."
    replacements = [other for other, now in added.items() if _replaces(other, now, path, was)]
    if len(replacements) == 1:
        return "key-renamed", f"is gone, and {replacements[0]} is new in its place", "Rename it in every config."
    return "key-removed", "was removed", "Take it out of every config."


def _replaces(new_path: str, now: DeclaredKey, old_path: str, was: DeclaredKey) -> bool:
    if not was.owner:
        return _leaf(new_path).startswith(f"{old_path}_")
    same_place = _parent(new_path) == _parent(old_path) and now.owner == was.owner
    return same_place and now.annotation == was.annotation


def _alterations(was: DeclaredKey, now: DeclaredKey | None, after: dict[str, DeclaredKey]) -> Iterator[_Change]:
    if now is None:
        return
    if now.values and (lost := sorted(was.values - now.values)):
        yield "value-removed", f"no longer takes {listed(lost)}", "Choose another value."
    # A class that is gone altogether, or only renamed, is no longer a kind of config that could lose a key.
    existing = {variant for key in after.values() for variant in key.variants}
    if lost := sorted((was.variants - now.variants) & existing):
        yield "key-removed", f"was removed from {listed(lost)}", "Take it out of the configs of that kind."
    steps: dict[tuple[str, str], list[str]] = {}
    for variant, old_default in was.defaults.items():
        if now.defaults.get(variant, old_default) != old_default:
            steps.setdefault((old_default, now.defaults[variant]), []).append(variant)
    for (old_default, new_default), variants in steps.items():
        scope = "" if len(variants) == len(was.variants) else f" in {listed(variants)}"
        yield "default-changed", f"now defaults to {new_default}{scope}, not {old_default}", defaults.KEEP_THE_OLD


def _main_keys_first(path: str) -> tuple[bool, int, str]:
    return not path.startswith("behaviors"), path.count("."), path


def _leaf(path: str) -> str:
    return path.rpartition(".")[2]


def _parent(path: str) -> str:
    return path.rpartition(".")[0].removesuffix(".*")
