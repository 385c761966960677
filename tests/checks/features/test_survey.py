"""How a failed session is narrowed down to kinds of agent, with scripted sessions."""

from types import SimpleNamespace

import pytest

from compat_harness.checks import features
from compat_harness.checks.features import kinds, survey, trial
from compat_harness.checks.features.trial import Trial
from compat_harness.compatibility import catalog, faults
from compat_harness.formats.wire.schema import STANDARD
from compat_harness.packages.package import catalogued
from compat_harness.results import Reason, failed, passed
from compat_harness.session.setup import Outcome, Setup
from compat_harness.trainers.trainer import published

LATE = published(catalog.find_trainer("0.29.0"))
RELEASE_19 = catalogued(catalog.package_with_version("2.2.1-exp.1"))


@pytest.fixture
def surveyed(monkeypatch, tmp_path):
    def run(crashes, reason=Reason.TRAINER_CRASHED):
        sessions = []

        def session(setup, chosen, allowances):
            sessions.append(chosen)
            return Trial(Outcome(failed(reason, "It died.") if crashes(chosen) else passed("Clean.")), chosen)

        monkeypatch.setattr(trial, "run", session)
        player = SimpleNamespace(schema=STANDARD, simulating=None)
        return survey.run(Setup(LATE, None, player, RELEASE_19, None, tmp_path)), len(sessions)

    return run


def test_a_pass_takes_one_session(surveyed):
    outcome, sessions = surveyed(lambda chosen: False)
    assert (outcome.passed, sessions, outcome.not_tested) == (True, 1, ())


def test_each_kind_that_crashes_is_named_and_the_others_are_tested(surveyed):
    outcome, _ = surveyed(lambda chosen: kinds.MEMORY in chosen or kinds.SAC in chosen)
    assert outcome.judgement.message == "For agents with memory: It died."
    assert [each["kind"] for each in outcome.evidence["troubles"]] == ["memory", "SAC"]
    assert len(outcome.evidence["kinds"]) == len(kinds.EVERY) - 2


@pytest.mark.parametrize(
    "crashes", [lambda chosen: True, lambda chosen: {kinds.DISCRETE, kinds.DEMOS} <= set(chosen)], ids=["plain", "mix"]
)
def test_a_failure_of_no_one_kind_names_none(surveyed, crashes):
    outcome, _ = surveyed(crashes)
    assert [(each["kind"], each["message"]) for each in outcome.evidence["troubles"]] == [(None, "It died.")]


def test_a_refused_handshake_is_not_tried_again(surveyed):
    assert surveyed(lambda chosen: True, Reason.HANDSHAKE_REFUSED)[1] == 1


@pytest.mark.parametrize(
    ("version", "has"), [("0.24.1", False), ("0.25.0.dev0", False), ("0.25.0", True), ("0.26.0.dev0", True)]
)
def test_a_development_version_is_not_held_to_what_its_release_adds(version, has):
    assert kinds.GROUPS.is_in_trainer(version) is has


def test_a_published_pair_does_not_run_it_unasked():
    assert not features.CHECK.concerns(LATE, RELEASE_19)
    assert features.CHECK.concerns(LATE, SimpleNamespace(catalogued=False))


def test_the_check_knows_each_feature_that_the_catalogue_has_it_leave_out():
    releases = [("package", row.version) for row in catalog.packages()]
    releases += [("trainer", row.version) for row in catalog.trainers()]
    named = {each.leaves_out for half, version in releases for each in faults.caveats(version, "features", half)}
    assert named == {kinds.AVERAGES, kinds.LEAVING_MATES, kinds.DEMO_ENDS, kinds.RECORDER_LIMIT, kinds.HISTOGRAMS.name}
