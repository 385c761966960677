"""The pure rules, on actions that are made up."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compat_harness.behaviors import Behavior
from compat_harness.checks.infer import comparison, cues, reference, sampling, steadying, subject
from compat_harness.checks.infer.actions import Actions, Expected
from compat_harness.checks.infer.performance import Performance
from compat_harness.checks.infer.trial import Trial
from compat_harness.compatibility import catalog
from compat_harness.formats.models import exported
from compat_harness.results import Verdict
from tests.checks.infer import parts

QUARTILE = steadying.QUARTILE
EVEN = Expected(Actions([0.3 * QUARTILE], [0]), [-0.3 * QUARTILE], [[0.1, 0.0, -0.1]], None)
CHANCES = np.exp(EVEN.ratings[0])


def script_of(behavior, seed=1):
    return cues.Script(behavior, cues.values_for([behavior], seed), seed)


def performed(script, decide):
    """Each agent gets what `decide` gives for its cue, and repeats that."""
    last, actions = {}, {}
    for step, cue in ((step, cue) for step, own in enumerate(script.steps) for cue in own):
        if cue.verb == "decide":
            last[cue.agent] = decide(cue)
        if cue.verb in ("decide", "repeat"):
            actions[step, cue.agent] = [last[cue.agent]]
    return Performance(actions)


@given(st.integers())
def test_sound_draws_raise_no_alarm_and_unsound_ones_do(seed):
    chance = random.Random(seed)

    def drawn(spread=0.3, shift=0.0, weights=CHANCES):
        got = [Actions([chance.gauss(shift, spread)], chance.choices(range(3), weights)) for _ in range(123)]
        return sampling.misdrawn(got, [EVEN] * len(got))

    assert drawn() is None
    assert "continuous action" in drawn(spread=0)
    assert "continuous action" in drawn(shift=0.6)
    assert "of branch 0 was chosen" in drawn(weights=[0, 0, 1])


@settings(max_examples=15)
@given(st.integers(), st.lists(st.integers(1, 6), min_size=1, max_size=3))
def test_every_decision_has_the_behaviours_shapes_and_leaves_an_action_in_each_branch(seed, branches):
    behavior = Behavior("Dog", ((3, 2), (4, 5, 6), (6,)), discrete=tuple(branches))
    for decision in script_of(behavior, seed).decisions:
        assert tuple(each.shape for each in decision.observations) == behavior.observations
        masked = [branch for branch, _ in decision.forbidden]
        assert all(masked.count(branch) < size for branch, size in enumerate(branches))


def test_a_stack_starts_each_episode_with_zeros_and_then_moves_on():
    script = script_of(Behavior("Dog", ((4,),), continuous=1))
    own = [each for each in script.decisions if script.sensors[each.agent][0].stacks == 2]
    assert sum(each.is_first for each in own) > 1
    for before, after in pairwise(own):
        older = [0, 0] if after.is_first else before.observations[0][2:]
        assert list(after.observations[0][:2]) == list(older)


def test_what_needs_no_reference():
    script = script_of(Behavior("Dog", ((4,),), continuous=1, discrete=(2,)))

    def allowed(cue):
        return [int((0, 0) in cue.forbidden)]

    sound = performed(script, lambda cue: Actions([cue.shows[0][0] / 1e4], allowed(cue)))
    assert comparison.malformed(script, sound) is None
    assert comparison.sameness(script, comparison.received(script, sound)) is None
    for decide, words in (
        (lambda cue: Actions([0.0, 0.0], allowed(cue)), "and it has observations 4"),
        (lambda cue: Actions([float("nan")], allowed(cue)), "got [nan]"),
        (lambda cue: Actions([0.0], [2]), "its branches have the sizes [2]"),
        (lambda cue: Actions([0.0], [0]), "which it had masked"),
    ):
        assert words in comparison.malformed(script, performed(script, decide))
    assert "got them 0 times" in comparison.malformed(script, Performance({}))
    forgetful = Performance(sound.actions | {(1, 2): [Actions([0.0], [0])]})
    assert "between decisions" in comparison.malformed(script, forgetful)
    alike = performed(script, lambda cue: Actions([0.5], allowed(cue)))
    assert "the very actions of another" in comparison.sameness(script, comparison.received(script, alike))


def test_a_model_that_rates_its_choices_has_the_same_reference_as_one_that_draws(tmp_path):
    script, found = script_of(parts.DOG), []
    for version in (2, 3):
        (tmp_path / "Dog.onnx").write_bytes(parts.model(version=version))
        model = exported.read(tmp_path / "Dog.onnx")
        assert subject.observations_of(model) == parts.DOG.observations
        found.append(reference.of(model, steadying.of(model), script))
    assert found[0] == found[1]
    assert {each.steady.discrete[0] for each in found[0]} == {0, 1, 2}


def test_the_beginning_of_a_script_has_its_first_decisions():
    script = script_of(parts.DOG)
    short = script.beginning()
    assert 0 < len(short.steps) < len(script.steps)
    assert short.steps == script.steps[: len(short.steps)]


@pytest.mark.parametrize(
    ("operators", "package", "verdict"),
    [({"MaxPool"}, "1.9.1", Verdict.FAIL), ({"MaxPool"}, "1.7.2", Verdict.ERROR), (set(), "1.9.1", Verdict.ERROR)],
)
def test_a_failed_assertion_is_a_verdict_only_where_a_fault_is_known(tmp_path, operators, package, verdict):
    (tmp_path / "Dog.onnx").write_bytes(parts.model(version=2))
    model = exported.read(tmp_path / "Dog.onnx")
    model = replace(model, other_operators=model.other_operators | operators)
    release = catalog.package_with_version(package)
    trial = Trial(subject.Subject(model, parts.DOG), script_of(parts.DOG), tmp_path / "plays", release, "")
    assert trial.trouble({trial.plays[0]: Performance({}, error="AssertionException: No.")}).verdict is verdict
