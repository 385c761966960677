"""Many pairs: choosing them, and running them side by side."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product

from compat_harness.compatibility import selection
from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs.journal import Journal
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Listener, Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.results import Report
from compat_harness.settings.config_file import Block
from compat_harness.system import cache, limits
from compat_harness.system.text import counted, size
from compat_harness.trainers import environments


def select(blocks: Iterable[Block], resolver: Resolver) -> list[Pair]:
    """Each pair once, under the first names that it was given."""
    pairs = []
    for block in blocks:
        trainers: Sequence[str | None] = names(block.python, "python")
        packages: Sequence[str | None] = names(block.csharp, "csharp")
        for python, csharp in product(trainers or [None], packages or [None]):
            pairs.append(resolver.complete(python, csharp))
    return distinct(pairs)


def names(selectors: Iterable[str], side: selection.Side) -> list[str]:
    found = []
    for selector in selectors:
        chosen = [name for name in selection.expand(selector, side) if name]
        if not chosen:
            fix = "`compat-harness versions` lists the releases."
            raise UsageError(f"{side} {selector!r} selects nothing.", fix=fix)
        found += chosen
    return found


def distinct(pairs: Iterable[Pair]) -> list[Pair]:
    first: dict[tuple[str, str | None], Pair] = {}
    for pair in pairs:
        first.setdefault((pair.python.canonical, pair.csharp.canonical if pair.csharp else None), pair)
    return list(first.values())


def run(
    pairs: Sequence[Pair],
    pipeline: Pipeline,
    *,
    jobs: int | None = None,
    continuing: bool = False,
    finished: Listener = lambda pair, results: None,
) -> Report:
    """Call `pipeline.resolver.validate` first."""
    journal = Journal(pairs, pipeline.resolver, continuing=continuing)
    _announce_downloads(pairs, pipeline.resolver)
    return pipeline.test(pairs, jobs=jobs or limits.runs_at_once(), journal=journal, finished=finished)


def _announce_downloads(pairs: Sequence[Pair], resolver: Resolver) -> None:
    missing = {}
    for name in dict.fromkeys(pair.python for pair in pairs if pair.python.path is None):
        with suppress(SetupError):
            trainer = resolver.trainer(name)
            entry = environments.entry_for(resolver.recipe(trainer))
            if entry.facts() is None:
                missing[entry] = trainer.release.megabytes * 1e6
    if missing:
        free = shutil.disk_usage(cache.nearest_existing_folder()).free
        resolver.progress.note(
            f"{counted(len(missing), 'trainer')} to install: up to {size(sum(missing.values()))} of disk in "
            f"{cache.root()}, where {size(free)} is free."
        )
