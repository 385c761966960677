"""Decisions, configs, models, the package's API and the Editor: each break, and what only looks like one."""

import pytest

from tests.formats.models.test_models import barracuda
from tests.formats.scenes import unity
from tests.support import held_files
from tests.support.games import CONFIG, USINGS, build_settings, dog, game, holder, script

SOUND = (0, [])
UNASKED = {"Yard.unity": dog(requester=None)}
RAYS = unity.script(
    15, 10, "RayPerceptionSensorComponent3D", m_SensorName="Rays", m_RaysPerDirection=1, m_DetectableTags=[]
)


def test_nothing_asks_for_decisions(checked):
    others = {
        "Dog.cs": script(members="// RequestDecision();"),
        "Cat.cs": script(members="void Update() { RequestDecision(); }", name="Cat"),
    }
    assert checked(UNASKED | others).outcome == (1, ["break no-decisions"])
    assert checked({"Yard.unity": dog(requester=None) + unity.script(15, 10, "PlayerInput")}).outcome[0] == 1


def test_a_script_whose_source_is_absent_may_ask(checked):
    result = checked(UNASKED | {"Dog.cs": None})
    assert (result.outcome, "whether anything asks" in result.not_tested) == (SOUND, True)


def test_a_plain_agent_before_the_users_own_takes_its_decisions(checked):
    plain = unity.script(9, 10, "Agent", MaxStep=0)
    assert checked({"Yard.unity": plain + dog()}).outcome == (1, ["break no-decisions"])
    body = unity.instance(500, "Body.prefab") + unity.stripped(10, "GameObject", 500, 10, "Body.prefab")
    added = body + plain + dog().removeprefix(unity.game_object(10, "Rex"))
    result = checked({"Body.prefab": unity.game_object(10, "Rex"), "Yard.unity": added})
    assert result.outcome == (0, ["warning no-decisions"])
    assert checked({"Yard.unity": dog() + plain}).outcome == SOUND


@pytest.mark.parametrize(
    "assets",
    [
        {"Dog.cs": script(members="void Update() { this.RequestDecision(); }")},
        {"Dog.cs": script(members="void Start() { gameObject.AddComponent<DecisionRequester>(); }")},
        {"Coach.cs": "class Coach { void Update() { dog?.RequestDecision(); } }"},
        {"Yard.unity": dog(requester="Whistle"), "Whistle.cs": f"{USINGS}class Whistle : DecisionRequester {{}}"},
    ],
    ids=["itself", "added in code", "another class", "a subclass"],
)
def test_decisions_may_be_asked_for_in_code(checked, assets):
    assert checked(UNASKED | assets).outcome == SOUND


def test_a_keyboard_agent_is_a_warning_but_with_no_other_nothing_passes(checked):
    keyboard = {"Keys.prefab": dog(m_BehaviorType=1)}
    assert checked(keyboard | {"Yard.unity": dog() + unity.instance(50, "Keys.prefab")}).outcome == (
        0,
        ["warning not-training"],
    )
    result = checked(keyboard | {"Yard.unity": unity.instance(50, "Keys.prefab")})
    assert (result.outcome[0], result.message) == (125, "No agent would train: Dog is set to Heuristic Only.")
    assert checked({"Yard.unity": holder("Kennel")}).outcome == (125, [])


@pytest.mark.parametrize("parameters", ["parameters", "GetComponent<Policies.BehaviorParameters>()"])
def test_a_behavior_type_that_a_script_sets_may_train(checked, parameters):
    code = script(members=f"void Start() {{ {parameters}.BehaviorType = BehaviorType.Default; }}")
    assert checked({"Dog.cs": code, "Yard.unity": dog(m_BehaviorType=2)}).outcome == (0, ["warning not-training"])


def test_scenes_outside_the_build_are_read_only_if_named_or_needed(checked):
    old, in_build = {"Old.unity": dog(size=1), "Menu.unity": holder("Menu")}, build_settings("Yard.unity")
    result = checked(old, in_build)
    assert (result.outcome, "2 scenes outside the build" in result.not_tested) == (SOUND, True)
    assert checked(old, in_build, scene="Old").outcome[0] == 1
    assert checked(old, build_settings("Menu.unity")).outcome[0] == 1


