"""Runs in a git checkout: what is tested, whose fault a failure is, and that the tree is left alone."""

import re
import signal
from pathlib import Path

import pytest

from tests.support.repository import commit, edit, field, git, rewrite_schema, write
from tests.support.runs import EARLY, LATE, eventually, everything_in, in_background, outcome

pytestmark = pytest.mark.trainer

LEARN = "ml-agents/mlagents/trainers/learn.py"
RUNTIME = "com.unity.ml-agents/Runtime"
COMMUNICATOR = f"{RUNTIME}/Communicator/RpcCommunicator.cs"


@pytest.fixture
def simulated(judged, repo):
    def run(*flags, **options):
        checks = [] if any(flag.startswith("--check") for flag in flags) else ["--check=train", "--check=load"]
        return judged("--player=simulated", *checks, *flags, **{"cwd": repo} | options)

    return run


def trainer_log(run):
    return Path(run.result["logs"]["trainer"]).read_text()


def make_dirty(repo):
    edit(repo, LEARN, "def main():\n", "def main():\n    from mlagents.trainers import untracked\n")
    git(repo, "add", LEARN)
    edit(repo, LEARN, "import untracked\n", "import untracked; print('unstaged', untracked.WORD)\n")
    write(repo, {"ml-agents/mlagents/trainers/untracked.py": "WORD = 'one'\n", "notes.txt": "mine"})
    write(repo, {"stashed.txt": "put away"})
    git(repo, "stash", "push", "--include-untracked", "--", "stashed.txt")


def test_the_three_ci_runs_use_uncommitted_work_and_leave_the_tree_alone(simulated, repo):
    git(repo, "checkout", "--quiet", "-b", "work", "0.15.0")
    make_dirty(repo)
    status, before = git(repo, "status", "--porcelain"), everything_in(repo)

    runs = [simulated(), simulated("--python=0.15.0"), simulated("--csharp=0.15.0")]

    assert [outcome(run) for run in runs] == [(0, "pass", None)] * 3
    assert [(r.result["python"], r.result["csharp"]) for r in runs] == [
        ("local", "local"),
        (EARLY, "local"),
        ("local", EARLY),
    ]
    assert ["unstaged one" in trainer_log(run) for run in runs] == [True, False, True]
    assert runs[0].result["evidence"]["config"] == "config/trainer_config.yaml"
    assert runs[0].result["commits"]["python"] == git(repo, "rev-parse", "HEAD")
    assert everything_in(repo) == before
    assert git(repo, "status", "--porcelain") == status


def test_kill_9_leaves_the_tree_alone(repo):
    make_dirty(repo)
    before = everything_in(repo)
    with in_background("--player=simulated", "--csharp=release_15", "--steps=100000", cwd=repo) as harness:
        eventually(lambda: list(repo.glob("compat-results/*/player.log")))
        harness.send_signal(signal.SIGKILL)
    assert everything_in(repo) == before


def test_an_edit_needs_no_reinstall_and_a_new_requirement_says_why_it_does(simulated, repo, own_cache):
    environment = "ml-agents-envs/mlagents_envs/environment.py"
    edit(repo, environment, "import atexit\n", "import atexit; print('first')\n")
    assert "first" in trainer_log(simulated("--check=llapi", env=own_cache))

    edit(repo, environment, "'first'", "'again'")  # The same size, so old bytecode could pass for new.
    edited = simulated("--check=llapi", env=own_cache)
    assert "again" in trainer_log(edited)
    assert "Installing" not in edited.stderr

    edit(repo, "ml-agents/setup.py", "install_requires=[", "install_requires=['toml',")
    rebuilt = simulated("--check=llapi", env=own_cache)
    assert outcome(rebuilt) == (0, "pass", None)
    assert "requirements changed: added ml-agents: 'toml'." in rebuilt.stderr


def test_a_ref_is_tested_and_not_the_working_tree(simulated, repo):
    edit(repo, LEARN, "def main():\n", "def main():\n    raise SystemExit(7)\n")
    assert outcome(simulated("--python=git:HEAD")) == (0, "pass", None)
    assert outcome(simulated()) == (1, "fail", "trainer-crashed")


def test_a_worktree_a_detached_head_a_subfolder_and_stray_git_variables(simulated, repo, tmp_path):
    linked = tmp_path / "línked [1].app"
    git(repo, "worktree", "add", "--quiet", "--detach", linked, "HEAD")
    write(
        linked,
        {".gitattributes": "*.png filter=lfs -text\n", "Project/a.png": "version https://git-lfs.github.com/spec/v1\n"},
    )
    stray = {"GIT_INDEX_FILE": str(tmp_path / "index"), "GIT_DIR": str(tmp_path), "LC_ALL": "C"}
    assert outcome(simulated(cwd=linked / "Project/Assets", env=stray)) == (0, "pass", None)
    assert not (tmp_path / "index").exists()


