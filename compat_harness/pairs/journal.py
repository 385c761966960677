"""A matrix's results on disk as they come, so that `--continue` repeats nothing."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from compat_harness import __version__
from compat_harness.config.settings import SIMULATED
from compat_harness.errors import SetupError
from compat_harness.pairs import output
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.runner import Runner
from compat_harness.reports.document import result_from
from compat_harness.results import Result, Verdict
from compat_harness.system import cache

_BEARING_SETTINGS = (
    "scene",
    "build_method",
    "deps",
    "steps",
    "seed",
    "num_envs",
    "graphics",
    "env_args",
    "behaviors",
)


def conditions(runner: Runner) -> list[object]:
    """What bears on every result, in a form that is the same on every machine."""
    settings = runner.settings
    trainer_config = settings.trainer_config.read_bytes().splitlines() if settings.trainer_config else None
    return [
        __version__,
        runner.player_kind,
        trainer_config,
        *(getattr(settings, name) for name in _BEARING_SETTINGS),
    ]


class Journal:
    """A result is recalled only while its inputs are unchanged. What could not be tested is tried again."""

    def __init__(self, pairs: Sequence[Pair], runner: Runner, *, continuing: bool) -> None:
        self._runner = runner
        self._conditions = [*conditions(runner), runner.settings.timeout, self._local_player()]
        self._path = output.prepare(runner.settings.output) / f"matrix-{cache.fingerprint(pairs)}.jsonl"
        self._writing = threading.Lock()
        self._earlier: dict[str, Result] = {}
        if not continuing:
            self._path.unlink(missing_ok=True)
            return
        for path in sorted(self._path.parent.glob("matrix-*.jsonl"), key=lambda path: path.stat().st_mtime):
            with path.open("rb") as lines:
                for line in lines:
                    with suppress(AttributeError, KeyError, TypeError, ValueError):  # A line that a kill cut short.
                        key, stored = json.loads(line)
                        self._earlier[key] = result_from(stored)

    def recall(self, pair: Pair, check: str) -> Result | None:
        result = self._earlier.get(self._key(pair, check))
        return result and replace(result, notes=[*result.notes, "Carried over from an earlier run, by --continue."])

    def keep(self, pair: Pair, result: Result) -> Result:
        if result.verdict is not Verdict.ERROR:
            with self._writing, self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([self._key(pair, result.check), vars(result)]))
        return result

    def _key(self, pair: Pair, check: str) -> str:
        return cache.fingerprint([pair, check, self._runner.inputs(pair), self._conditions])

    def _local_player(self) -> object:
        if self._runner.player_kind == SIMULATED:
            return None
        if not self._runner.settings.player_is_path:
            return self._runner.settings.unity
        with suppress(SetupError), self._runner.provider.provide(None, single_agent=False) as player:
            return player.identity
        return None
