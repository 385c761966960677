"""The `infer` check against `train`, on the same pair. Its first run downloads the inference library."""

import statistics
from functools import partial
from pathlib import Path

from benchmarks.measuring import HARNESS, LATE, Rows, in_turns, seconds
from benchmarks.real_csharp import DOTNET, LATE_TAG, checkout


def infer(repo: Path, folder: Path) -> Rows:
    clone = checkout(repo, LATE_TAG, folder)
    command = [*HARNESS, f"--python={LATE}", DOTNET]
    ours, train = (partial(seconds, [*command, f"--check={name}"], clone) for name in ("infer", "train"))
    ours()
    warm, bare = in_turns(ours, train, 7)
    yield "A warm `infer`, whose models are kept from the run before", warm, bare, "s"
    # Each seed is new to the cache.
    seeds = [f"--seed={abs(hash(folder)) % 10**8 + each}" for each in range(3)]
    fresh = statistics.median(seconds([*command, "--check=infer", seed], clone) for seed in seeds)
    yield "`infer` that first trains the models of `train` and `features`", fresh, bare, "s"
