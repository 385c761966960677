from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.checks.echo import ledgers
from compat_harness.checks.echo.comparison import compare
from compat_harness.checks.echo.ledgers import (
    Acted,
    Action,
    Arrived,
    Asked,
    Began,
    Drawn,
    Frame,
    Half,
    Joined,
    Observation,
    Observed,
    Received,
    Reset,
)
from tests.support import echo_ledgers
from tests.support.echo_ledgers import GROUP_ID, RESET_AT, STEER, STEPS, Exchange

OUT, IN, INSIDE = "from C# to Python", "from Python to C#", "inside the package"
ONE, TWO, THREE = "agent 1 (Steer)", "agent 2 (Choose)", "agent 3 (Steer)"


@pytest.fixture
def exchange():
    return echo_ledgers.sound()


@pytest.mark.parametrize("channels_first", [False, True])
def test_a_sound_exchange_has_no_difference(channels_first):
    found = echo_ledgers.sound(channels_first).compared()
    assert found.differences == []
    assert (found.steps, found.agents, found.reports, found.actions) == (9, 3, 19, 16)
    assert found.is_finished and found.has_images


@given(st.randoms())
def test_the_order_of_the_trainers_entries_within_a_step_is_free(chance):
    exchange = echo_ledgers.sound()
    arrivals = ledgers.only(Arrived, exchange.trainer)
    chance.shuffle(arrivals)
    others = [entry for entry in exchange.trainer if not isinstance(entry, Arrived)]
    assert compare(exchange.player, others + sorted(arrivals, key=lambda entry: entry.step)).differences == []


def test_halves_that_exchanged_nothing_are_not_compared(exchange):
    assert compare([], exchange.trainer) is None
    assert compare(exchange.player, exchange.trainer[:1]) is None


def test_a_run_that_was_cut_short_is_compared_as_far_as_it_is_whole(exchange):
    ledger, position = exchange.find(Arrived, 5, id="30")
    del ledger[position + 1 :]
    exchange.player = [entry for entry in exchange.player if not isinstance(entry, ledgers.Message)]
    found = exchange.compared()
    assert (found.differences, found.steps, found.is_finished) == ([], 4, False)


@pytest.mark.parametrize(
    ("step", "agent_id", "spoilt", "what", "values"),
    [
        (2, "10", {"reward": 0.0}, f"the reward of {ONE}", "sent 0.25, arrived 0"),
        (2, "10", {"reward": float("nan")}, f"the reward of {ONE}", "sent 0.25, arrived nan"),
        (3, "20", {"reward": 0.25}, f"the reward of {TWO}", "sent 0.5, arrived 0.25"),
        (5, "10", {"reward": -1.75}, f"the reward of {ONE}", "sent -2, arrived -1.75"),
        (2, "10", {"group_reward": 0.25}, f"the group reward of {ONE}", "sent 1.5, arrived 0.25"),
        (2, "10", {"group_id": 0}, f"the group id of {ONE}", "sent 7, arrived 0"),
        (4, "10", {"done": False}, f"the report of {ONE}", "sent an episode's end, arrived a decision"),
        (4, "10", {"interrupted": True}, f"the report of {ONE}", "sent an episode's end, arrived an interruption"),
        (5, "20", {"interrupted": False}, f"the report of {TWO}", "sent an interruption, arrived an episode's end"),
        (
            1,
            "20",
            {"behavior": "Choose?team=0"},
            f"the behaviour and team of {TWO}",
            "sent Choose?team=3, arrived Choose?team=0",
        ),
        (1, "10", {"continuous": 3}, f"the number of continuous actions of {ONE}", "sent 2, arrived 3"),
        (1, "20", {"branches": (3, 2)}, f"the discrete branches of {TWO}", "sent [2, 3], arrived [3, 2]"),
        (3, "20", {"mask": None}, f"the forbidden actions of {TWO}", "sent [[1, 2]], arrived []"),
        (2, "10", {"id": "11"}, f"the id of {ONE}", "sent 10, as earlier in the episode, arrived 11"),
        (
            7,
            "20",
            {"observations": ()},
            f"the shapes of the observations of {TWO}",
            "sent [[2, 4, 3], [2, 1], [2]], arrived []",
        ),
    ],
)
def test_each_field_of_a_report_is_compared(exchange, step, agent_id, spoilt, what, values):
    exchange.change(exchange.find(Arrived, step, id=agent_id), **spoilt)
    assert exchange.differences() == [f"{what} at step {step}, {OUT}: {values}"]


