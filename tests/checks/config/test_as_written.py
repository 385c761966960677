"""The question about the user's file begins during training, and always ends up about the right behaviours."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from compat_harness.behaviors import BALL, Behavior
from compat_harness.checks.config import acceptance
from compat_harness.checks.config.as_written import AsWritten
from compat_harness.session.wire.record import Record, Tally
from compat_harness.system import limits

LATECOMER = Behavior("Latecomer", ((3,),), 1)


@pytest.mark.parametrize(
    ("cores", "device", "in_the_end", "asked_early", "asked_in_all"),
    [
        (2, None, [BALL], 1, 1),
        (2, None, [BALL, LATECOMER], 1, 2),
        (1, None, [BALL], 0, 1),
        (2, "cuda", [BALL], 0, 1),
    ],
)
def test_an_early_answer_counts_only_for_the_same_behaviours(
    monkeypatch, cores, device, in_the_end, asked_early, asked_in_all
):
    labels = []
    monkeypatch.setattr(acceptance, "about", lambda setup, file, behaviors, label: labels.append(label) or behaviors)
    monkeypatch.setattr(limits, "runs_at_once", lambda: cores)
    setup = SimpleNamespace(settings=SimpleNamespace(trainer_config="mine.yaml"), player=SimpleNamespace(behaviors=()))

    with ThreadPoolExecutor(1) as worker:
        question = AsWritten(setup, SimpleNamespace(device=device), "as-written", worker)
        for tallies in ({}, {BALL.name: Tally(BALL)}, {each.name: Tally(each) for each in in_the_end}):
            question.notice(Record((), tallies=tallies))

    assert len(labels) == asked_early
    assert question.for_these(in_the_end) == in_the_end
    assert len(set(labels)) == len(labels) == asked_in_all
