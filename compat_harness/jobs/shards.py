"""Splits a matrix over machines, and joins their reports."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.errors import UsageError
from compat_harness.pairs.inputs import conditions
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.results import Report, Result
from compat_harness.settings.config_file import KnownBreak
from compat_harness.system import cache

MAX_SHARDS = 1024


@dataclass(frozen=True)
class Shard:
    index: int  # From 1.
    count: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        match = re.fullmatch(r"([0-9]{1,9}) */ *([0-9]{1,9})", text.strip())
        if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
            raise UsageError(
                f"--shard {text} is not I/N.",
                fix=f"Count from 1, as in --shard 1/4; N is at most {MAX_SHARDS}.",
            )
        return cls(int(match[1]), int(match[2]))

    def positions(self, pairs: Sequence[Pair]) -> list[int]:
        """A trainer's cells stay together, so that only one machine installs it."""
        trainers = [pair.python.canonical for pair in pairs]
        loads = [0] * self.count
        owner = {}
        for trainer, cells in Counter(trainers).most_common():
            owner[trainer] = loads.index(min(loads))
            loads[owner[trainer]] += cells
        return [position for position, trainer in enumerate(trainers) if owner[trainer] == self.index - 1]

    def stamp(
        self, pairs: Sequence[Pair], results: Sequence[Result], resolver: Resolver, expected: Sequence[KnownBreak]
    ) -> dict[str, Any]:
        """What `merge` needs to know that reports belong together, and that each is whole."""
        checks = [check.name for check in resolver.checks]
        plan = [[(pair.texts, resolver.code_of(pair)) for pair in pairs], checks, expected, conditions(resolver)]
        positions = {pair.texts: position for position, pair in enumerate(pairs)}
        # A prebuilt player's results name the C# that it announced, and its pairs name none.
        cells = [positions[each.python, each.csharp if resolver.provider.takes_package else None] for each in results]
        return {"index": self.index, "count": self.count, "plan": cache.fingerprint(plan), "cells": cells}


def merge(reports: Sequence[tuple[Path, Report]]) -> Report:
    """The report that one machine would have written. A single report that is not a shard is returned as it is."""
    if len(reports) == 1 and "shard" not in reports[0][1].extra:
        return reports[0][1]
    first_path, first = reports[0][0], _stamp_of(*reports[0])
    by_index: dict[int, Path] = {}
    placed = []
    for path, report in reports:
        stamp = _stamp_of(path, report)
        if (stamp["plan"], stamp["count"]) != (first["plan"], first["count"]):
            raise UsageError(
                f"{path} is foreign: it is a shard of another matrix than {first_path}.",
                fix="Run every shard at one commit, with the same selection, settings and N.",
            )
        if stamp["index"] in by_index:
            raise UsageError(f"Shard {stamp['index']} is duplicated: {by_index[stamp['index']]} and {path}.")
        if len(report.results) != len(stamp["cells"]) and not report.interrupted:
            raise UsageError(f"{path} is missing results: it has {len(report.results)} of {len(stamp['cells'])}.")
        by_index[stamp["index"]] = path
        placed += list(zip(stamp["cells"], report.results, strict=False))
    if missing := [f"{index}/{first['count']}" for index in range(1, first["count"] + 1) if index not in by_index]:
        raise UsageError(f"Missing shard {', '.join(missing)}.", fix="Give the report of every shard.")
    results = [result for _, result in sorted(placed, key=lambda cell: cell[0])]
    return Report(results, interrupted=any(report.interrupted for _, report in reports))


def _stamp_of(path: Path, report: Report) -> Mapping[str, Any]:
    stamp: Any = report.extra.get("shard")
    match stamp:
        case {"index": int(index), "count": int(count), "plan": str(plan), "cells": list(cells)}:
            if 1 <= index <= count <= MAX_SHARDS and all(isinstance(cell, int) for cell in cells):
                return {"index": index, "count": count, "plan": plan, "cells": cells}
    raise UsageError(
        f"{path} is foreign: it is not the report of a shard.", fix="Give reports of `matrix --shard I/N`."
    )