def test_two_agents_may_not_share_an_id(exchange):
    for step in (2, 4, 5):
        exchange.change(exchange.find(Arrived, step, id="30"), id="10")
    assert exchange.differences()[0] == (
        f"the id of {THREE} at step 2, {OUT}: sent an id of its own, arrived 10, which is that of {ONE}"
    )


def test_an_agent_may_take_a_new_id_for_a_new_episode(exchange):
    for step in (4, 5, RESET_AT):
        exchange.change(exchange.find(Arrived, step, id="10", done=False), id="11")
    assert exchange.differences() == []


def test_a_lost_report_and_one_too_many_are_differences(exchange):
    last_words = exchange.drop(exchange.find(Arrived, 5, id="30"))
    exchange.trainer.insert(1, replace(last_words, step=7))
    assert exchange.differences() == [
        f"the report of {THREE} at step 5, {OUT}: sent an episode's end, arrived nothing",
        f"the report of the agent with id 30 at step 7, {OUT}: sent nothing, arrived an episode's end",
    ]


@pytest.mark.parametrize(
    ("index", "spoilt", "what", "values"),
    [
        (
            0,
            {"values": (1 / 255,) * 24},
            'value [0, 0, 1] of the sensor "Image"',
            "sent 0.007843137, arrived 0.003921569",
        ),
        (1, {"values": (0.5, 0.5)}, 'value [1, 0] of the sensor "Rows"', "sent 0, arrived 0.5"),
        (2, {"values": (0.0, 0.125)}, 'value [0] of the sensor "Vector"', "sent 8, arrived 0"),
        (0, {"name": "Rows"}, 'the name of the sensor "Image"', 'sent "Image", arrived "Rows"'),
        (1, {"goal": False}, 'the mark of a goal signal of the sensor "Rows"', "sent True, arrived False"),
        (1, {"variable": False}, 'the mark of a variable length of the sensor "Rows"', "sent True, arrived False"),
    ],
)
def test_each_part_of_an_observation_is_compared(exchange, index, spoilt, what, values):
    exchange.change_observation(exchange.find(Arrived, 1, id="20"), index, **spoilt)
    assert exchange.differences() == [f"{what} of {TWO} at step 1, {OUT}: {values}"]
    assert not exchange.compared().differences[0].is_misread


@pytest.mark.parametrize(("step", "differs"), [(1, True), (2, True), (4, True), (RESET_AT + 1, False)])
def test_a_stack_holds_the_earlier_frame_or_zeros_but_anything_after_a_reset(exchange, step, differs):
    ledger, position = place = exchange.find(Arrived, step, id="10", done=False)
    exchange.change_observation(place, 0, values=(99.0, *ledger[position].observations[0].values[1:]))
    assert [each.topic for each in exchange.compared().differences] == ["stacked vectors"] * differs


@pytest.mark.parametrize("channels_first", [False, True])
def test_an_image_in_the_other_order_of_axes_is_misread(channels_first):
    exchange, other = echo_ledgers.sound(channels_first), echo_ledgers.sound(not channels_first)
    ledger, position = other.find(Arrived, 3, id="20")
    exchange.change_observation(exchange.find(Arrived, 3, id="20"), 0, values=ledger[position].observations[0].values)
    assert [(each.topic, each.is_misread) for each in exchange.compared().differences] == [("raw images", True)]


def test_actions_that_go_to_the_wrong_agent_are_differences(exchange):
    exchange.change(exchange.find(Acted, 2, agent=1), continuous=(0.75, 0.125))
    exchange.change(exchange.find(Acted, 2, agent=3), continuous=(0.25, 0.125))
    assert exchange.differences() == [
        f"the continuous actions of {ONE} at step 2, {IN}: sent [0.25, 0.125], arrived [0.75, 0.125]",
        f"the continuous actions of {THREE} at step 2, {IN}: sent [0.75, 0.125], arrived [0.25, 0.125]",
    ]


