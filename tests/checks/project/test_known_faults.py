"""Components whose saved settings make some packages throw."""

import pytest

from tests.formats.scenes import unity
from tests.support.games import dog, script

SOUND = (0, [])


def with_a_grid(stacks):
    settings = {"m_SensorName": "Grid", "m_GridSize": {"x": 20, "z": 20}, "m_DetectableTags": ["food"]}
    return {"Yard.unity": dog() + unity.script(15, 10, "GridSensorComponent", m_ObservationStacks=stacks, **settings)}


def with_a_recorder(record=0, limit=100, enabled=1):
    recorder = unity.script(15, 10, "DemonstrationRecorder", Record=record, NumStepsToRecord=limit)
    return {"Yard.unity": dog() + recorder.replace("m_Enabled: 1", f"m_Enabled: {enabled}")}


@pytest.mark.parametrize(
    ("assets", "package", "outcome"),
    [
        (with_a_grid(2), "2.0.0-exp.1", (1, ["break stacked-grid-throws"])),
        (with_a_grid(1), "2.0.0-exp.1", SOUND),
        (with_a_grid(2), "2.0.1", SOUND),
        (with_a_recorder(), "1.9.1-preview", (1, ["break idle-recorder-throws"])),
        (with_a_recorder(record=1), "1.9.1-preview", SOUND),
        (with_a_recorder(limit=0), "1.9.1-preview", SOUND),
        (with_a_recorder(enabled=0), "1.9.1-preview", SOUND),
        (with_a_recorder(), "2.0.1", SOUND),
    ],
)
def test_only_the_settings_and_packages_that_throw_are_a_break(checked, assets, package, outcome):
    assert checked(assets, package=package).outcome == outcome


def test_a_setting_that_a_script_changes_is_a_warning(checked):
    code = script(members="void Awake() { GetComponent<DemonstrationRecorder>().Record = true; }")
    result = checked(with_a_recorder() | {"Dog.cs": code}, package="1.9.1-preview")
    assert result.outcome == (0, ["warning idle-recorder-throws"])
