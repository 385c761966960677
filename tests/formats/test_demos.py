"""Reading what a demo's agent observed and did."""

from hypothesis import given
from hypothesis import strategies as st

from compat_harness.formats import demos
from tests.support.trainer_configs import write_demo


def test_a_demo_or_a_folder_of_them_gives_its_shapes(tmp_path):
    write_demo(tmp_path / "a.demo", [(105,), (3,)], discrete=(5, 2))
    for path in (tmp_path / "a.demo", tmp_path):
        assert demos.recorded_behavior(path).describe() == "observations 105, 3; actions discrete [5, 2]"
    assert demos.recorded_behavior(tmp_path / "absent.demo") is None


@given(st.integers(0, 120), st.binary(max_size=20))
def test_a_damaged_demo_gives_nothing_or_a_behaviour_that_can_be_played(tmp_path_factory, keep, rubbish):
    path = write_demo(tmp_path_factory.getbasetemp() / "any.demo", [(8,)], continuous=2)
    path.write_bytes(path.read_bytes()[:keep] + rubbish)
    found = demos.recorded_behavior(path)
    assert found is None or (found.observations and (found.continuous or found.discrete))