def test_an_action_must_last_until_the_next_decision(exchange):
    exchange.change(exchange.find(Acted, 2, agent=2), discrete=(0, 0))
    assert exchange.differences() == [f"the discrete actions of {TWO} at step 2, {IN}: sent [1, 1], arrived [0, 0]"]


def test_an_action_must_not_outlast_its_episode(exchange):
    exchange.drop(exchange.find(Observed, 4, agent=1))
    assert (
        f"the continuous actions before the episode's first decision of {ONE} at step 4, {INSIDE}: "
        "expected [0, 0], got [0.25, 0.25]"
    ) in exchange.differences()


@pytest.mark.parametrize(
    ("kind", "step", "agent", "what", "values"),
    [
        (Observed, 3, 2, f"the number of decisions of {TWO}", "expected 1, since it decides every 2 steps, got 0"),
        (Observed, 4, 3, f"the number of decisions of {THREE}", "expected 1, since it decides when it asks, got 0"),
        (Asked, 4, 3, f"the number of decisions of {THREE}", "expected 0, since it decides when it asks, got 1"),
        (Acted, 2, 2, f"the number of actions of {TWO}", "expected 1, got 0"),
        (Began, 3, 1, f"the start of an episode of {ONE}", "expected a call of OnEpisodeBegin, got none"),
        (Began, 2, 3, f"the start of an episode of {THREE}", "expected a call of OnEpisodeBegin, got none"),
        (Began, RESET_AT, 2, f"the start of an episode of {TWO}", "expected one after the reset, got none"),
        (Began, 4, 2, f"the episode's length of {TWO}", "expected 4 steps, got more"),
        (Observed, 5, 3, f"the final observation of {THREE}", "expected a call of CollectObservations, got none"),
    ],
)
def test_a_call_that_the_package_owes_its_agent_is_missed(exchange, kind, step, agent, what, values):
    exchange.drop(exchange.find(kind, step, agent=agent))
    assert f"{what} at step {step}, {INSIDE}: {values}" in exchange.differences()


@pytest.mark.parametrize(
    ("setting", "step", "what", "values"),
    [
        ({"max_steps": 5}, 4, "the episode's length", "expected 5 steps, got 4 steps"),
        ({"max_steps": 0}, 4, "the episode's length", "expected no limit, got an end after 4 steps"),
        ({"period": 3}, 3, "the number of decisions", "expected 0, since it decides every 3 steps, got 1"),
        ({"repeats": False}, 2, "the number of actions", "expected 0, got 1"),
    ],
)
def test_the_package_must_keep_to_an_agents_settings(exchange, setting, step, what, values):
    exchange.change(exchange.find(Joined, 0, agent=2), **setting)
    assert exchange.differences()[0] == f"{what} of {TWO} at step {step}, {INSIDE}: {values}"


@pytest.mark.parametrize(
    ("step", "feature", "value", "expected"),
    [
        (0, "seed", 0, f"the seed at step 0, {IN}: sent 7, arrived 0"),
        (2, "engine settings", 57, f'"width" of the engine settings at step 2, {IN}: sent 101, arrived 57'),
        (4, "raw bytes", "00", f"the raw bytes at step 4, {IN}: sent 00ff then 01, arrived 00 then 01"),
        (
            2,
            "stats",
            [1.5, "SUM"],
            f'"Echo/Stat" of the stats at step 2, {OUT}: sent [1.5, AVERAGE], arrived [1.5, SUM]',
        ),
        (5, "typed messages", [], f"the typed messages at step 5, {OUT}: sent [True, -3, text], arrived []"),
    ],
)
def test_each_message_is_compared(exchange, step, feature, value, expected):
    exchange.change(exchange.find(Received, step, feature=feature), value=value)
    assert exchange.differences() == [expected]


def test_a_message_that_comes_late_is_missing_and_then_unexpected(exchange):
    exchange.change(exchange.find(Received, 3, name="first"), step=4)
    assert [(each.step, each.sent, each.arrived) for each in exchange.compared().differences] == [
        (3, "2.25", "nothing"),
        (4, "nothing", "2.25"),
    ]


