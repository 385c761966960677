"""Which agents the harness makes up for a trainer config."""

from dataclasses import replace

import pytest

from compat_harness.behaviors import BALL
from compat_harness.compatibility import catalog
from compat_harness.errors import UsageError
from compat_harness.packages.package import catalogued
from compat_harness.players import own_behaviors
from compat_harness.settings import Settings
from tests.support.trainer_configs import FLAT, NESTED, read, write_demo


def made_up(folder, text, **settings):
    read(folder, text)
    return own_behaviors.asked_for(
        catalogued(catalog.packages()[-1]), Settings(trainer_config=folder / "mine.yaml", **settings)
    )


@pytest.mark.parametrize(
    ("text", "names_and_teams"),
    [
        (NESTED, []),
        ("default_settings: {trainer_type: sac}", []),
        (FLAT + "".join(f"Game{number}: {{}}\n" for number in range(9)), []),
        ("behaviors: {Scout: {}, 3DBall: {}}", [("Scout", 0), ("3DBall", 0)]),
        ("behaviors: {Duel: {self_play: {}}}", [("Duel", 0), ("Duel", 1)]),
        ("behaviors: {Cat: {self_play: {}}, Mouse: {self_play: {}}}", [("Cat", 0), ("Mouse", 1)]),
    ],
)
def test_names_come_from_the_file_unless_it_is_for_3dball(tmp_path, text, names_and_teams):
    assert [(behavior.name, behavior.team) for behavior in made_up(tmp_path, text)] == names_and_teams


def test_what_the_user_chose_outranks_the_file(tmp_path):
    own = (replace(BALL, name="Mine"),)
    assert made_up(tmp_path, "behaviors: {Scout: {}}", behaviors=own) == own
    assert made_up(tmp_path, "behaviors: {Scout: {}}", scene="Walker") == ()


def test_shapes_come_from_the_sections_demo_but_never_for_3dball(tmp_path):
    section = {"behavioral_cloning": {"demo_path": str(write_demo(tmp_path / "a.demo", [(5,)], discrete=(3,)))}}
    ball, scout = made_up(tmp_path, {"behaviors": {"3DBall": section, "Scout": section}})
    assert (ball, scout.observations, scout.discrete) == (BALL, ((5,),), (3,))


@pytest.mark.parametrize("name", ["../up", "/top", "team:/top"])
def test_a_name_that_is_a_path_out_of_the_run_is_refused(tmp_path, name):
    with pytest.raises(UsageError, match="outside --output"):
        made_up(tmp_path, {"behaviors": {name: {}}})
