"""From pairs to a report, with no trainer: order, known breaks, interruptions and control runs."""

import queue
from dataclasses import replace

import pytest

from compat_harness.checks import load
from compat_harness.errors import Exit, UsageError
from compat_harness.pairs.pair import Pair
from compat_harness.results import Reason, Verdict
from compat_harness.settings.config_file import KnownBreak
from compat_harness.system import process
from tests.support import scripted

PAIRS = [Pair.named(python, csharp) for python in ("0.28.0", "0.29.0") for csharp in ("release_17", "release_18")]


@pytest.fixture(autouse=True)
def _not_interrupted():
    yield
    process.interrupted.clear()


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_the_order_asked_and_a_usage_error_ends_only_its_own_cell(jobs):
    def answer(python, csharp, check):
        if (python, csharp, check) == ("0.28.0", "release_18", "train"):
            raise UsageError("No such scene.")

    report = scripted.pipeline(answer, check=("train", "llapi")).test(PAIRS, jobs=jobs)

    assert [(result.python, result.csharp) for result in report.results[::2]] == [pair.texts for pair in PAIRS]
    assert [result.verdict for result in report.results].count(Verdict.PASS) == 7
    assert (report.results[2].message, report.exit_code) == ("No such scene.", Exit.UNTESTED)


@pytest.mark.parametrize(
    ("found", "outcome"),
    [
        (Reason.HANDSHAKE_REFUSED, "expected-fail: handshake-refused"),
        (Reason.ACTIONS_IGNORED, "fail: actions-ignored"),
        (None, "fail: unexpected-pass"),
    ],
)
def test_a_known_break_holds_for_its_reason_only(found, outcome):
    known = [KnownBreak((">=0.16",), ("release_17",), Reason.HANDSHAKE_REFUSED)]
    [result] = scripted.pipeline(lambda *asked: found, known_breaks=known).test(PAIRS[:1]).results
    assert result.outcome == outcome


def test_the_next_player_is_made_while_a_pair_runs_and_a_failure_there_costs_no_result():
    prepared, seen = queue.SimpleQueue(), []

    def prepare(package, scene):
        prepared.put(package.name)
        raise OSError("The disk is full.")

    def answer(python, csharp, check):
        if csharp == "release_17":
            seen.append(prepared.get(timeout=60))

    pipeline = scripted.pipeline(answer)
    pipeline.resolver.provider.prepare = prepare
    report = pipeline.test(PAIRS[:2], jobs=1)

    assert seen == ["release_18"]
    assert [result.verdict for result in report.results] == [Verdict.PASS, Verdict.PASS]


def test_an_interruption_keeps_what_had_finished():
    def answer(python, csharp, check):
        if python == "0.29.0":
            raise KeyboardInterrupt

    report = scripted.pipeline(answer).test(PAIRS)
    assert (len(report.results), report.exit_code) == (2, Exit.INTERRUPTED)


@pytest.mark.parametrize(
    ("reason", "also_fails_alone", "control", "blame"),
    [
        (Reason.TRAINER_CRASHED, True, ("0.29.0", "release_19"), "trainer"),
        (Reason.TRAINER_CRASHED, False, ("0.29.0", "release_19"), "mix"),
        (Reason.PLAYER_ERROR, True, ("0.26.0", "release_17"), "player"),
        (Reason.ACTIONS_IGNORED, True, None, None),
    ],
)
def test_the_suspect_runs_with_its_own_partner(reason, also_fails_alone, control, blame):
    pair = Pair.named("0.29.0", "release_17")
    pipeline = scripted.pipeline(lambda *asked: reason if also_fails_alone or asked[:2] == pair.texts else None)
    [result] = pipeline.test([pair]).results
    assert result.blame == blame
    assert [call[:2] for call in pipeline.runner.calls[1:]] == ([control] if control else [])


def test_a_check_that_is_not_named_joins_only_the_pairs_that_it_concerns(monkeypatch):
    picky = replace(load.CHECK, concerns=lambda trainer, package: package.name == "release_19")
    monkeypatch.setattr(load, "CHECK", picky)
    pairs = [Pair.named("0.29.0", name) for name in ("release_18", "release_19")]

    def ran(*named):
        results = scripted.pipeline(check=named).test(pairs).results
        return [result.csharp for result in results if result.check == "load"]

    assert ran() == ["release_19"]
    assert ran("load") == ran("all") == ["release_18", "release_19"]
