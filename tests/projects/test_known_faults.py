"""`identify` and `upgrade` name the faults that a run leaves out, where the project uses their features."""

import pytest

from compat_harness.jobs.identify import identify
from compat_harness.jobs.upgrade import upgrade
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.checks.project.test_known_faults import with_a_grid, with_a_recorder
from tests.support import games

STACKED = with_a_grid(2)["Yard.unity"]
HISTOGRAM = "void Tell() { stats.Add(name, 1, StatAggregationMethod.Histogram); }"


def at_speed(scale):
    return {"config/dog.yaml": f"{games.CONFIG}engine_settings: {{time_scale: {scale}}}"}


@pytest.fixture(autouse=True)
def without_sources(monkeypatch):
    monkeypatch.setattr("compat_harness.jobs.upgrade._with_source", lambda package, *rest: (package, None))
    monkeypatch.setattr("compat_harness.jobs.upgrade._in_scripts_and_scenes", lambda *move: [])


def faults_in_a_move(root, to):
    return [each for each in upgrade(root, to, None, None, Progress()).findings if "known fault" in each.message]


@pytest.mark.parametrize(
    ("package", "assets", "files", "names"),
    [
        ("2.0.1", {}, {}, []),
        ("2.0.1", {"Yard.unity": STACKED}, {}, ["last-observation-stale"]),
        ("2.0.1", {"Yard.unity": STACKED.replace("MaxStep: 70", "MaxStep: 0")}, {}, []),
        ("2.1.0-exp.1", {"Yard.unity": STACKED}, {}, []),
        ("2.0.1", {"Dog.cs": games.script(members=HISTOGRAM)}, {}, ["histograms-dropped"]),
        ("2.0.1", {"Cat.cs": games.script(members=HISTOGRAM, name="Cat")}, {}, []),
        ("1.7.2-preview", {}, at_speed(200), ["time-scale-clamped"]),
        ("1.7.2-preview", {}, at_speed(100), []),
        ("1.7.2-preview", with_a_recorder(), {}, ["demo-end-blank", "idle-recorder-throws"]),
    ],
)
def test_both_name_the_same_faults(tmp_path, package, assets, files, names):
    root = games.game(tmp_path / "game", assets, files, package=package, with_source=False)
    found = faults_in_a_move(root, package)
    assert [(each.level, each.kind) for each in found] == [("warning", name) for name in names]
    notes = [note for note in identify(root, Settings(), Progress(), launch=False).notes if "known fault" in note]
    assert [each.where in note and each.fix in note for each, note in zip(found, notes, strict=True)] == [True] * len(
        names
    )


def test_a_move_that_makes_a_component_throw_is_a_break(tmp_path):
    root = games.game(tmp_path / "game", with_a_grid(2), with_source=False)
    assert ("break", "stacked-grid-throws") in [
        (each.level, each.kind) for each in faults_in_a_move(root, "2.0.0-exp.1")
    ]
