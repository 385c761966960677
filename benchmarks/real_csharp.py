"""Benchmarks on the C# of a clone of ML-Agents that has its release tags. They edit only a clone of that clone."""

import statistics
import subprocess
import time
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from subprocess import PIPE, STDOUT

from benchmarks.measuring import (
    EARLY,
    HARNESS,
    LATE,
    Rows,
    bare_again,
    bare_training,
    cached_learn,
    in_turns,
    measure,
    pair,
    results_of,
    seconds,
    write_player,
)
from compat_harness.source import places
from compat_harness.system import process

LATEST = "1.1.0"
EARLY_TAG, LATE_TAG = "0.15.0", "release_19"
DOTNET = "--player=dotnet"
# In every revision, and in the method that each step of training runs.
_EDITED_FILE, _EDITED_AFTER = "Runtime/Agent.cs", "void SendInfoToBrain()\n        {"


def checkout(repo: Path, tag: str, folder: Path) -> Path:
    clone = folder / tag
    if not clone.exists():
        seconds(["git", "clone", "--shared", f"--branch={tag}", repo, clone], folder)
    return clone


def _edit(clone: Path) -> None:
    """Adds a line that no earlier build has seen."""
    file = clone / places.PACKAGE / _EDITED_FILE
    before, method, after = file.read_text(encoding="utf-8").partition(_EDITED_AFTER)
    assert method
    file.write_text(f'{before}{method}\nGC.KeepAlive("{uuid.uuid4()}");{after}', encoding="utf-8")


def _distinct_commits(clone: Path, count: int) -> list[str]:
    """Flags for that many commits, no two of which can share a run."""
    for _ in range(count):
        _edit(clone)
        seconds(["git", "-c", "user.name=-", "-c", "user.email=-@-", "commit", "--all", "--message=Edit"], clone)
    return [f"--csharp=HEAD~{back}" for back in range(count)]


def _after_an_edit(clone: Path, timed: Callable[[], float]) -> float:
    _edit(clone)
    return timed()


def dotnet(repo: Path, folder: Path) -> Rows:
    clone = checkout(repo, LATE_TAG, folder)
    simulated = partial(seconds, pair(LATE), clone)
    for checks, flags in (("`train`", ["--check=train"]), ("`train` and `echo`", ["--check=train", "--check=echo"])):
        real = partial(seconds, [*HARNESS, f"--python={LATE}", DOTNET, *flags], clone)

        yield f"A warm `dotnet` pair, {checks}", *in_turns(real, simulated, 7), "s"
        yield f"After a one-line C# edit, {checks}", *in_turns(partial(_after_an_edit, clone, real), simulated, 5), "s"


def default(repo: Path, folder: Path) -> Rows:
    """The bare trainer repeats the `train` run, on the same `dotnet` player."""
    report, clone = folder / "default.json", checkout(repo, LATE_TAG, folder)
    harness = [*HARNESS, DOTNET, f"--json={report}", f"--output={folder}"]
    # These are the default checks of a published pair, on a machine that has no inference library.
    published = [f"--python={LATE}", f"--csharp={LATE_TAG}", "--check=train", "--check=echo", "--check=load"]
    for what, flags, checks in (
        (f"A published pair, {LATE}", published, {"train", "echo", "load"}),
        ("A checkout", [], {"train", "echo", "load", "features", "infer"}),
    ):
        if "infer" in checks:
            seconds([*harness, "--check=infer"], clone)
        ours = partial(seconds, [*harness, *flags], clone)
        ours()
        runs = {result["check"]: folder / result["run_id"] for result in results_of(report)}
        assert set(runs) == checks, runs
        yield f"{what}, warm, with the default checks", *in_turns(ours, partial(bare_again, runs["train"]), 5), "s"


def features(repo: Path, folder: Path) -> Rows:
    """Against `train` on the same pair."""
    for version, tag in ((LATE, LATE_TAG), (EARLY, EARLY_TAG)):
        command, clone = [*HARNESS, f"--python={version}", DOTNET], checkout(repo, tag, folder)
        ours, train = (partial(seconds, [*command, f"--check={name}"], clone) for name in ("features", "train"))
        yield f"A warm `features`, {version}", *in_turns(ours, train, 5), "s"


def forked(repo: Path, folder: Path) -> Rows:
    """A first matrix compiles the C#. The bare trainer repeats its first run, before and after the timed one."""
    report = folder / "matrix.json"
    late = _distinct_commits(checkout(repo, LATE_TAG, folder), 20)
    early = _distinct_commits(checkout(repo, EARLY_TAG, folder), 20)
    for what, version, tag, commits, status in (
        ("A real run", LATE, LATE_TAG, late[:7], 0),
        ("A real run", EARLY, EARLY_TAG, early, 0),
        ("A real run", LATEST, LATE_TAG, late, 0),
        ("A refused cell", EARLY, LATE_TAG, late, 1),
        ("A refused cell", LATE, EARLY_TAG, early, 1),
    ):
        flags = [DOTNET, "--check=train", "--no-control", "--jobs=1", f"--json={report}", f"--output={folder}"]
        matrix = [*HARNESS, "matrix", f"--python={version}", *commits, *flags]
        seconds(matrix, folder / tag, expect=status)
        if status:
            # A real player stays up after a refusal, and the bare trainer would wait a minute. A simulated one quits.
            alone = partial(bare_training, cached_learn(version), version, write_player(folder, tag), expect=status)
        else:
            alone = partial(bare_again, folder / results_of(report)[0]["run_id"])
        bare = [alone() for _ in range(3)]
        whole = seconds(matrix, folder / tag, expect=status)
        bare += [alone() for _ in range(2)]
        assert not any(cell["shared_with"] for cell in results_of(report))
        yield f"{what} in a matrix of {len(commits)}, {version}", whole / len(commits), statistics.median(bare), "s"


def watch(repo: Path, folder: Path) -> Rows:
    clone = checkout(repo, LATE_TAG, folder)
    command = [*HARNESS, f"--python={LATE}", DOTNET, "--check=echo", "--watch"]
    variables = process.clean_environment()
    with subprocess.Popen(command, cwd=clone, env=variables, stdout=PIPE, stderr=STDOUT, text=True) as harness:
        lines = iter(harness.stdout or ())

        def edit_to_verdict() -> float:
            next(line for line in lines if line.startswith("Watching"))
            began = time.perf_counter()
            _edit(clone)
            verdict = next(line for line in lines if " echo: " in line)
            assert verdict.startswith("PASS"), verdict
            return time.perf_counter() - began

        try:
            times = in_turns(edit_to_verdict, partial(seconds, pair(LATE), folder), 7)
        finally:
            harness.terminate()
    yield "`--watch`, from a C# edit to the `echo` verdict", *times, "s"


def diff(repo: Path, folder: Path) -> Rows:
    for old, new in ((f"{LATE_TAG}~", LATE_TAG), ("release_15", LATE_TAG)):
        command = [*HARNESS, "diff", old, new, f"--repo={repo}"]
        ours = partial(seconds, command, folder, expect=measure(command, folder).status % 2)
        yield f"`diff {old} {new}`", *in_turns(ours, partial(seconds, pair(LATE), folder), 7), "s"
