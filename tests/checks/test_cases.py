"""Pairs that connect, and that a real player shows to be broken all the same."""

from dataclasses import replace

import pytest

from compat_harness.behaviors import BALL
from tests.support import players, working_package
from tests.support.repository import edit
from tests.support.runs import EARLY, LATE, outcome

CAMERA = "[20, 28, 3]"
# Sent as floats, this would fit either order. As the joined PNGs of real C#, it fits only one.
MANY_CHANNELS = "[26, 25, 22]"
WITH_MEMORY = "behaviors: {3DBall: {trainer_type: ppo, network_settings: {memory: {sequence_length: 4}}}}"


def in_ci(*values):
    return pytest.param(*values, marks=pytest.mark.trainer)


def beyond_ci(*values):
    return pytest.param(*values, marks=pytest.mark.every_trainer)


@pytest.fixture
def simulated(judged):
    def run(trainer, package, *flags):
        return judged(f"--python={trainer}", f"--csharp={package}", "--player=simulated", "--no-control", *flags)

    return run


@pytest.fixture
def observing(tmp_path):
    def flag(*shapes):
        config = tmp_path / "images.yaml"
        config.write_text(f"behaviors:\n- {{name: Watcher, observations: [{', '.join(shapes)}], discrete: [3]}}\n")
        return f"--config={config}"

    return flag


@pytest.mark.parametrize(
    ("trainer", "package", "fix"),
    [
        in_ci(LATE, "4.0.0", "trainer 1.0.0 or later"),
        beyond_ci("0.30.0", "4.0.0", "trainer 1.0.0 or later"),
        beyond_ci("1.1.0", "release_17", "a trainer before 1.0.0"),
    ],
)
def test_a_camera_in_the_other_channel_order_crashes_the_trainer(simulated, observing, trainer, package, fix):
    run = simulated(trainer, package, observing(CAMERA))
    assert outcome(run) == (1, "fail", "trainer-crashed")
    assert run.result["cause"] == "channel-order"
    assert fix in run.result["fix"]


@pytest.mark.parametrize(("trainer", "package"), [in_ci(LATE, "4.0.0"), beyond_ci("1.1.0", "2.1.0-exp.1")])
def test_joined_pngs_in_the_other_channel_order_crash_it_too(simulated, observing, trainer, package):
    run = simulated(trainer, package, observing(MANY_CHANNELS))
    assert outcome(run) == (1, "fail", "trainer-crashed")
    assert run.result["cause"] == "channel-order"


@pytest.mark.trainer
def test_an_image_that_fits_both_orders_is_misread(simulated, observing):
    run = simulated(LATE, "4.0.0", observing("[6, 7, 2]"), "--check=llapi")
    assert outcome(run) == (1, "fail", "observations-misread")


@pytest.mark.parametrize(("trainer", "package"), [in_ci(LATE, "release_19"), beyond_ci("1.1.0", "4.0.0")])
def test_images_in_the_trainers_own_order_pass(simulated, observing, trainer, package):
    run = simulated(trainer, package, observing(CAMERA, MANY_CHANNELS), "--check=llapi")
    assert outcome(run) == (0, "pass", None)


@pytest.mark.parametrize("trainer", [in_ci(LATE), beyond_ci("0.26.0")])
def test_package_1_0_8_turns_later_trainers_away(simulated, trainer):
    run = simulated(trainer, "1.0.8", "--check=llapi")
    assert outcome(run) == (1, "fail", "handshake-refused")
    assert f"Trainer {trainer} makes model files that are incompatible with package 1.0.8" in run.result["message"]


@pytest.mark.parametrize(
    ("trainer", "package"), [in_ci("0.22.0", "1.0.8"), in_ci(LATE, "1.0.7"), beyond_ci("0.25.1", "1.0.8")]
)
def test_other_pairs_of_that_line_are_not_refused(simulated, trainer, package):
    assert outcome(simulated(trainer, package, "--check=llapi")) == (0, "pass", None)


@pytest.mark.trainer
@pytest.mark.parametrize(
    ("change", "fix"), [({"discrete": (3,)}, "0.23.0 or later"), ({"observations": ((4, 2),)}, "0.25.0 or later")]
)
def test_the_package_throws_on_a_feature_that_the_trainer_lacks(judged, tmp_path, change, fix):
    player = players.make(tmp_path / "game", "release_19", behaviors=[replace(BALL, **change)], protocol=EARLY)
    run = judged(f"--python={EARLY}", f"--player={player}", "--check=llapi")
    assert outcome(run) == (1, "fail", "player-error")
    assert fix in run.result["fix"]


@pytest.mark.trainer
def test_a_local_trainer_may_read_the_package_version_so_its_runs_are_not_shared(judged, repo):
    handshake = "aca_params = aca_output.rl_initialization_output"
    dislike = f"{handshake}; assert aca_params.package_version != '2.0.1'"
    edit(repo, "ml-agents-envs/mlagents_envs/environment.py", handshake, dislike)
    pairs = ["--python=local", "--csharp=2.0.0", "--csharp=2.0.1"]
    run = judged("matrix", *pairs, "--player=simulated", "--check=llapi", "--no-control", cwd=repo)
    assert [(each["reason"], each["shared_with"]) for each in run.results] == [(None, None), ("trainer-crashed", None)]


@pytest.mark.trainer
def test_a_repository_of_the_package_alone_is_simulated_with_3dball(judged, tmp_path):
    run = judged("--player=simulated", "--check=llapi", cwd=working_package.alone(tmp_path / "package"))
    assert outcome(run) == (0, "pass", None)
    assert run.result["evidence"]["handshake"]["package"] == working_package.VERSION
    assert any("3DBall's usual shapes" in note for note in run.result["notes"])


@pytest.mark.trainer
def test_package_1_9_1_trains_a_model_that_it_cannot_load(simulated):
    run = simulated(LATE, "1.9.1", "--check=train")
    assert outcome(run) == (0, "pass", None)
    assert "Not tested: the load check, which this pair is known to fail;" in run.stdout


@pytest.mark.every_trainer
def test_package_2_refuses_the_recurrent_model_of_an_earlier_trainer(simulated, tmp_path):
    (tmp_path / "memory.yaml").write_text(WITH_MEMORY)
    run = simulated("0.25.1", "release_19", "--check=load", "--trainer-config=memory.yaml")
    assert outcome(run) == (1, "fail", "model-unloadable")
    assert "refuses if it has memory" in run.result["message"]
