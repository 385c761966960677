"""A new player or check is its own module and one line in a table."""

import json
import re
import xml.etree.ElementTree as ET

import pytest

from compat_harness.checks import table as checks
from compat_harness.players import table as players
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.support.players import ROOT
from tests.support.runs import LATE
from tests.support.toys import ToyProvider

TOYS = "tests.support.toys"


@pytest.mark.trainer
def test_a_toy_of_each_runs_through_the_command_line_and_every_report(judged, tmp_path):
    (tmp_path / "c.yaml").write_text("player: Toy\nchecks: chat\nexpect: {csharp: release_3, reason: values-differ}")
    packages = [f"--csharp=release_{number}" for number in (1, 3, 19)]
    reports = ["--junit=r.xml", "--markdown=r.md", "--html=r.html"]
    github = {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}

    run = judged("matrix", "--config=c.yaml", f"--python={LATE}", *packages, *reports, module=TOYS, env=github)

    assert run.returncode == 1
    assert [(result["player"], result["check"], result["verdict"]) for result in run.results] == [
        ("toy", "chat", verdict) for verdict in ("fail", "expected-fail", "pass")
    ]
    assert "--player=toy --check=chat" in run.results[0]["rerun"]
    assert "::error title=fail%3A values-differ%2C chat" in run.stdout
    assert ET.parse(tmp_path / "r.xml").find(".//testcase").get("classname") == "compat_harness.chat"
    for text in (run.stdout, *((tmp_path / name).read_text() for name in ("r.md", "r.html", "summary.md"))):
        assert ToyProvider.not_tested[0] in text
        assert "The toy said 1.0.0-preview." in text

    # A harness that does not know the toys still opens their report.
    (tmp_path / "toys.json").write_text(json.dumps(run.report))
    assert judged("merge", "toys.json").results == run.results
    assert judged(f"--python={LATE}", "--player=toy", "--check=chat", module=TOYS).result["verdict"] == "pass"


@pytest.mark.trainer
def test_a_new_player_is_no_evidence_for_a_release_until_it_says_so(judged, repo):
    (repo / "compat.yaml").write_text("matrix: [{python: local, csharp: local}]")
    run = judged("release-check", "--player=toy", "--check=chat", "--allow-simulated", module=TOYS, cwd=repo)
    assert [result["verdict"] for result in run.results] == ["pass"]
    assert (run.returncode, run.report["release"]["ready"]) == (125, False)


def test_each_entry_goes_by_the_name_that_its_table_gives_it():
    assert [check.name for check in checks.every()] == list(checks.CHECKS)
    assert [players.provider_class(kind).kind for kind in players.PROVIDERS] == list(players.PROVIDERS)


@pytest.mark.parametrize(("folder", "names"), [("checks", checks.CHECKS), ("players", players.PROVIDERS)])
def test_no_other_folder_compares_with_a_name_from_the_table(folder, names):
    comparison = re.compile(rf"""(check(\.name)?|player|kind) (==|!=|in) \(?["']({"|".join(names)})["']""")
    sources = [path for path in ROOT.glob("compat_harness/**/*.py") if folder not in path.parts]
    assert [path.name for path in sources if comparison.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("player", "settings", "expected"),
    [
        ("simulated", {}, ["project", "train", "load", "features"]),
        ("dotnet", {}, ["project", "train", "echo", "load", "features", "infer"]),
        ("simulated", {"check": ("all",)}, ["project", "train", "load", "features", "llapi", "gym"]),
        (
            "dotnet",
            {"check": ("all",), "resume_from": "0.28.0"},
            ["project", "train", "echo", "load", "features", "infer", "llapi", "gym", "resume"],
        ),
        (
            "simulated",
            {"check": ("all",), "trainer_config": ROOT},
            ["project", "train", "load", "features", "llapi", "gym", "config"],
        ),
        ("simulated", {"trainer_config": ROOT}, ["project", "train", "load", "features", "config"]),
        ("simulated", {"check": ("gym", "echo", "gym")}, ["gym", "echo"]),
    ],
)
def test_which_checks_run(player, settings, expected):
    settings = Settings(player=player, **settings)
    assert [check.name for check in checks.chosen(settings, players.named(settings, None, Progress()))] == expected