def test_a_parameter_that_was_never_sent_must_keep_its_default(exchange):
    exchange.player += [
        Received(3, "engine settings", "height", 80),
        Received(3, "environment parameters", "never set", 0),
    ]
    assert exchange.differences() == [
        f'"never set" of the environment parameters at step 3, {IN}: sent nothing, arrived 0'
    ]


def test_resets_are_compared(exchange):
    ledger, position = exchange.find(Arrived, RESET_AT)
    assert exchange.drop((ledger, position + 1)) == Reset(RESET_AT)
    ledger.append(Reset(2))
    assert exchange.differences() == [
        f"the command at step 2, {IN}: sent a reset, arrived nothing",
        f"the command at step 6, {IN}: sent nothing, arrived a reset",
    ]


@pytest.mark.parametrize(
    ("name", "draws"),
    [
        ("uniform", np.linspace(2, 5.1, 200)),
        ("uniform", np.linspace(2, 3, 200)),
        ("gaussian", np.linspace(-40, -38.3, 200)),
        ("gaussian", np.full(200, -40.0)),
        ("gaussian", np.linspace(-45, -35, 200)),
        ("gaussian", np.full(200, np.nan)),
        ("gaussian", np.array([np.inf, -np.inf])),
    ],
)
def test_draws_must_fit_their_sampler(exchange, name, draws):
    exchange.change(exchange.find(Drawn, 8, name=name), draws=tuple(draws.tolist()))
    assert [each.what for each in exchange.compared().differences] == [f"the {name} sampler"]


@pytest.mark.parametrize("taken", [0, GROUP_ID])
def test_a_group_needs_an_id_of_its_own(exchange, taken):
    ledger, position = exchange.find(ledgers.Grouped, 0)
    ledger.insert(position + 1, ledgers.Grouped(0, 2, group=2, id=taken))
    assert exchange.differences()[0] == (
        f"the id of group 2 at step 0, {INSIDE}: expected one of its own, above 0, got {taken}"
    )


def test_what_a_half_lacks_is_not_compared(exchange):
    exchange.change(exchange.find(Arrived, 2, id="10"), group_id=None, group_reward=None)
    exchange.change_observation(exchange.find(Arrived, 1, id="20"), 1, name=None, goal=False)
    exchange.drop(exchange.find(Received, 2, feature="stats"))
    assert len(exchange.differences()) == 5
    exchange.player[0] = Half(0, lacks=("groups", "stats"))
    exchange.trainer[0] = Half(0, lacks=("sensor names", "goal signals"))
    assert exchange.differences() == []


@pytest.mark.parametrize("is_flagged", [True, False])
def test_through_0_13_an_end_is_a_flag_on_the_next_decision(is_flagged):
    def decision(step, done):
        answer = Action((0.5, 0.5), ())
        arrived = Arrived(step, "Steer", 2, (), "1", (Observation((1,), (step,)),), 0.0, done, False, None, answer)
        return Observed(step, 1, (Frame("Vector", (1,), (step,)),)), arrived

    (observed_1, arrived_1), (observed_2, arrived_2) = decision(1, False), decision(2, is_flagged)
    half = Half(0, ("teams", "groups", "sensor names"), ends_at_next_decision=True, settled=False)
    ending = [ledgers.Calling(1, (1,), "end"), ledgers.Returned(1, (1,), "end")]
    exchange = Exchange(
        [half, STEER, Reset(1), Began(1, 1), observed_1, Acted(1, 1, (0.5, 0.5), ()), *ending, Began(2, 1), observed_2],
        [half, arrived_1, arrived_2, ledgers.Finished(2)],
    )
    lost = f"the report of {ONE} at step 2, {OUT}: sent an episode's end, arrived a decision"
    assert exchange.differences() == ([] if is_flagged else [lost])


def test_the_last_step_is_compared_one_way_since_it_is_never_answered(exchange):
    exchange.change(exchange.find(Acted, STEPS, agent=1), continuous=(0.0, 0.0))
    exchange.change(exchange.find(Arrived, STEPS, id="10"), reward=9.0)
    assert [each.topic for each in exchange.compared().differences] == ["rewards"]
