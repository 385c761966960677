"""Which checks of one pair overlap, on a scripted runner."""

import threading

import pytest

from compat_harness.pairs import side_by_side
from compat_harness.pairs.pair import Pair
from compat_harness.system import limits, process
from tests.support import scripted

PAIR = Pair.named("0.29.0", "release_19")
CHECKS = ("train", "load", "llapi")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(limits, "runs_at_once", lambda: 2)
    yield
    process.interrupted.clear()


def test_independent_checks_overlap_and_one_that_builds_on_another_follows_it():
    both_began, ended = threading.Barrier(2), []

    def answer(python, csharp, check):
        if check == "load":
            assert "train" in ended
        else:
            both_began.wait(30)
        ended.append(check)

    report = scripted.pipeline(answer, check=CHECKS).test_one(PAIR)

    assert [(result.check, result.outcome) for result in report.results] == [(name, "pass") for name in CHECKS]


def test_the_long_check_starts_first_and_is_reported_in_its_usual_place():
    began, features_began = [], threading.Event()

    def answer(python, csharp, check):
        began.append(check)
        if check == "features":
            features_began.set()
        assert features_began.wait(10)

    report = scripted.pipeline(answer, check=("train", "llapi", "gym", "features")).test_one(PAIR)

    assert "features" in began[:2]
    assert [result.check for result in report.results] == ["train", "llapi", "gym", "features"]


def test_an_interruption_keeps_a_later_check_that_had_finished():
    finished = threading.Event()

    def answer(python, csharp, check):
        if check == "train":
            finished.wait(30)
            raise KeyboardInterrupt
        finished.set()

    report = scripted.pipeline(answer, check=CHECKS).test_one(PAIR)

    assert report.interrupted
    assert {result.check: result.outcome for result in report.results} == {
        "train": "error",
        "load": "error",
        "llapi": "pass",
    }


@pytest.mark.parametrize(
    ("settings", "at_once"),
    [
        ({}, 2),
        ({"player": "dotnet"}, 2),
        ({"player": "unity"}, 1),
        ({"player": "Build/game.x86_64"}, 1),
        ({"env_args": ("-logFile", "mine.log")}, 1),
        ({"check": ("train", "resume"), "resume_from": "0.28.0"}, 1),
    ],
)
def test_checks_take_turns_where_they_could_get_in_each_others_way(settings, at_once):
    resolver = scripted.pipeline(**{"check": CHECKS} | settings).resolver

    assert side_by_side.most_at_once(resolver.checks, resolver) == at_once
