"""A matrix's results on disk as they come, so that `--continue` repeats nothing."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.check import Check
from compat_harness.errors import HarnessError
from compat_harness.pairs import control, inputs, output
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.reports.document import result_from
from compat_harness.results import Result, Verdict
from compat_harness.system import cache
from compat_harness.system.secrets import redacted


class Journal:
    """Reuses a result only if its inputs are known to be unchanged. What could not be tested is tried again."""

    def __init__(self, pairs: Sequence[Pair], resolver: Resolver, *, continuing: bool) -> None:
        self._resolver = resolver
        self._name = f"matrix-{cache.fingerprint([pair.texts for pair in pairs])}.jsonl"
        self._writing = threading.Lock()
        self._keys: dict[tuple[Pair, str], str | None] = {}
        self._earlier: dict[str, Result] = {}
        folder = resolver.settings.output
        if continuing:
            for path in sorted(folder.glob("matrix-*.jsonl"), key=lambda path: path.stat().st_mtime):
                self._read(path)
        else:
            with suppress(OSError):  # Each run says so if the folder cannot be written.
                (folder / self._name).unlink(missing_ok=True)

    def has(self, pair: Pair, check: Check) -> bool:
        return inputs.key(pair, check, self._resolver) in self._earlier

    def recall(self, pair: Pair, check: Check) -> Result | None:
        """Also records the present inputs, under which `keep` stores the next result."""
        key = self._keys[pair, check.name] = inputs.key(pair, check, self._resolver)
        if key not in self._earlier:
            return None
        result = self._earlier[key]
        return replace(result, notes=[*result.notes, "Carried over from an earlier run, by --continue."])

    def keep(self, pair: Pair, check: Check, result: Result) -> None:
        key = self._keys[pair, check.name]
        if key is None or result.verdict is Verdict.ERROR or control.excused_by_damage(pair, result, self._resolver):
            return
        try:
            path = output.prepare(self._resolver.settings.output) / self._name
            with self._writing, path.open("a", encoding="utf-8") as file:
                file.write("\n" + redacted(json.dumps([key, vars(result)], default=str)))
        except (HarnessError, OSError):
            self._resolver.progress.note("Results could not be saved for --continue, which will run them again.")

    def _read(self, path: Path) -> None:
        with path.open("rb") as lines:
            for line in lines:
                with suppress(AttributeError, KeyError, TypeError, ValueError):  # A line that a kill cut short.
                    key, stored = json.loads(line)
                    self._earlier[key] = result_from(stored)
