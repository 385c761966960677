"""The user's config with real trainers: `config` judges it as written, and `train` says what it changed."""

import shutil
from pathlib import Path

import pytest
import yaml

from compat_harness.behaviors import Behavior
from tests.support import players
from tests.support.repository import edit
from tests.support.runs import EARLY, LATE, everything_in, outcome
from tests.support.trainer_configs import CURRICULUM, FLAT, NESTED, RANDOMISED, TOO_NEW, write_demo

pytestmark = pytest.mark.trainer

EXTRA = pytest.mark.every_trainer
PASS, UNTESTED, REFUSED = ("pass", None), ("error", None), ("fail", "config-refused")
WHOLE_FLAT = players.ROOT.joinpath("configs/trainer-flat.yaml").read_text()
LONG_SEQUENCES = WHOLE_FLAT + "3DBall: {use_recurrent: true, batch_size: 16, sequence_length: 48}\n"


def with_section(text):
    return f"behaviors: {{3DBall: {{{text}}}}}\n"


@pytest.fixture
def tried(judged, tmp_path):
    """Runs these checks on a config that has this text."""

    def run(text, checks, *flags, trainer=LATE, player="simulated"):
        (tmp_path / "mine.yaml").write_text(text)
        flags = (*flags, *(f"--check={check}" for check in checks.split()))
        done = judged(f"--python={trainer}", f"--player={player}", "--trainer-config=mine.yaml", *flags)
        done.verdicts = [(result["verdict"], result["reason"]) for result in done.results]
        return done

    return run


@pytest.mark.parametrize(
    ("text", "trainer", "key", "change"),
    [
        (FLAT, LATE, "default", "trainer to trainer_type"),
        (CURRICULUM, LATE, "curriculum", "curriculum (went in 0.18.0)"),
        pytest.param(NESTED, "0.16.0", "behaviors", "trainer_type to trainer", marks=EXTRA),
        pytest.param(RANDOMISED, "0.16.0", "behaviors", "environment_parameters (came in 0.18.0)", marks=EXTRA),
    ],
    ids=["old layout", "curriculum", "new layout", "randomisation"],
)
def test_a_file_of_another_era_is_refused_and_trains_translated(tried, text, trainer, key, change):
    run = tried(text, "config train", trainer=trainer)
    config, train = run.results

    assert (run.returncode, run.verdicts) == (1, [REFUSED, PASS])
    assert (config["evidence"]["key"], config["evidence"]["translated"] in config["fix"]) == (key, True)
    assert "2048" in Path(config["evidence"]["translated"]).read_text()
    assert train["message"].startswith(f"Trainer {trainer} refuses mine.yaml as written")
    assert config["message"] in train["notes"][0]
    assert change in " ".join(train["notes"])


@pytest.mark.parametrize("trainer", [EARLY, pytest.param("0.16.0", marks=EXTRA)])
def test_a_refusal_that_shortening_hides_is_said(tried, trainer):
    run = tried(LONG_SEQUENCES, "config train", trainer=trainer)
    assert run.verdicts == [REFUSED, PASS]
    assert "batch_size must be greater than or equal to sequence_length" in run.results[1]["notes"][0]


def test_a_file_that_fits_passes_and_nothing_of_the_users_is_written(tried, tmp_path):
    (tmp_path / "results/mine").mkdir(parents=True)
    text = f"{RANDOMISED}checkpoint_settings: {{run_id: mine, force: true, results_dir: '{tmp_path}/results'}}\n"
    assert outcome(tried(text, "config")) == (0, *PASS)
    assert everything_in(tmp_path / "results") == {}


def test_a_value_of_the_wrong_kind_is_the_trainers_to_refuse(tried):
    run = tried(with_section("time_horizon: long"), "config")
    assert (outcome(run), run.result["evidence"]["key"]) == ((1, *REFUSED), "time_horizon")


@pytest.mark.parametrize(("trainer", "on_config"), [(LATE, REFUSED), ("0.22.0", UNTESTED)])
def test_a_behaviour_that_the_file_does_not_name_is_no_pass(tried, tmp_path, trainer, on_config):
    player = players.make(tmp_path / "game", "release_10", behaviors=[Behavior("My Behavior", ((3,),), 1)])
    run = tried("behaviors: {Roller: {trainer_type: ppo}}", "config train", trainer=trainer, player=player)
    assert run.verdicts == [on_config, UNTESTED]
    assert all('Add a section called "My Behavior"' in result["fix"] for result in run.results)


@pytest.mark.parametrize(
    ("trainer", "words"),
    [
        ("0.22.0", ["poca` came in 0.25.0"]),
        pytest.param("0.16.0", ["poca` came in 0.25.0", "rnd` came in 0.21.0", "Lost.demo"], marks=EXTRA),
    ],
)
def test_a_trainer_type_that_came_later_never_trains_as_ppo(tried, trainer, words):
    run = tried(TOO_NEW, "train", trainer=trainer)
    assert (outcome(run), run.result["cause"]) == ((125, *UNTESTED), "trainer-config-invalid")
    assert [word for word in words if word not in run.stdout] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_section("reward_signals: {gail: {demo_path: Lost.demo}}"), "demo-missing"),
        (NESTED + "torch_settings: {device: 'cuda:99'}", "gpu-missing"),
        (with_section("behavioral_cloning: {demo_path: other.demo}"), "demo-misfit"),
        (with_section("init_path: lost.pt"), "checkpoint-missing"),
    ],
    ids=lambda value: value if " " not in value else "",
)
def test_set_up_is_no_verdict(tried, tmp_path, text, cause):
    write_demo(tmp_path / "other.demo", [(5,)], continuous=2)
    run = tried(text, "train")
    assert (outcome(run), run.result["cause"]) == ((125, *UNTESTED), cause)
    assert run.result["fix"]


