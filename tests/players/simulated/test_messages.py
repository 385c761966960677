"""What the simulated player sends. The expected forms were recorded from the real C# of these eras."""

import random
from dataclasses import replace

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.formats.wire.schema import STANDARD
from compat_harness.players.simulated.agents import populate
from compat_harness.players.simulated.endings import Unsupported
from compat_harness.players.simulated.spec import Spec

JOINED, MAPPED, VARIABLE = "concatenatedPngObservations", "compressedChannelMapping", "variableLengthObservation"
EVERY_CAPABILITY = frozenset(STANDARD.fields["Capabilities"])
# The fields that each release lacks.
RELEASE_19 = set()
RELEASE_13 = {VARIABLE, "name", "group_id", "group_reward"}
RELEASE_7 = RELEASE_13 | {MAPPED, "compressed_channel_mapping", "dimension_properties"}


def agents_of(*behaviors, lacks=RELEASE_19, trainer=EVERY_CAPABILITY, channels_first=False):
    fields = {
        message: {name: field for name, field in fields.items() if name not in lacks}
        for message, fields in STANDARD.fields.items()
    }
    spec = Spec(
        protocol="1.5.0",
        package_version="2.0.0",
        port_flag="--mlagents-port",
        schema=replace(STANDARD, fields=fields),
        capabilities=(),
        episode_end="unanswered",
        side_channel_ids="guid",
        side_channels=(),
        team_in_name=True,
        channels_first=channels_first,
        refuses_trainers_above=None,
        behaviors=behaviors,
    )
    return populate(spec, frozenset(trainer), random.Random(0))


def observed(*shapes, **revision):
    (agent,) = agents_of(Behavior("Eye", shapes, continuous=1), **revision)
    return agent.decision_request()["observations"]


def pngs_in(observation):
    return observation.get("compressed_data", b"").count(b"\x89PNG")


def test_observations_are_named_and_say_what_their_axes_mean():
    observations = observed((6, 8, 3), (3, 2), (4,))
    assert [each["name"] for each in observations] == ["Observation 000", "Observation 001", "VectorSensor_size4"]
    assert [each["dimension_properties"] for each in observations] == [(2, 2, 1), (4, 1), (1,)]


def test_what_a_revision_does_not_declare_is_not_sent():
    image, rows, vector = observed((6, 8, 5), (3, 2), (4,), lacks=RELEASE_7)
    assert image.keys() == {"shape", "compression_type", "compressed_data"}
    assert rows.keys() == vector.keys() == {"shape", "float_data"}


def test_at_first_only_rows_described_their_axes():
    observations = observed((6, 8, 3), (3, 2), (4,), lacks=RELEASE_13)
    assert [each.get("dimension_properties") for each in observations] == [None, (4, 1), None]


def test_package_3_puts_the_channels_first():
    (image,) = observed((6, 8, 5), channels_first=True)
    assert (image["shape"], image["dimension_properties"], pngs_in(image)) == ((5, 6, 8), (1, 2, 2), 2)


@pytest.mark.parametrize(
    ("channels", "lacks", "trainer", "pngs", "mapping"),
    [
        (1, RELEASE_19, set(), 1, None),
        (3, RELEASE_19, set(), 1, None),
        (2, RELEASE_19, {JOINED, MAPPED}, 0, None),
        (5, RELEASE_19, {JOINED, MAPPED}, 2, [0, 1, 2, 3, 4, -1]),
        (5, RELEASE_19, {JOINED}, 0, None),
        (6, RELEASE_19, {JOINED}, 2, [0, 1, 2, 3, 4, 5]),
        (6, RELEASE_19, set(), 0, None),
        (5, RELEASE_7, {JOINED}, 2, None),
    ],
)
def test_an_image_goes_as_pngs_when_the_trainer_can_take_them_apart(channels, lacks, trainer, pngs, mapping):
    (image,) = observed((6, 8, channels), lacks=lacks, trainer=trainer)
    assert (pngs_in(image), image.get("compressed_channel_mapping")) == (pngs, mapping)
    assert len(image.get("float_data", {"data": []})["data"]) == (0 if pngs else 6 * 8 * channels)


def test_rows_of_variable_length_are_not_sent_to_a_trainer_that_lacks_them():
    with pytest.raises(Unsupported, match="Variable length"):
        observed((3, 2), trainer=EVERY_CAPABILITY - {VARIABLE})


def test_masks_cover_every_branch_and_leave_a_choice():
    discrete, continuous = agents_of(Behavior("A", ((1,),), discrete=(2, 3)), Behavior("B", ((1,),), continuous=1))
    masks = [tuple(discrete.decision_request().get("action_mask", ())) for _ in range(20)]
    first = masks.index((False,) * 4 + (True,))
    assert masks[:first] == [()] * first
    assert set(masks[first:]) == {(False,) * 5, masks[first]}
    ending = next(report for _ in range(100) if (report := discrete.step()))
    assert (ending["done"], tuple(ending["action_mask"])) == (True, masks[-1])
    assert "action_mask" not in continuous.decision_request()


def test_only_agents_that_were_put_in_groups_report_one():
    grouped = Behavior("A", ((1,),), continuous=1, agents=3, group_size=2)
    agents = agents_of(grouped, Behavior("B", ((1,),), continuous=1), replace(grouped, team=1))
    for agent in agents:
        agent.step()
    reports = [agent.decision_request() for agent in agents]
    assert [report.get("group_id") for report in reports] == [1, 1, 2, None, 3, 3, 4]
    assert [bool(report.get("group_reward")) for report in reports] == [True] * 3 + [False] + [True] * 3