def test_a_scene_that_cannot_be_read_is_no_pass(checked):
    result = checked({"Park.unity": b"\0binary"}, build_settings("Yard.unity", "Park.unity"))
    assert result.outcome == (125, ["warning unread"])


def test_levels_of_difficulty_under_one_name_are_a_warning(checked):
    assets = {"Hard.prefab": dog() + RAYS, "Yard.unity": dog() + unity.instance(50, "Hard.prefab")}
    assert checked(assets).outcome == (0, ["warning shapes-differ"])


@pytest.mark.parametrize(
    ("python", "config", "outcome"),
    [
        ("0.26.0", "behaviors: {dog: {max_steps: 9}}", (1, ["break behavior-not-in-config", "warning section-unused"])),
        (
            "0.25.1",
            "behaviors: {dog: {max_steps: 9}}",
            (0, ["warning section-unused", "warning behavior-not-in-config"]),
        ),
        ("0.16.1", "Cat: {max_steps: 9}", (1, ["break behavior-not-in-config", "warning section-unused"])),
        ("0.29.0", "default_settings: {max_steps: 9}", SOUND),
        ("0.29.0", f"{CONFIG}  Cat: {{max_steps: 9}}", (0, ["warning section-unused"])),
    ],
)
def test_the_config_must_name_what_trains(checked, python, config, outcome):
    assert checked(files={"config/dog.yaml": config}, python=python).outcome == outcome


def test_a_side_example_needs_no_section_but_a_partner_in_the_scene_does(checked):
    assert checked({"Side.unity": dog("Cat")}).outcome == (0, ["warning behavior-not-in-config"])
    together = {"Side.unity": dog() + unity.instance(50, "Cat.prefab"), "Cat.prefab": dog("Cat")}
    assert checked(together).outcome == (1, ["break behavior-not-in-config"])


def test_a_runs_record_is_not_the_config(checked):
    record = {"config/dog.yaml": None, "results/old/configuration.yaml": "behaviors: {Wolf: {max_steps: 9}}"}
    assert checked(files=record).outcome == SOUND


def test_a_name_that_a_script_sets_is_not_held_against_the_config(checked):
    code = script(members="void Awake() { parameters.BehaviorName = Names.Dog; }")
    assert checked({"Dog.cs": code, "Yard.unity": dog("My Behavior")}).outcome[0] == 0


def with_model(model, name="Dog.onnx", more="", **parameters):
    given = dog(m_Model=unity.ref(1, name), **parameters) + more
    return {name: model, "Given.prefab": given, "Yard.unity": dog("Cat") + unity.instance(50, "Given.prefab")}


def test_a_model_that_the_library_is_known_to_misread_is_a_break(checked):
    assets = with_model(held_files.onnx(inputs={"obs_0": (3,), "obs_1": (5, 4)}))
    assert "break inference-differs" in checked(assets, python="1.1.0", package="3.0.0").outcome[1]
    assert "break inference-differs" not in checked(assets).outcome[1]


@pytest.mark.parametrize(
    ("assets", "outcome"),
    [
        (with_model(held_files.onnx(inputs={"obs_0": (3,)}), m_InferenceDevice=3), SOUND),
        (with_model(held_files.onnx()), (1, ["break model-misfit"])),
        (with_model(held_files.onnx(), active=0), (0, ["warning model-misfit"])),
        (with_model(held_files.onnx(inputs={"obs_0": (6,), "obs_1": (3,)}), more=RAYS, active=0), SOUND),
        (with_model(held_files.onnx(2, inputs={"vector_observation": (6 + 3,)}), more=RAYS), SOUND),
        (
            with_model(held_files.onnx(2, memory=8, inputs={"vector_observation": (3,)})),
            (1, ["break model-unloadable"]),
        ),
        (
            with_model(held_files.onnx(), more=unity.script(15, 10, "Nose"))
            | {"Nose.cs": "class Nose : SensorComponent {}"},
            SOUND,
        ),
        (with_model("version https://git-lfs.github.com/spec/v1"), (125, ["warning unread"])),
        (
            {"Yard.unity": dog(), "Show.unity": dog(m_BehaviorType=2)},
            (1, ["break model-missing", "warning not-training"]),
        ),
    ],
    ids=["fits", "misfit", "inactive", "inactive and fits", "merged", "memory", "custom sensor", "LFS", "no model"],
)
def test_models(checked, assets, outcome):
    assert checked(assets, {"config/dog.yaml": None}).outcome == outcome


