"""Known breaks that no check could show, and features that the user's agents do without."""

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.pairs.pair import Pair
from compat_harness.results import Reason, Verdict
from compat_harness.settings.config_file import KnownBreak
from tests.formats.scenes import unity
from tests.support import holdings, scripted
from tests.support.repository import write

VECTORS = (Behavior("Dog", ((3,),), 1),)
CAMERA = (Behavior("Dog", ((20, 20, 3),), 1),)
ENCODER = "behaviors: {Dog: {max_steps: 9, network_settings: {vis_encode_type: %s}}}"
CROSSED = {"verdict": Verdict.FAIL, "reason": Reason.OBSERVATIONS_MISREAD, "cause": "channel-order"}
SCRAMBLED = CROSSED | {"cause": "raw-images-scrambled"}


def run(python, csharp, echo=None, **settings):
    """With `echo`, the player runs that check, and this is what it finds."""
    pipeline = scripted.pipeline(lambda *asked: echo if asked[2] == "echo" else None, **{"check": ()} | settings)
    if echo:
        pipeline.resolver.provider.can_hold = lambda scene: True
    return pipeline.test([Pair.named(python, csharp)])


def troubles(report):
    return [(each.check, each.outcome, each.from_catalogue) for each in report.results if each.is_trouble]


@pytest.mark.parametrize(
    ("python", "csharp", "found"),
    [
        ("0.29.0", "release_19", []),
        ("0.29.0", "3.0.0", [("echo", "fail: observations-misread", True), ("infer", "fail: inference-differs", True)]),
        ("1.1.0", "3.0.0", [("echo", "fail: observations-misread", True)]),
        ("0.25.1", "2.0.1", [("load", "fail: model-unloadable", True)]),
    ],
)
def test_a_known_break_is_the_result_of_the_check_that_would_have_shown_it(python, csharp, found):
    assert troubles(run(python, csharp)) == found


@pytest.mark.parametrize("echo", [None, CROSSED], ids=["from the catalogue", "from a run"])
@pytest.mark.parametrize(("behaviors", "exit_code"), [((), 1), (CAMERA, 1), (VECTORS, 0)])
def test_only_the_features_of_the_users_agents_count(echo, behaviors, exit_code):
    assert run("0.29.0", "3.0.0", echo, behaviors=behaviors).exit_code == exit_code


@pytest.mark.parametrize("echo", [None, SCRAMBLED], ids=["from the catalogue", "from a run"])
@pytest.mark.parametrize(
    ("files", "exit_code"),
    [
        (holdings.scene_with_camera(compression=0), 1),
        (holdings.scene_with_camera(compression=1), 0),
        ({"Assets/Eye.cs": "class Eye : ISensor {}"}, 125),
    ],
    ids=["raw", "PNG", "unread"],
)
def test_a_projects_own_sensors_decide(tmp_path, echo, files, exit_code):
    assert run("1.1.0", str(holdings.project(tmp_path, "3.0.0", files)), echo).exit_code == exit_code


RAYS = unity.script(
    15, 10, "RayPerceptionSensorComponent3D", m_SensorName="Rays", m_RaysPerDirection=1, m_DetectableTags=[]
)
CHOICES = {"m_ActionSpec": {"m_NumContinuousActions": 0, "BranchSizes": "04000000"}}
FORCES = {"m_ActionSpec": {"m_NumContinuousActions": 2, "BranchSizes": ""}}


@pytest.mark.parametrize(
    ("package", "scene", "script", "exit_code"),
    [
        ("1.5.0-preview", unity.agent(brain=FORCES), "", 0),
        ("1.5.0-preview", unity.agent(brain=FORCES) + RAYS, "", 1),
        ("1.5.0-preview", "", "class Eye : ISensor {}", 125),
        ("1.0.8", "", "class Eye : ISensor {}", 125),
        ("3.0.0", unity.agent(brain=FORCES), "", 0),
        ("3.0.0", unity.agent(brain=CHOICES), "", 1),
        ("1.1.0-preview", unity.agent(brain=FORCES), "", 1),
        ("1.1.0-preview", unity.agent(brain=CHOICES), "", 0),
    ],
    ids=["one vector", "rays", "unread vectors", "unread images", "forces", "choices", "early forces", "early choices"],
)
def test_a_break_of_inference_counts_for_a_project_with_no_library_at_hand(tmp_path, package, scene, script, exit_code):
    files = {"Assets/Yard.unity": unity.HEADER + scene, "Assets/Eye.cs": script}
    assert run("0.25.1", str(holdings.project(tmp_path, package, files))).exit_code == exit_code


