"""The pure rules: the first event decides, and only silence waits."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.formats.logs.player_log import LoggedException
from compat_harness.formats.wire.hello import Hello
from compat_harness.results import Reason, Verdict, failed
from compat_harness.session import machine
from compat_harness.session.observed import Observed, PlayerState, TrainerState
from compat_harness.session.verdict import of_session, remarks
from compat_harness.session.wire.record import Fault, Link, Record

TALKING = Link(Hello("1.5.0"), Hello("1.5.0"), began=True, since=10)
RUNNING, TRAINING = PlayerState(launched_at=2), TrainerState(started_at=1)
CLOSED, QUIT, DONE = (
    replace(TALKING, hung_up_at=10),
    PlayerState(2, 10.1, 0),
    replace(TRAINING, exited_at=10.2, status=0),
)


def judged(now, link=TALKING, player=RUNNING, trainer=TRAINING, *, timeout=600, enough=False):
    judgement = of_session(Observed(now, timeout, trainer, (player,), Record((link,)), enough))
    return judgement and (judgement.reason or judgement.verdict)


def test_a_clean_session_passes_and_a_running_one_is_undecided():
    assert judged(10.3, CLOSED, QUIT, DONE) is Verdict.PASS
    assert judged(11) is None


def test_the_first_event_decides():
    gone = PlayerState(2, 10.5, 1)
    assert judged(11, player=gone) is Reason.PLAYER_CRASHED
    assert judged(11, replace(TALKING, goodbye_at=10.2), gone) is Reason.STOPPED_EARLY
    assert (
        judged(11, replace(TALKING, fault=Fault(10, failed(Reason.ACTIONS_IGNORED, ""))), gone)
        is Reason.ACTIONS_IGNORED
    )
    assert judged(11, CLOSED, gone, replace(DONE, status=1)) is Reason.TRAINER_CRASHED


@pytest.mark.parametrize(
    ("link", "trainer", "reason"),
    [
        (Link(Hello("API-14"), Hello("1.5.0"), turn="trainer", since=10), TRAINING, Reason.HANDSHAKE_REFUSED),
        (CLOSED, TRAINING, Reason.TRAINER_CRASHED),
        (replace(TALKING, turn="trainer"), replace(TRAINING, traceback_at=10.1), Reason.TRAINER_CRASHED),
        (Link(), replace(TRAINING, lost_a_worker_at=10), Reason.TRAINER_CRASHED),
        (TALKING, DONE, Reason.TRAINER_CRASHED),
    ],
)
def test_a_trainer_that_hangs_is_judged_within_five_seconds(link, trainer, reason):
    assert judged(10.5, link, trainer=trainer) is None
    assert judged(14, link, trainer=trainer) is reason


def test_a_player_that_leaves_a_handshake_that_cannot_fit_has_not_crashed():
    gone = PlayerState(2, 10.5, 1)
    assert judged(11, Link(Hello("2.0.0"), Hello("1.5.0")), gone) is Reason.HANDSHAKE_REFUSED
    assert judged(11, Link(Hello("1.0.0"), Hello("1.5.0")), gone) is Reason.PLAYER_CRASHED


def test_a_slow_but_healthy_session_is_waited_for():
    assert judged(61, Link()) is None
    assert judged(100, replace(TALKING, turn="trainer")) is None
    assert judged(100, CLOSED, QUIT, enough=True) is None
    assert judged(20, trainer=replace(TRAINING, traceback_at=5)) is None


def test_silence_is_blamed_on_the_side_whose_turn_it_is():
    assert judged(64, Link()) is Reason.NEVER_CONNECTED
    assert judged(63, Link(), trainer=replace(TRAINING, exited_at=62, status=1)) is Reason.NEVER_CONNECTED
    assert judged(72) is Reason.PLAYER_STALLED
    assert judged(41, CLOSED, enough=True) is Reason.PLAYER_STALLED
    assert judged(200, replace(TALKING, turn="trainer")) is Reason.TRAINER_CRASHED


def test_a_trainer_that_is_slow_to_start_has_the_whole_timeout():
    assert [judged(now, Link(), PlayerState(), timeout=900) for now in (899, 901)] == [None, Verdict.ERROR]


def test_a_deadline_blames_nobody_who_was_still_talking():
    assert judged(10.1, timeout=8.5) is Verdict.ERROR
    assert [judged(now, timeout=9.5) for now in (10.6, 12.1)] == [None, Reason.PLAYER_STALLED]
    assert judged(43, Link(), PlayerState(launched_at=38), timeout=40) is Verdict.ERROR
    assert judged(21, timeout=20) is Reason.PLAYER_STALLED


moments = st.none() | st.floats(3, 20)
statuses = st.sampled_from([0, 0, 1, -9])


@given(moments, moments, moments, statuses, moments, statuses, st.booleans())
def test_only_a_whole_clean_session_passes_and_a_deadline_always_decides(
    goodbye, hung_up, gone, status, exited, code, began
):
    link = replace(TALKING, began=began, goodbye_at=goodbye, hung_up_at=hung_up)
    player, trainer = PlayerState(2, gone, gone and status), replace(TRAINING, exited_at=exited, status=exited and code)
    verdict = judged(30, link, player, trainer, timeout=25)
    assert verdict is not None
    if verdict is Verdict.PASS:
        assert (began, status, code) == (True, 0, 0)
        assert min(hung_up, exited) <= min(gone, goodbye or gone)


def test_a_player_that_turns_the_trainer_away_is_judged_at_once():
    refusing = replace(RUNNING, gave_up_at=10.1, gave_up_saying="This trainer is incompatible.")
    assert judged(10.1, player=refusing) is Reason.HANDSHAKE_REFUSED
    # A player also gives up when the trainer has died under it.
    assert judged(14, CLOSED, refusing, replace(DONE, status=1)) is Reason.TRAINER_CRASHED


def test_the_packages_exception_fails_a_session_and_any_other_is_a_note():
    thrown = LoggedException("IOException: no", "Unity.MLAgents.Agent.Step")
    assert judged(11, player=replace(RUNNING, package_exception=thrown, package_exception_at=9)) is Reason.PLAYER_ERROR
    for harmless in ({"game_exception": thrown}, {"package_exception": thrown, "package_exception_at": 10.1}):
        observed = Observed(11, 600, DONE, (replace(QUIT, **harmless),), Record((CLOSED,)), True)
        assert of_session(observed).verdict is Verdict.PASS
        assert ["IOException: no" in note for note in remarks(observed)] == [True]


def test_a_players_own_limit_outranks_the_crash_that_follows():
    assert judged(11, player=PlayerState(2, 10.5, 86, own_limit="The stand-in lacks X.")) is Verdict.ERROR


def test_a_player_gets_its_thirty_seconds_to_quit_though_the_trainer_has_gone():
    assert [judged(now, CLOSED, trainer=DONE) for now in (39, 41)] == [None, Reason.PLAYER_STALLED]


@pytest.mark.parametrize(
    ("status", "log_lines", "expected"),
    [(127, 1, Verdict.ERROR), (-7, 0, Verdict.ERROR), (139, 1, Verdict.ERROR), (-11, 40, Reason.PLAYER_CRASHED)],
)
def test_a_player_that_never_began_to_run_is_a_problem_of_set_up(status, log_lines, expected):
    assert judged(4, Link(), PlayerState(2, 3, status, log_lines=log_lines)) is expected


@pytest.mark.parametrize(
    ("paused", "killed_for_memory", "verdict", "words"),
    [(70, False, Verdict.ERROR, "pause"), (0, True, Verdict.ERROR, "memory"), (6, False, Verdict.FAIL, "memory")],
)
def test_the_machine_excuses_a_crash_and_never_a_fault_on_the_wire(paused, killed_for_memory, verdict, words):
    observed = Observed(11, 600, TRAINING, (PlayerState(2, 10.5, -9),), Record((TALKING,)), False, paused)
    excused = machine.excuse(of_session(observed), observed, killed_for_memory)
    assert (excused.verdict, words in excused.fix) == (verdict, True)
    assert machine.excuse(failed(Reason.ACTIONS_IGNORED, ""), observed, killed_for_memory) is None
