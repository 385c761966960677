"""With no --check, exit 0 means that the pair works, and the last line says so."""

import pytest

from tests.support import git_server, registry, working_package
from tests.support.repository import git
from tests.support.runs import LATE, outcome

pytestmark = pytest.mark.trainer


def last_line(run):
    assert run.stdout.splitlines()[-1] == run.answer["summary"]
    return run.answer["summary"]


@pytest.mark.parametrize(
    ("python", "csharp", "expected"),
    [
        (LATE, "release_19", (0, "pass", None)),
        (LATE, "release_15", (1, "fail", "model-unloadable")),
        (LATE, "3.0.0", (1, "fail", "observations-misread")),
        pytest.param("0.25.1", "2.0.1", (1, "fail", "model-unloadable"), marks=pytest.mark.every_trainer),
    ],
)
def test_published_pairs(judged, python, csharp, expected):
    run = judged(f"--python={python}", f"--csharp={csharp}", "--player=simulated")
    assert outcome(run) == expected
    assert last_line(run).startswith("DOES NOT WORK: " if expected[0] else "WORKS: ")


def test_agents_without_images_pass_a_pair_that_misreads_images(judged, tmp_path):
    (tmp_path / "c.yaml").write_text("behaviors: [{name: Dog, observations: 3, continuous: 1}]")
    assert outcome(judged(f"--python={LATE}", "--csharp=3.0.0", "--config=c.yaml")) == (0, "pass", None)


@pytest.mark.parametrize("settings", ["hyperparameters: {batchsize: 64}", "time_horizon: long"])
def test_a_config_that_the_trainer_refuses_does_not_work(judged, tmp_path, settings):
    (tmp_path / "mine.yaml").write_text(f"behaviors: {{3DBall: {{{settings}}}}}")
    run = judged(f"--python={LATE}", "--trainer-config=mine.yaml")
    assert outcome(run) == (1, "fail", "config-refused")
    assert "Your config does not work as written" in last_line(run)


def test_the_answer_says_that_made_up_agents_are_not_the_users_and_notes_wait_for_verbose(judged, tmp_path):
    (tmp_path / "mine.yaml").write_text("behaviors: {Walker: {max_steps: 5000}}")
    flags = [f"--python={LATE}", "--trainer-config=mine.yaml", "--check=config"]
    run = judged(*flags)
    assert "Not tested: your own agents of Walker" in last_line(run)
    assert "The harness made up agents" not in run.stdout
    assert "The harness made up agents" in judged(*flags, "--verbose").stdout


@pytest.mark.dotnet
def test_auto_runs_real_csharp_from_a_registry_or_from_upstream(judged, tmp_path):
    upstream = working_package.with_project(tmp_path / "upstream")
    git(upstream, "tag", "release_20")
    packages = {working_package.VERSION: working_package.package_files()}
    with registry.serving(packages) as served, git_server.serving(upstream) as url:
        variables = served.env | {"COMPAT_HARNESS_UPSTREAM": url}
        for name in (working_package.VERSION, "release_20"):
            run = judged(f"--python={LATE}", f"--csharp={name}", "--check=llapi", env=variables)
            assert (run.returncode, run.result["player"]) == (0, "dotnet")
