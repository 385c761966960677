"""A run in a project trains the project's behaviours, with its config."""

import os

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.players import own_behaviors
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.support import working_package
from tests.support.games import CONFIG, dog, game, holder, script
from tests.support.repository import write
from tests.support.runs import LATE, everything_in, in_background, outcome

CAT = "behaviors: {Cat: {max_steps: 9}}"


def planned(path, **settings):
    resolver = Resolver(Settings(player="simulated", **settings), None, Progress())
    pair = resolver.complete(None, str(path))
    resolver.validate([pair])
    return resolver, pair


def chosen(path, **settings):
    """The config's name, and the behaviours' names."""
    resolver, pair = planned(path, **settings)
    behaviors = own_behaviors.asked_for(resolver.package(pair.csharp), resolver.settings)
    config = resolver.settings.trainer_config
    return config and config.name, [behavior.name for behavior in behaviors]


def test_the_project_check_comes_first_and_only_in_a_project(tmp_path):
    resolver, pair = planned(game(tmp_path))
    assert [check.name for check in resolver.checks_of(pair)] == ["project", "train", "load", "config"]
    assert "project" not in [check.name for check in planned("2.0.1", check=("all",))[0].checks]


def test_the_config_is_the_one_that_names_the_scenes_agents(tmp_path):
    root = game(tmp_path, {"Side.unity": dog("Cat")}, {"config/3DBall.yaml": "behaviors: {3DBall: {max_steps: 9}}"})
    assert chosen(root) == chosen(root, check=("train",)) == ("dog.yaml", ["Dog"])
    (root / "config/3DBall.yaml").unlink()
    assert chosen(root, scene="Side") == chosen(root / "Assets/Side.unity") == (None, ["Cat"])
    write(root, {"Assets/cat.yaml": CAT})
    assert chosen(root, scene="side") == ("cat.yaml", ["Cat"])
    with pytest.raises(UsageError, match="has no scene Sid"):
        planned(root, scene="Sid")


def test_a_config_at_the_top_of_the_repository_is_found_and_one_outside_it_is_not(tmp_path):
    root = game(tmp_path / "unity/game", files={"config/dog.yaml": None})
    write(tmp_path, {"config/top.yaml": CONFIG})
    assert chosen(root)[0] is None
    assert chosen(tmp_path)[0] == "top.yaml"
    (tmp_path / ".git").mkdir()
    assert chosen(root)[0] == "top.yaml"


def test_it_asks_when_several_configs_fit(tmp_path):
    resolver, pair = planned(game(tmp_path, files={"config/rival.yaml": CONFIG}), check=("train",))
    result = Runner(resolver).run(pair, resolver.checks[0])
    assert (result.verdict, result.fix) == ("error", "Choose one with --trainer-config.")
    assert "dog.yaml and " in result.message


def test_the_trainer_is_the_one_that_takes_the_config(tmp_path):
    config = "behaviors: {Dog: {max_steps: 9, network_settings: {deterministic: true}}}"
    assert planned(game(tmp_path / "a"))[1].python.text == "0.26.0"
    assert planned(game(tmp_path / "b", files={"config/dog.yaml": config}))[1].python.text != "0.26.0"


@pytest.mark.parametrize(
    ("assets", "words"),
    [
        (
            {"Yard.unity": dog() + unity.script(15, 10, "Nose"), "Nose.cs": "class Nose : SensorComponent {}"},
            "sensor Nose",
        ),
        ({"Dog.cs": script(members="void Awake() { p.BrainParameters.VectorObservationSize = 9; }")}, "what Dog sets"),
        (
            {"Dog.cs": script(members="void Awake() { gameObject.AddComponent<CameraSensorComponent>(); }")},
            "that Dog adds",
        ),
    ],
)
def test_a_shape_that_cannot_be_read_is_never_guessed(tmp_path, assets, words):
    with pytest.raises(SetupError, match=words) as raised:
        chosen(game(tmp_path, assets))
    assert 'behaviors: [{name: "Dog", observations: [3], continuous: 2, discrete: []}]' in raised.value.fix


def test_a_label_from_another_package_is_no_sensor(tmp_path):
    assert chosen(game(tmp_path, {"Yard.unity": dog() + unity.script(15, 10, "TextMeshPro", m_text="Rex")}))[1] == [
        "Dog"
    ]


def test_scenes_that_disagree_must_be_chosen_between(tmp_path):
    root = game(tmp_path, {"Old.unity": dog(size=9)})
    with pytest.raises(SetupError, match="observations 9") as raised:
        chosen(root)
    assert "--scene" in raised.value.fix
    assert chosen(root, scene="Yard")[1] == ["Dog"]


def two_teams(root, **options):
    rays = unity.script(15, 10, "RayPerceptionSensorComponent3D", m_SensorName="Rays", m_RaysPerDirection=1)
    yard = unity.instance(50, "Dog.prefab", (12, "TeamId", 1)) + holder("Kennel", dog=unity.ref(10, "Dog.prefab"))
    assets = {"Dog.prefab": dog() + rays, "Yard.unity": yard, "Kennel.cs": "class Kennel {}"}
    return game(root, assets, {"config/dog.yaml": "behaviors: {Dog: {max_steps: 900, self_play: {}}}"}, **options)


def assert_the_dogs_trained(run):
    assert outcome(run) == (0, "pass", None)
    [train] = [result for result in run.results if result["check"] == "train"]
    assert {(each["name"], str(each["observations"])) for each in train["evidence"]["behaviors"]} == {
        ("Dog", "[[6], [3]]")
    }
    assert train["evidence"]["config"].endswith("dog.yaml")
    assert "what your scripts do as the game runs" in run.answer["summary"]


@pytest.mark.trainer
def test_a_run_trains_the_projects_own_agents(judged, tmp_path):
    root = two_teams(tmp_path / "game", with_source=False)
    before = everything_in(root)
    run = judged(f"--python={LATE}", "--player=simulated", "--scene=Yard", "--check=train", cwd=root)
    assert_the_dogs_trained(run)
    assert everything_in(root) == before


@pytest.mark.trainer
@pytest.mark.dotnet
def test_auto_runs_them_on_the_packages_csharp_even_where_an_editor_is_installed(judged, tmp_path):
    root = two_teams(tmp_path / "game", package=None, with_source=False)
    write(root / "Packages/ml-agents", working_package.package_files())
    write(tmp_path, {"bin/unity-editor": ""})
    (tmp_path / "bin/unity-editor").chmod(0o755)
    path = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    run = judged(f"--python={LATE}", "--check=train", cwd=root, env={"PATH": path})
    assert_the_dogs_trained(run)
    assert run.result["player"] == "dotnet"


def test_watch_checks_again_when_a_scene_is_saved(tmp_path):
    root = game(tmp_path / "unity/game")
    with in_background("--check=project", "--watch", cwd=tmp_path) as run:
        lines = (line for line in run.stdout if line.startswith(("WORKS", "DOES NOT", "COULD NOT", "Error")))
        assert next(lines).startswith("WORKS")
        write(root, {"Assets/Yard.unity": unity.HEADER + dog(size=1)})
        assert any(line.startswith("DOES NOT WORK") for line in lines)
