"""Many pairs: choosing them, and running them side by side."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import product

from compat_harness.config import Block
from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs import expectations
from compat_harness.pairs.expectations import Expectation
from compat_harness.pairs.journal import Journal
from compat_harness.pairs.pair import Pair, completed
from compat_harness.pairs.runner import Runner
from compat_harness.releases import selection
from compat_harness.results import Result
from compat_harness.system import cache, process
from compat_harness.system.text import counted, size
from compat_harness.trainers import environments
from compat_harness.trainers.recipe import Recipe

_BYTES_PER_JOB = 1_500_000_000


def select(blocks: Iterable[Block], runner: Runner) -> list[Pair]:
    """Each pair once, under the first names that it was given."""
    pairs = []
    for block in blocks:
        trainers: Sequence[str | None] = names(block.python, "python")
        packages: Sequence[str | None] = names(block.csharp, "csharp")
        both = product(trainers or [None], packages or [None])
        pairs += [completed(python, csharp, runner.settings, runner.repository) for python, csharp in both]
    return distinct(pairs)


def names(selectors: Iterable[str], side: selection.Side) -> list[str]:
    found = []
    for selector in selectors:
        chosen = list(filter(None, selection.expand(selector, side)))
        if not chosen:
            raise UsageError(
                f"{side} {selector!r} selects nothing.", fix="`compat-harness versions` lists the releases."
            )
        found += chosen
    return found


def distinct(pairs: Iterable[Pair]) -> list[Pair]:
    first: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        key = selection.canonical(pair.python, "python"), selection.canonical(pair.csharp or "", "csharp")
        first.setdefault(key, pair)
    return list(first.values())


def default_jobs() -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // _BYTES_PER_JOB))


def announce_downloads(pairs: Sequence[Pair], runner: Runner) -> None:
    missing = {}
    for name in dict.fromkeys(pair.python for pair in pairs):
        try:
            entry = environments.entry_for(Recipe(runner.trainer(name), runner.settings.deps))
        except SetupError:
            continue
        if entry.facts() is None:
            missing[entry] = runner.trainer(name).release.megabytes * 1e6
    if missing:
        disk = cache.nearest_existing_folder()
        runner.progress.note(
            f"{counted(len(missing), 'trainer')} to install: up to {size(sum(missing.values()))} of disk in "
            f"{cache.root()}, where {size(shutil.disk_usage(disk).free)} is free."
        )


def run(
    pairs: Sequence[Pair],
    runner: Runner,
    expected: Sequence[Expectation],
    journal: Journal,
    jobs: int,
    finished: Callable[[Pair, list[Result]], None],
) -> tuple[list[Result], bool]:
    """The results of the pairs that finished, in the order of `pairs`, and whether the run was interrupted."""
    done: dict[Pair, list[Result]] = {}

    def test(pair: Pair) -> None:
        results = []
        try:
            for check in runner.settings.check:
                process.stop_if_interrupted()
                results.append(journal.recall(pair, check) or journal.keep(pair, runner.run_or_error(pair, check)))
        finally:
            done[pair] = expectations.applied(expected, results)

    workers = ThreadPoolExecutor(jobs)
    try:
        futures = {workers.submit(test, pair): pair for pair in _likely_distinct_first(pairs, runner)}
        for future in as_completed(futures):
            future.result()
            finished(futures[future], done[futures[future]])
    except KeyboardInterrupt:
        process.interrupted.set()
    finally:
        workers.shutdown(cancel_futures=True)
    return [result for pair in pairs for result in done.get(pair, [])], process.interrupted.is_set()


def _likely_distinct_first(pairs: Sequence[Pair], runner: Runner) -> list[Pair]:
    """Neighbouring releases often share a run, and a worker that waits for another's run is idle."""
    seen: Counter[tuple[str, str | None]] = Counter()
    rank = {}
    for pair in pairs:
        try:
            kind = pair.python, runner.package(pair.csharp).protocol if pair.csharp else None
        except SetupError:
            kind = pair.python, None
        rank[pair] = seen[kind]
        seen[kind] += 1
    return sorted(pairs, key=rank.__getitem__)