def test_an_old_model_merges_its_branches(checked):
    brain = {
        "VectorObservationSize": 8,
        "m_ActionSpec": {"m_NumContinuousActions": 0, "BranchSizes": "0300000002000000"},
    }
    scene = unity.agent(brain=brain, m_Model=unity.ref(1, "Dog.nn")) + unity.script(14, 10, "DecisionRequester")
    for total, outcome in ((5, SOUND), (6, (1, ["break model-misfit"]))):
        model = barracuda(is_continuous_control=0, action_output_shape=total)
        assert checked({"Yard.unity": scene, "Dog.nn": model}).outcome == outcome


@pytest.mark.parametrize(
    ("code", "kind", "fix"),
    [
        (
            script(members="public override void Heuristic(float[] actionsOut) {}"),
            "override-missing",
            "in ActionBuffers",
        ),
        (script(members="public override void AgentReset() {}"), "override-missing", "Agent.OnEpisodeBegin"),
        (script(acts="Done();"), "member-missing", "Agent.EndEpisode"),
        (script(acts="actions.Flatten();"), "member-missing", "Remove it"),
        (f"using MLAgents;\n{script()}", "namespace-missing", "Unity.MLAgents"),
    ],
)
def test_a_script_that_needs_another_package(checked, code, kind, fix):
    result = checked({"Dog.cs": code})
    assert result.outcome == (1, [f"break {kind}"])
    assert fix in result.findings[0]["fix"]
    assert result.findings[0]["where"].startswith("Assets/Dog.cs:")


@pytest.mark.parametrize(
    "code",
    [
        script(acts="Done(); GetComponent<Rigidbody>().AddForce(0, 1, 0); Invoke();", members="void Done() {}"),
        script(members="\n#if OLD\npublic override void AgentReset() { Done(); }\n#endif\n"),
        script(members='public override string ToString() => ""; void M(VectorSensor s) { s.AddTwice(); }'),
        f"using Unity.MLAgents.Extensions.Sensors; using Unity.Barracuda;\n{script()}",
    ],
)
def test_what_the_package_need_not_have(checked, code):
    assert checked({"Dog.cs": code}).outcome == SOUND


def test_an_editor_that_is_too_old(checked):
    result = checked(editor="2018.4.1f1")
    assert (result.outcome[0], result.findings[0]["surface"]) == (1, "requirements")


@pytest.mark.parametrize("package", ["2.1.0-exp.1", "file:C:/Users/someone/com.unity.ml-agents"])
def test_without_the_package_a_mistake_is_still_found_and_nothing_passes(checked, package):
    options = {"package": package, "with_source": False, "python": None}
    assert checked(**options).outcome == (125, ["warning unread"])
    assert checked({"Yard.unity": dog(size=1)}, **options).outcome == (
        1,
        ["break too-many-observations", "warning unread"],
    )


def test_an_sdk_with_brains_is_not_judged(checked):
    sdk = {f"ML-Agents/Scripts/{name}.cs": f"class {name} {{}}" for name in ("Academy", "Brain")}
    result = checked(sdk | {"Yard.unity": holder("Dog"), "Dog.cs": ""}, package=None, with_source=False)
    assert (result.outcome[0], "Brains" in result.message) == (125, True)


def test_the_command_installs_nothing_and_reports_findings(judged, tmp_path, own_cache):
    root = game(tmp_path / "game", {"Yard.unity": dog(size=1)})
    run = judged("--check=project", cwd=root, env=own_cache | {"CI": "1"})
    assert (run.returncode, run.result["reason"], run.result["player"]) == (1, "project-broken", "none")
    assert [each["surface"] for each in run.report["findings"]] == ["scene"]
    assert "in: Assets/Yard.unity, object Rex" in run.stdout
    assert run.stdout.splitlines()[-1].startswith("DOES NOT WORK")
    assert not [file for file in tmp_path.glob("cache*/**/*") if file.is_file()]
    assert judged("--check=project", "--python=0.29.0", "--csharp=2.0.1").returncode == 2