def test_any_two_vectors_meet_the_break_that_rays_do():
    assert run("0.25.1", "1.5.0-preview", behaviors=(Behavior("Dog", ((4,), (6,)), 1),)).exit_code == 1
    assert run("0.25.1", "1.5.0-preview", behaviors=VECTORS).exit_code == 0


@pytest.mark.parametrize(
    ("python", "csharp", "encoder", "behaviors", "exit_code"),
    [
        ("0.25.1", "1.9.1-preview", "resnet", CAMERA, 1),
        ("0.25.1", "1.9.1-preview", "simple", CAMERA, 0),
        ("0.25.1", "1.9.1-preview", "resnet", VECTORS, 0),
        ("0.25.1", "1.7.2-preview", "resnet", CAMERA, 0),
        ("0.22.0", "1.0.8", "resnet", CAMERA, 1),
        ("0.27.0", "2.0.1", "resnet", CAMERA, 0),
    ],
)
def test_a_resnet_counts_where_the_config_has_one(tmp_path, python, csharp, encoder, behaviors, exit_code):
    write(tmp_path, {"dog.yaml": ENCODER % encoder})
    assert run(python, csharp, behaviors=behaviors, trainer_config=tmp_path / "dog.yaml").exit_code == exit_code


@pytest.mark.parametrize(("encoder", "exit_code"), [("resnet", 1), ("simple", 0)])
def test_a_resnet_counts_in_a_project(tmp_path, encoder, exit_code):
    files = holdings.scene_with_camera(compression=1) | {"dog.yaml": ENCODER % encoder}
    assert run("0.26.0", str(holdings.project(tmp_path, "2.0.1", files))).exit_code == exit_code


def test_another_difference_is_never_excused():
    assert run("0.29.0", "3.0.0", Reason.VALUES_DIFFER, behaviors=VECTORS).exit_code == 1


def test_an_echo_that_ran_outranks_the_catalogue():
    mended = {"verdict": Verdict.PASS, "evidence": {"features": ["images", "uncompressed images"]}}
    assert troubles(run("1.1.0", "3.0.0", mended)) == []


def test_a_copy_that_may_have_been_mended_is_untested_on_a_player_that_cannot_tell(tmp_path):
    write(tmp_path, holdings.package_files("3.0.0"))
    assert troubles(run("1.1.0", str(tmp_path))) == [("echo", "error", True)]


@pytest.mark.parametrize(("memory", "exit_code"), [("{memory_size: 8}", 1), ("null", 0)])
def test_the_trainer_config_says_whether_there_is_memory(tmp_path, memory, exit_code):
    (tmp_path / "a.yaml").write_text(f"behaviors: {{Dog: {{network_settings: {{memory: {memory}}}}}}}")
    assert run("0.25.1", "2.0.1", trainer_config=tmp_path / "a.yaml").exit_code == exit_code


def test_a_narrower_question_passes_and_names_the_break():
    [result] = run("0.29.0", "4.0.1", check=("train",)).results
    assert result.verdict is Verdict.PASS
    assert result.not_tested[0] == "the echo check, which this pair is known to fail for agents with images"


def test_a_break_from_the_catalogue_can_be_expected():
    expected = [KnownBreak(("all",), ("3.0.0",), Reason.OBSERVATIONS_MISREAD, checks=("echo",))]
    assert run("1.1.0", "3.0.0", known_breaks=expected).exit_code == 0


def test_a_pair_that_could_not_be_set_up_gets_no_verdict_from_the_catalogue():
    pipeline = scripted.pipeline(lambda *asked: Verdict.ERROR, check=())
    assert pipeline.test([Pair.named("0.29.0", "3.0.0")]).exit_code == 125


