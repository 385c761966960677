import json
from dataclasses import replace

import pytest

from compat_harness.checks.echo import ledgers, verdict
from compat_harness.checks.echo.ledgers import Arrived, Half
from compat_harness.compatibility import catalog
from compat_harness.results import Reason, Verdict, failed, passed
from tests.support import echo_ledgers

CLEAN = passed("One clean session.")
CRASHED = failed(Reason.TRAINER_CRASHED, "The trainer exited with status 1.")


@pytest.fixture
def exchange():
    return echo_ledgers.sound()


def lose_a_reward(exchange):
    exchange.change(exchange.find(Arrived, 5, id="10"), reward=0.0)


def scramble_an_image(exchange):
    ledger, position = echo_ledgers.sound(channels_first=True).find(Arrived, 1, id="20")
    exchange.change_observation(exchange.find(Arrived, 1, id="20"), 0, values=ledger[position].observations[0].values)


def send_a_png(exchange, step):
    ledger, position = place = exchange.find(ledgers.Observed, step, agent=2)
    rows, image, vector = ledger[position].sensors
    exchange.change(place, sensors=(rows, replace(image, compressed=True), vector))


def crash(exchange, step):
    """The trainer raises while it reads the reports of this step."""
    exchange.trainer[:] = [entry for entry in exchange.trainer if entry.step < step]
    exchange.trainer.append(ledgers.Raised(step - 1, "ValueError: No."))


def test_a_pass_says_how_much_was_compared(exchange):
    judgement = verdict.of(exchange.compared(), CLEAN)
    assert judgement.verdict is Verdict.PASS
    assert "19 reports and 16 actions of 3 agents" in judgement.message


def test_a_failure_gives_the_first_difference_and_counts_the_rest(exchange):
    lose_a_reward(exchange)
    exchange.change(exchange.find(ledgers.Acted, 2, agent=2), discrete=(0, 0))
    judgement = verdict.of(exchange.compared(), CLEAN)
    assert judgement.reason is Reason.VALUES_DIFFER
    assert judgement.message == (
        "The first difference is in the discrete actions of agent 2 (Choose) at step 2, from Python to C#: "
        "sent [1, 1], arrived [0, 0]. In all: 1 in discrete actions, 1 in rewards."
    )


def test_the_evidence_is_json(exchange):
    lose_a_reward(exchange)
    evidence = json.loads(json.dumps(verdict.evidence(exchange.compared())))
    assert evidence["counts"] == {"rewards": 1}
    wanted = {"direction": "from C# to Python", "agent": "agent 1 (Steer)", "step": 5, "sent": "-2", "arrived": "0"}
    assert wanted.items() <= evidence["differences"][0].items()


def test_a_failed_session_keeps_its_reason(exchange):
    lose_a_reward(exchange)
    assert verdict.of(exchange.compared(), CRASHED) == CRASHED
    assert verdict.uncompared("Nothing came.", CRASHED) == CRASHED


def test_a_clean_session_is_no_pass_unless_all_was_compared(exchange):
    exchange.drop(exchange.find(ledgers.Finished, echo_ledgers.STEPS))
    assert verdict.of(exchange.compared(), CLEAN).verdict is Verdict.ERROR
    assert verdict.uncompared("Nothing came.", CLEAN).verdict is Verdict.ERROR


def test_halves_that_order_channels_differently_misread_even_where_every_number_arrives(exchange):
    exchange.trainer[0] = Half(0, channels_first=True)
    judgement = verdict.of(exchange.compared(), CLEAN)
    assert (judgement.reason, judgement.cause) == (Reason.OBSERVATIONS_MISREAD, "channel-order")
    assert "channels last, and the trainer takes them to be first" in judgement.message
    assert "a trainer before 1.0.0" in judgement.fix


def test_the_order_of_channels_explains_a_crash_at_a_png(exchange):
    exchange.trainer[0] = Half(0, channels_first=True)
    send_a_png(exchange, 3)
    crash(exchange, 3)
    judgement = verdict.of(exchange.compared(), CRASHED)
    assert (judgement.reason, judgement.cause) == (Reason.OBSERVATIONS_MISREAD, "channel-order")
    assert "A PNG stopped it: ValueError: No." in judgement.message


@pytest.mark.parametrize("step", [3, 4, 6])
def test_the_order_of_channels_explains_no_other_crash(exchange, step):
    exchange.trainer[0] = Half(0, channels_first=True)
    send_a_png(exchange, 5)
    crash(exchange, step)
    assert verdict.of(exchange.compared(), CRASHED) == CRASHED


def test_an_image_laid_out_against_its_shape_is_misread(exchange):
    scramble_an_image(exchange)
    judgement = verdict.of(exchange.compared(), CLEAN)
    assert judgement.reason is Reason.OBSERVATIONS_MISREAD
    assert "PNG" in judgement.fix


@pytest.mark.parametrize(
    ("version", "spoilers", "is_known"),
    [
        ("3.0.0", [scramble_an_image], True),
        ("4.0.1", [scramble_an_image], False),
        ("3.0.0", [], False),
        ("3.0.0", [scramble_an_image, lose_a_reward], False),
    ],
)
def test_a_fault_is_called_known_only_where_it_was_seen_and_the_release_has_it(exchange, version, spoilers, is_known):
    for spoil in spoilers:
        spoil(exchange)
    comparison = exchange.compared()
    release = next(row for row in catalog.packages() if row.version == version)
    assert bool(verdict.known_faults(verdict.of(comparison, CLEAN), comparison, release)) is is_known


def test_misread_images_hide_no_other_difference(exchange):
    exchange.trainer[0] = Half(0, channels_first=True)
    scramble_an_image(exchange)
    lose_a_reward(exchange)
    assert verdict.of(exchange.compared(), CLEAN).reason is Reason.VALUES_DIFFER


def test_only_side_channels_that_both_halves_have_count_as_compared(exchange):
    exchange.player[0] = Half(0, lacks=("stats",))
    exchange.trainer[0] = Half(0, side_channels={"stats": "StatsSideChannel", "raw bytes": "RawBytesChannel"})
    assert verdict.side_channels(exchange.compared()) == ["RawBytesChannel"]


def test_what_a_half_lacks_is_listed_and_fails_nothing(exchange):
    exchange.player[0] = Half(0, lacks=("samplers", "actuators"))
    exchange.trainer[0] = Half(0, lacks=("samplers", "raw images"))
    comparison = exchange.compared()
    assert verdict.of(comparison, CLEAN).verdict is Verdict.PASS
    assert verdict.evidence(comparison)["not_tested"] == ["actuators", "raw images", "samplers"]
    assert verdict.not_tested(comparison) == [
        "Not tested, because both halves lack them: samplers.",
        "Not tested, because the package lacks them: actuators.",
        "Not tested, because the trainer lacks them: raw images.",
    ]
