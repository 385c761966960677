"""One answer for all the results of a pair."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.errors import Exit
from compat_harness.reports import answers, document, html, junit, markdown
from compat_harness.results import Reason, Report, Result, Verdict

TRAIN = Result("0.29.0", "release_19", "dotnet", "train", Verdict.PASS)
ECHO, LOAD = replace(TRAIN, check="echo"), replace(TRAIN, check="load")


def failing(result, reason, **fields):
    return replace(result, **{"verdict": Verdict.FAIL, "reason": reason, "message": "Why.", "fix": "Mend."} | fields)


def summary(*results):
    [answer] = answers.of(results)
    return answer.summary.replace("trainer 0.29.0 with C# release_19", "PAIR")


def test_a_pass_says_what_works_and_what_was_not_tested():
    assert summary(TRAIN, ECHO, replace(LOAD, not_tested=["running the model"])) == (
        "WORKS: PAIR. It trains, values arrive unchanged and the package loads the model. "
        "Not tested: running the model; Unity itself, since the C# ran on .NET."
    )


def test_a_narrow_question_names_the_checks_that_it_left_out():
    assert "Not tested: whether values arrive unchanged; whether the package loads the model;" in summary(TRAIN)


def test_a_failure_says_what_still_works_and_what_to_do():
    assert summary(TRAIN, ECHO, failing(LOAD, Reason.MODEL_UNLOADABLE)).startswith(
        "DOES NOT WORK: PAIR. It trains and values arrive unchanged, "
        "but the package does not load the model (model-unloadable). Mend. Not tested:"
    )


def test_csharp_that_did_not_compile_is_said_once_and_never_to_have_run():
    broken = [failing(result, Reason.CSHARP_BROKEN) for result in (TRAIN, ECHO, LOAD)]
    assert summary(*broken) == "DOES NOT WORK: PAIR. The C# does not compile (csharp-broken). Mend."


@pytest.mark.parametrize("reason", [Reason.HANDSHAKE_REFUSED, Reason.NEVER_CONNECTED])
def test_halves_that_never_met_are_not_said_to_change_values(reason):
    assert summary(failing(ECHO, reason)) == f"DOES NOT WORK: PAIR. The halves do not connect ({reason}). Mend."


def test_what_could_not_be_tested_gives_its_cause_and_its_fix():
    errors = [failing(result, None, verdict=Verdict.ERROR) for result in (TRAIN, LOAD)]
    assert summary(*errors) == "COULD NOT TEST: PAIR. Why. Mend."


@pytest.mark.parametrize(
    ("result", "opening"),
    [
        (failing(TRAIN, Reason.NO_UPDATE, verdict=Verdict.EXPECTED_FAIL), "DOES NOT WORK, as the config expects:"),
        (failing(TRAIN, Reason.UNEXPECTED_PASS), "WORKS, though the config expects it not to:"),
        (replace(TRAIN, verdict=Verdict.SKIP), "COULD NOT TEST:"),
    ],
)
def test_other_openings(result, opening):
    assert summary(result).startswith(opening)


def test_a_prebuilt_player_has_one_answer_though_only_some_checks_heard_its_version():
    assert [answer.csharp for answer in answers.of([TRAIN, replace(ECHO, csharp=None)])] == ["release_19"]


def test_every_report_has_the_answer():
    report = Report([TRAIN, failing(LOAD, Reason.MODEL_UNLOADABLE)])
    [stored] = json.loads(document.render(report))["answers"]
    assert list(stored) == ["python", "csharp", "verdict", "summary", "not_tested"]
    for text in (stored["summary"], junit.render(report), markdown.render(report), html.render(report, Path())):
        assert "DOES NOT WORK: trainer 0.29.0" in text


@given(st.lists(st.sampled_from(Verdict), min_size=1, max_size=3))
def test_the_answer_agrees_with_the_exit_code(verdicts):
    reasons = {Verdict.FAIL: Reason.NO_UPDATE, Verdict.EXPECTED_FAIL: Reason.PLAYER_ERROR}
    pairs = zip((TRAIN, ECHO, LOAD), verdicts, strict=False)
    results = [replace(result, verdict=verdict, reason=reasons.get(verdict)) for result, verdict in pairs]
    opening = summary(*results).partition(":")[0]
    codes = {"DOES NOT WORK": Exit.INCOMPATIBLE, "COULD NOT TEST": Exit.UNTESTED}
    assert Report(results).exit_code is codes.get(opening, Exit.OK)