def test_bisect_sees_what_the_catalogue_knows():
    pipeline = scripted.pipeline(check=())
    found = [pipeline.deciding_result(Pair.named("0.29.0", name)).verdict for name in ("release_20", "release_21")]
    assert found == [Verdict.PASS, Verdict.FAIL]


@pytest.mark.parametrize("echo", [None, Verdict.PASS], ids=["without echo", "with echo"])
def test_a_fault_in_a_feature_that_cannot_be_read_is_named_and_fails_nobody(echo):
    report = run("0.29.0", "2.0.1", echo)
    phrases = [phrase for result in report.results for phrase in result.not_tested]
    assert report.exit_code == 0
    assert phrases == ["features with a known fault in package 2.0.1: the last observation of an episode"]
    assert [fault["name"] for fault in report.results[0].evidence["known_faults"]] == ["last-observation-stale"]
    assert not any(result.not_tested for result in run("0.29.0", "release_19", echo).results)


def test_a_trainers_fault_is_named_too_unless_the_question_is_narrower():
    phrase = "features with a known fault in trainer 0.26.0: histograms and group mates that leave"
    assert phrase in run("0.26.0", "release_19").results[0].not_tested
    assert run("0.26.0", "release_19", check=("train",)).results[0].not_tested == []


def with_failing(*kinds, csharp="release_19", **settings):
    """The result of a `features` check that fails for these kinds of agent."""
    failure = {"verdict": "fail", "reason": "values-differ", "fix": None}
    found = [failure | {"kind": kind, "feature": kind, "message": f"For {kind}."} for kind in kinds]
    answer = {"verdict": Verdict.FAIL, "reason": Reason.VALUES_DIFFER, "message": found[0]["message"]} if kinds else {}
    pipeline = scripted.pipeline(
        lambda *asked: answer | {"verdict": answer.get("verdict", Verdict.PASS), "evidence": {"troubles": found}},
        **{"check": ("features",)} | settings,
    )
    (result,) = pipeline.test([Pair.named("0.29.0", csharp)]).results
    return result


@pytest.mark.parametrize(
    ("settings", "verdict", "words"),
    [
        ({}, Verdict.FAIL, "For groups."),
        ({"behaviors": VECTORS}, Verdict.PASS, "Every kind of agent that you have works"),
        ({"behaviors": (Behavior("Dog", ((3,),), 0, (2,)),)}, Verdict.FAIL, "For discrete actions."),
        ({"scene": "3DBall"}, Verdict.ERROR, "Whether your agents have groups could not be read"),
    ],
)
def test_a_kind_that_fails_counts_if_the_users_agents_are_of_it(settings, verdict, words):
    result = with_failing("groups", "discrete actions", **settings)
    assert result.verdict is verdict
    assert words in result.message


@pytest.mark.parametrize(
    ("kind", "section"),
    [
        ("SAC", "trainer_type: sac"),
        ("groups", "trainer_type: poca"),
        ("self-play", "self_play: {}"),
        ("demonstrations", "reward_signals: {gail: {demo_path: a.demo}}"),
    ],
)
def test_the_trainer_config_says_which_kinds_count(tmp_path, kind, section):
    write(tmp_path, {"with.yaml": f"behaviors: {{Dog: {{{section}}}}}", "without.yaml": "behaviors: {Dog: {}}"})
    verdicts = [
        with_failing(kind, behaviors=VECTORS, trainer_config=tmp_path / name).verdict
        for name in ("with.yaml", "without.yaml")
    ]
    assert verdicts == [Verdict.FAIL, Verdict.PASS]


def test_a_failure_of_plain_agents_is_never_excused():
    assert with_failing("groups", None, behaviors=VECTORS).verdict is Verdict.FAIL


@pytest.mark.parametrize(("csharp", "cause"), [("3.0.0", "channel-order"), ("release_15", "model-version")])
def test_features_alone_reports_the_known_break_that_it_left_out(csharp, cause):
    result = with_failing(csharp=csharp)
    assert (result.verdict, result.cause, result.from_catalogue) == (Verdict.FAIL, cause, True)