def test_a_bare_repository_serves_where_no_working_tree_is_needed(judged, repo, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", repo, "bare.git")
    run = judged("--repo=bare.git", "--python=git:main", "--player=simulated", "--check=train")
    assert (outcome(run), run.result["csharp"]) == ((0, "pass", None), "main")
    assert judged("--repo=bare.git", "--python=local", "--player=simulated").returncode == 2


def test_a_tag_missing_from_a_shallow_clone_comes_with_the_fetch_that_mends_it(judged, repo, tmp_path):
    git(tmp_path, "clone", "--quiet", "--depth=1", "--no-tags", repo.as_uri(), "shallow")
    flags = ["--repo=shallow", f"--python={EARLY}", "--csharp=0.15.0", "--player=simulated", "--check=llapi"]
    run = judged(*flags)
    assert outcome(run) == (125, "error", None)

    git(tmp_path / "shallow", *re.search("`git (fetch .*?)`", run.stdout)[1].split())
    assert outcome(judged(*flags)) == (0, "pass", None)


@pytest.mark.parametrize(("trainer", "tag", "other"), [(EARLY, "0.15.0", "release_1"), (LATE, "release_19", "0.15.0")])
def test_the_episode_end_rule_is_read_from_the_source(simulated, repo, trainer, tag, other):
    git(repo, "checkout", "--quiet", tag)
    git(repo, "checkout", other, "--", COMMUNICATOR)
    assert outcome(simulated(f"--python={trainer}")) == (1, "fail", "actions-miscounted")


def test_a_late_trainer_that_leaves_the_new_action_fields_empty(simulated, repo):
    edit(repo, "ml-agents-envs/mlagents_envs/environment.py", "action.continuous_actions.extend", "list")
    assert outcome(simulated()) == (1, "fail", "actions-ignored")


def test_the_simulation_speaks_the_declared_schema(simulated, repo):
    def renumber(schema):
        field(schema["UnityRLInitializationOutputProto"], "communication_version").number = 20

    def rename(schema):
        field(schema["AgentInfoProto"], "done").name = "is_over"

    rewrite_schema(repo, rename, sides=["csharp"])
    assert outcome(simulated(f"--python={LATE}")) == (0, "pass", None)
    rewrite_schema(repo, renumber, sides=["csharp"])
    assert simulated(f"--python={LATE}", "--no-control").returncode == 1


def test_a_simulated_pass_names_the_logic_that_it_cannot_see(simulated, repo):
    edit(repo, f"{RUNTIME}/Academy.cs", "k_ApiVersion", "/* only a comment */ k_ApiVersion")
    assert simulated(f"--python={LATE}").result["notes"] == []

    edit(repo, COMMUNICATOR, "info.ToAgentInfoProto()", "null")
    run = simulated(f"--python={LATE}")
    assert outcome(run) == (0, "pass", None)
    assert f"the logic that changed since release_19, in {COMMUNICATOR}" in run.answer["not_tested"]


def test_a_tensor_that_the_package_does_not_know_is_unloadable(simulated, repo):
    edit(repo, f"{RUNTIME}/Inference/TensorNames.cs", '"obs_"', '"observation_"')
    run = simulated(f"--python={LATE}", "--check=load")
    assert outcome(run) == (1, "fail", "model-unloadable")
    assert "obs_0" in run.result["message"]


def test_a_trainer_that_fails_alone_is_blamed(simulated, repo):
    edit(
        repo,
        "ml-agents/mlagents/trainers/ppo/trainer.py",
        "return size_of_buffer >",
        "return False and size_of_buffer >",
    )
    run = simulated("--csharp=release_15")
    assert outcome(run) == (1, "fail", "no-update")
    assert (run.result["blame"], run.result["evidence"]["control"]["csharp"]) == ("trainer", "local")
    assert "At fault: the trainer" in run.stdout


def test_a_trainer_that_fails_only_with_this_player_is_the_mix(simulated, repo):
    check = "        if not aca_params.package_version.startswith('2'): raise ValueError('old')\n"
    state = "        self._is_first_message = True\n"
    edit(repo, "ml-agents-envs/mlagents_envs/environment.py", state, check + state)
    commit(repo, "Refuse old packages")
    run = simulated("--csharp=release_15")
    assert (outcome(run), run.result["blame"]) == ((1, "fail", "trainer-crashed"), "mix")
    assert "ValueError" in run.result["excerpt"] or "old" in run.result["excerpt"]


@pytest.mark.every_trainer
def test_a_trainer_that_hangs_after_an_exception_is_not_waited_for(simulated, repo):
    git(repo, "checkout", "--quiet", "0.12.1")
    edit(
        repo,
        "ml-agents/mlagents/trainers/ppo/trainer.py",
        "        buffer_length = len(",
        "        1 / 0\n        buffer_length = len(",
    )
    run = simulated()
    assert outcome(run) == (1, "fail", "trainer-crashed")
    assert "ZeroDivisionError" in run.result["excerpt"]
