"""The `bisect` command, on planted breaks."""

import pytest

from tests.support.repository import commit, edit, field, git, rewrite_schema, write
from tests.support.runs import LATE, everything_in

pytestmark = pytest.mark.trainer

RUNTIME = "com.unity.ml-agents/Runtime"
ENVIRONMENT = [f"ml-agents-envs/mlagents_envs/{name}.py" for name in ("base_env", "environment")]


def test_releases_with_no_checkout(judged):
    flags = ["bisect", "--side=csharp", f"--python={LATE}", "--check=load", "--player=simulated"]
    run = judged(*flags, "--good=release_19", "--bad=release_15")
    assert (run.returncode, run.report["first_bad"]) == (0, "release_16")
    assert "only declared changes" in run.stdout

    backwards = judged(*flags, "--good=release_15", "--bad=release_19")
    assert backwards.returncode == 2
    assert "is not good" in backwards.stderr
    assert "is not bad" in judged(*flags, "--good=release_18", "--bad=release_19").stderr


@pytest.mark.every_trainer
def test_the_first_trainer_whose_model_release_15_cannot_load(judged):
    run = judged(
        "bisect",
        "--side=python",
        "--csharp=release_15",
        "--check=load",
        "--good=0.23.0",
        "--bad=0.29.0",
        "--player=simulated",
    )
    assert (run.returncode, run.report["first_bad"]) == (0, "0.26.0")


def harmless(repo, side, label):
    folder = RUNTIME if side == "csharp" else "ml-agents/mlagents/trainers"
    write(repo, {f"{folder}/{label}.txt": label})
    return commit(repo, f"Harmless {label}")


BREAKS = {
    "protocol": ("csharp", "llapi", lambda repo: edit(repo, f"{RUNTIME}/Academy.cs", '"1.5.0"', '"2.0.0"')),
    "port-flag": (
        "csharp",
        "llapi",
        lambda repo: edit(repo, f"{RUNTIME}/Academy.cs", "--mlagents-port", "--agent-port"),
    ),
    "field-number": (
        "csharp",
        "llapi",
        lambda repo: rewrite_schema(
            repo, lambda s: setattr(field(s["AgentActionProto"], "continuous_actions"), "number", 60), ["csharp"]
        ),
    ),
    "model-version": (
        "csharp",
        "load",
        lambda repo: git(repo, "checkout", "release_15", "--", f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs"),
    ),
    "python-api": (
        "python",
        "llapi",
        lambda repo: [edit(repo, path, "def set_actions(", "def put_actions(") for path in ENVIRONMENT],
    ),
    "cli": (
        "python",
        "train",
        lambda repo: edit(repo, "ml-agents/mlagents/trainers/cli_utils.py", '"--no-graphics"', '"--headless"'),
    ),
}


@pytest.mark.parametrize("kind", BREAKS)
def test_a_planted_break_on_a_merged_branch_is_found_by_both_commands(judged, repo, kind):
    side, check, plant = BREAKS[kind]
    git(repo, "checkout", "--quiet", "-b", "topic")
    plant(repo)
    culprit = commit(repo, "The break")
    harmless(repo, side, "after")
    git(repo, "checkout", "--quiet", "main")
    write(repo, {"README.md": "Changes neither side."})
    unrelated = commit(repo, "Docs")
    git(repo, "merge", "--quiet", "--no-ff", "-m", "Merge", "topic")
    before = everything_in(repo)

    fixed = f"--python={LATE}" if side == "csharp" else "--csharp=release_19"
    run = judged(
        "bisect",
        f"--side={side}",
        "--good=release_19",
        "--bad=HEAD",
        fixed,
        f"--check={check}",
        "--player=simulated",
        cwd=repo,
    )

    assert (run.returncode, run.report["first_bad"]) == (0, culprit)
    assert "The break" in run.stdout
    assert any(finding["level"] == "break" for finding in run.report["findings"])
    assert not any(unrelated in result[side] for result in run.results)
    assert run.stderr.count("Installing") <= 1
    assert everything_in(repo) == before
    assert judged("diff", "release_19", cwd=repo).returncode == 1


def test_revisions_that_cannot_be_told_apart_are_all_listed(judged, repo):
    academy = f"{RUNTIME}/Academy.cs"
    harmless(repo, "csharp", "before")
    edit(repo, academy, "k_ApiVersion", "k_Unreadable")
    unreadable = commit(repo, "Cannot be tested")
    edit(repo, academy, "k_Unreadable", "k_ApiVersion")
    edit(repo, academy, "--mlagents-port", "--other-port")
    other_reason = commit(repo, "Fails another way")
    edit(repo, academy, "--other-port", "--mlagents-port")
    edit(repo, academy, '"1.5.0"', '"2.0.0"')
    bad = commit(repo, "Bad")

    run = judged(
        "bisect",
        "--side=csharp",
        "--good=release_19",
        "--bad=main",
        f"--python={LATE}",
        "--check=llapi",
        "--player=simulated",
        cwd=repo,
    )

    assert (run.returncode, run.report["first_bad"]) == (125, None)
    assert run.report["candidates"] == [unreadable, other_reason, bad]
    assert f"ERROR llapi: trainer {LATE} with C# {unreadable}" in run.stdout