def test_the_files_names_demos_and_rare_updates_all_train(tried, tmp_path):
    write_demo(tmp_path / "scout.demo", [(5,), (2,)], discrete=(3,))
    sections = {
        "Player #1": {"trainer_type": "sac", "hyperparameters": {"batch_size": 64, "steps_per_update": 500}},
        "Team:Blue": {"behavioral_cloning": {"demo_path": "scout.demo"}},
    }
    run = tried(yaml.safe_dump({"behaviors": sections}), "train")

    assert outcome(run) == (0, *PASS)
    evidence = run.result["evidence"]
    assert {name: Path(path).stem for name, path in evidence["models"].items()} == {
        "Player #1": "Player ",
        "Team:Blue": "Blue",
    }
    assert [seen["discrete"] for seen in evidence["behaviors"]] == [[], [3]]
    trainer_log = Path(run.result["logs"]["trainer"]).read_text()
    assert "trainer_type:\tsac" in trainer_log


def test_a_name_that_would_leave_the_output_folder_never_reaches_the_trainer(tried, tmp_path):
    player = players.make(tmp_path / "game", "release_19", behaviors=[Behavior("../../../../escaped", ((3,),), 1)])
    run = tried("default_settings: {trainer_type: ppo}", "config train", player=player)
    assert run.verdicts == [UNTESTED, UNTESTED]
    assert all("write outside --output" in result["message"] for result in run.results)
    assert list(tmp_path.rglob("escaped*")) == []


@pytest.mark.parametrize("trainer", [LATE, "0.22.0", pytest.param("0.16.0", marks=EXTRA)])
def test_each_team_gets_its_turn_in_asymmetric_self_play(tried, trainer):
    text = "behaviors: {Cat: {self_play: {team_change: 200000}}, Mouse: {self_play: {team_change: 200000}}}"
    run = tried(text, "train", trainer=trainer)
    assert outcome(run) == (0, *PASS)
    assert list(run.result["evidence"]["models"]) == ["Cat", "Mouse"]


@pytest.mark.parametrize(("writer", "expected"), [(LATE, PASS), ("0.22.0", ("fail", "weights-dropped"))])
def test_a_checkpoint_to_start_from_is_found_and_its_weights_are_watched(tried, tmp_path, writer, expected):
    model = Path(tried(NESTED, "train", trainer=writer).result["model"])
    shutil.copytree(model.parent, tmp_path / "results/first")
    before = everything_in(tmp_path / "results")
    if writer == LATE:
        text = with_section("init_path: checkpoint.pt") + "checkpoint_settings: {initialize_from: first}"
    else:
        text = with_section("init_path: results/first/3DBall/checkpoint.pt")
    run = tried(text, "train")

    assert run.verdicts == [expected]
    assert everything_in(tmp_path / "results") == before
    if expected == PASS:
        assert "Initializing from" in Path(run.result["logs"]["trainer"]).read_text()
    else:
        assert "Did not find these keys" in run.result["excerpt"]


def test_a_trainer_that_fails_whatever_the_config_does_not_refuse_it(tried, repo):
    edit(repo, "ml-agents/mlagents/trainers/ppo/trainer.py", "self.seed = seed", "self.seed = seed / 0")
    run = tried(NESTED, "config train", f"--repo={repo}", "--no-control", trainer="local")
    assert run.verdicts == [UNTESTED, ("fail", "trainer-crashed")]


def test_a_crash_that_only_the_users_settings_bring_about_says_so(tried, repo):
    edit(repo, "ml-agents/mlagents/trainers/sac/trainer.py", "self.update_steps += 1", "self.update_steps /= 0")
    run = tried(with_section("trainer_type: sac"), "train", f"--repo={repo}", trainer="local")
    assert (outcome(run), run.result["cause"]) == ((1, "fail", "trainer-crashed"), "crashes-on-config")


def test_a_number_that_an_early_trainer_keeps_as_text_is_no_verdict(tried):
    run = tried(WHOLE_FLAT + "3DBall: {lambd: 9e-1}", "config train", trainer=EARLY)
    assert run.verdicts == [PASS, UNTESTED]
    config, train = run.results
    assert all("`lambd: 9e-1`" in text for text in (config["notes"][0], train["message"]))


def test_a_size_as_text_is_no_pass_because_a_short_run_would_replace_it(tried):
    run = tried(WHOLE_FLAT + "3DBall: {time_horizon: 1e2}", "config", trainer=EARLY)
    assert run.verdicts == [UNTESTED]
    assert "`time_horizon: 1e2`" in run.result["message"]
