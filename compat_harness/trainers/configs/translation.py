"""Rewrites settings in the layout and with the keys of one trainer, and records each difference."""

import copy
from dataclasses import dataclass, field, replace
from typing import Any

from compat_harness.trainers.configs import keys
from compat_harness.trainers.configs.changes import Change, Kind, shown
from compat_harness.trainers.configs.file import is_number_as_text, trainer_type
from compat_harness.trainers.configs.keys import MEMORY, Key, KeyPath, Section, dotted

_OURS = "the harness decides where and how to run"
_UNKNOWN = "no trainer has it"


@dataclass
class Translation:
    from_nested: bool
    to_nested: bool
    version: str
    # False for a file that the user will run themselves, which keeps their run id, player and so on.
    for_the_harness: bool = True
    # False for a trainer that may have keys of its own, such as a development version or one with a plugin.
    is_published: bool = True
    changes: list[Change] = field(default_factory=list)

    def record(self, kind: Kind, section: str | None, path: KeyPath, detail: str) -> None:
        change = Change(kind, section, dotted(path), detail)
        # The leaves of one dropped mapping come one after another.
        if change not in self.changes[-1:]:
            self.changes.append(change)

    def record_shortening(self, section: str, path: KeyPath, value: int) -> None:
        """A key that was only just added is recorded once, with the value that runs."""
        for index, change in enumerate(self.changes):
            if (change.kind, change.section, change.key) == ("added", section, dotted(path)):
                self.changes[index] = replace(change, detail=shown(value))
                return
        self.record("shortened", section, path[-1:], shown(value))

    def of_section(self, name: str, section: Section) -> Section:
        result: Section = {}
        for path, value in keys.leaves(copy.deepcopy(section)):
            self._carry_over(name, section, path, value, result)
        if self.from_nested and not self.to_nested and keys.get(section, MEMORY) is not None:
            result["use_recurrent"] = True
            self.record("moved", name, MEMORY, "use_recurrent")
        self._add_required(name, result)
        return result

    def of_others(self, others: Section) -> Section:
        """The keys beside `behaviors`."""
        table = keys.of_file()
        result: Section = {}
        for path, value in keys.leaves(copy.deepcopy(others)):
            key, lacking = table.find(path), table.lacking(path, self.version)
            if lacking:
                self.record("dropped", None, lacking.path, lacking.absence(self.version) or "")
            elif table.find(path[:1]) is None and (self.is_published or not self.to_nested):
                self.record("dropped", None, path[:1], _UNKNOWN)
            elif key and key.ours and self.for_the_harness:
                self.record("dropped", None, path, f"{key.flag} decides" if key.flag else _OURS)
            elif value is not None and self.to_nested:
                keys.put(result, path, value)
        return result

    def _carry_over(self, name: str, section: Section, written: KeyPath, value: Any, result: Section) -> None:
        table = keys.of_behavior()
        crossing = self.from_nested != self.to_nested
        path = self._renamed(written if self.from_nested else keys.nested_path(written))
        key, lacking = table.find(path), table.lacking(path, self.version)
        if crossing and (value is None or (self.from_nested and key and (key.flat is None or path == MEMORY))):
            return  # An unset key or an empty group has nothing to carry over.
        place = path if self.to_nested else keys.flat_path(path) if self.from_nested or key else written
        if lacking and not lacking.essential:
            dropped = written if len(lacking.path) == len(path) else written[: len(lacking.path)]
            self.record("dropped", name, dropped, lacking.absence(self.version) or "")
            # A part such as `self_play` stays switched on when its only key goes.
            part = path[: len(lacking.path) - 1]
            if part and part[0] not in keys.GROUPS and keys.get(result, part) is None:
                keys.put(result, part, {})
        elif key and key.ours and self.for_the_harness:
            self.record("dropped", name, written, _OURS)
        elif place is None or (crossing and key is None and len(table.along(path)) == 0):
            self.record("dropped", name, written, _UNKNOWN)
        elif crossing and key and (why := self._why_idle(key, section)):
            self.record("dropped", name, written, why)
        else:
            if self.to_nested and not self.from_nested and path == MEMORY:
                value = keys.get(result, MEMORY) or {}
            elif self.from_nested and not self.to_nested and is_number_as_text(path, value):
                value = int(float(value)) if float(value).is_integer() else float(value)
            keys.put(result, place, value)
            if place != written:
                self.record("moved", name, written, dotted(place))

    def _renamed(self, path: KeyPath) -> KeyPath:
        lacking = keys.of_behavior().lacking(path, self.version)
        if lacking is None or lacking.other_name is None:
            return path
        return (*lacking.path[:-1], lacking.other_name, *path[len(lacking.path) :])

    def _why_idle(self, key: Key, section: Section) -> str | None:
        """A flat section may hold keys that have no effect, and that the nested layout has no place for."""
        kind = trainer_type(section, self.from_nested)
        if not key.belongs_to(kind):
            return f"not used by {kind}"
        if not self.from_nested and key.path[: len(MEMORY)] == MEMORY and not section.get("use_recurrent"):
            return "memory is off"
        return None

    def _add_required(self, name: str, section: Section) -> None:
        kind = trainer_type(section, self.to_nested)
        if self.to_nested:
            # Trainers refuse hyperparameters without a type, and every shortened section has some.
            needed = [key for key in keys.of_behavior().keys if key.path == ("trainer_type",)]
        else:
            needed = [key for key in keys.of_behavior().keys if key.required and key.belongs_to(kind)]
        for key in needed:
            for path in self._places(key, section):
                if keys.get(section, path) is None and not key.absence(self.version):
                    keys.put(section, path, copy.deepcopy(key.default_for(kind)))
                    self.record("added", name, path, shown(key.default_for(kind)))

    def _places(self, key: Key, section: Section) -> list[KeyPath]:
        """Where a required key must stand. One inside an optional part is needed only if that part is there."""
        path = key.path if self.to_nested else keys.flat_path(self._renamed(key.path))
        if path is None or len(path) == 1:
            return [path] if path else []
        group = section.get(path[0])
        if not isinstance(group, dict):
            return []
        return [(path[0], member, path[-1]) for member in group] if "*" in path else [path]
