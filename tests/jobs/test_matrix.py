"""Many pairs: selection, sharing, expectations, shards and the release gate."""

import json
import signal

import pytest

from compat_harness.compatibility import catalog
from tests.support.runs import EARLY, LATE, eventually, in_background

QUICK = ["--player=simulated", "--check=llapi"]


def cells(run):
    return {(r["python"], r["csharp"]): r["reason"] or r["verdict"] for r in run.results}


def listed(harness, *flags, **options):
    run = harness("matrix", "--list", *flags, **options)
    assert run.returncode == 0, run.stderr
    return [tuple(line.split("\t")) for line in run.stdout.splitlines()]


def test_selection(harness, tmp_path, repo):
    assert len(listed(harness, "--python=all", "--csharp=all")) == len(catalog.trainers()) * len(catalog.packages())
    assert listed(harness, "--python=0.15.*", "--python=0.15") == [("0.15.0", "0.15.0"), ("0.15.1", "0.15.1")]
    assert listed(harness, "--csharp=>=3,<=4.0.0") == [
        ("1.0.0", "release_21"),
        ("1.1.0", "release_22"),
        ("1.1.0", "release_23_tag"),
    ]
    (repo / "compat.yaml").write_text("matrix:\n  - {python: [0.15.0, 0.20], csharp: local}\n")
    assert listed(harness, cwd=repo) == [("0.15.0", "local"), ("0.20", "local")]
    assert listed(harness, "--csharp=release_1", cwd=repo) == [("local", "release_1")]


@pytest.mark.parametrize(
    "flags", [[], ["--python=>9"], ["--python=>=x"], ["--python=all", "--shard=0/2"], ["--python=0.2"]]
)
def test_selecting_nothing_is_a_usage_error(harness, flags):
    assert harness("matrix", *flags).returncode == 2


@pytest.mark.trainer
def test_cells_with_the_same_inputs_share_a_run_and_a_failure_stops_nothing(judged, tmp_path):
    summary = tmp_path / "summary.md"
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    packages = [f"--csharp={name}" for name in ("0.15.0", "release_17", "release_18", "release_19")]
    run = judged("matrix", f"--python={LATE}", *packages, *QUICK, env=github)

    assert run.returncode == 1
    assert list(cells(run).values()) == ["handshake-refused", "pass", "pass", "pass"]
    owners = [r for r in run.results[1:] if not r["shared_with"]]
    assert [r["csharp"] for r in owners] == ["release_17", "release_19"]  # Release 19 declares another side channel.
    assert run.results[2]["shared_with"] == {"python": LATE, "csharp": "release_17", "run_id": run.results[1]["run_id"]}
    assert "::error title=fail%3A handshake-refused" in run.stdout
    assert "| 0.29.0 | fail: handshake-refused | pass |" in summary.read_text()


@pytest.mark.trainer
def test_an_interrupted_matrix_reports_what_finished_and_continues(judged, tmp_path):
    flags = [
        "matrix",
        f"--python={LATE}",
        "--csharp=release_19",
        "--csharp=release_1",
        "--csharp=release_7",
        "--csharp=release_11",
        "-j1",
        *QUICK,
    ]
    with in_background(*flags, "--json=first.json", cwd=tmp_path) as first:
        eventually(lambda: list(tmp_path.glob("compat-results/matrix-*.jsonl")))
        first.send_signal(signal.SIGINT)
        assert first.wait(60) == 130
    partial = json.loads((tmp_path / "first.json").read_text())
    assert partial["interrupted"]
    assert 0 < len(partial["results"]) < 4

    second = judged(*flags, "--continue")
    assert (second.returncode, len(second.results)) == (0, 4)
    assert second.results[0]["run_id"] == partial["results"][0]["run_id"]
    assert judged(*flags[:3], *QUICK, "--continue", "--seed=2").result["run_id"] != partial["results"][0]["run_id"]


@pytest.mark.trainer
def test_shards_merge_into_the_whole_and_nothing_less(harness, judged, tmp_path):
    flags = ["matrix", f"--python={EARLY}", f"--python={LATE}", "--csharp=0.15.0", "--csharp=release_19", *QUICK]
    for name, more in {"1": ["--shard=1/2"], "2": ["--shard=2/2"], "foreign": ["--shard=2/2", "--seed=5"]}.items():
        assert harness(*flags, *more, f"--json={name}.json").returncode == 1
    (tmp_path / "junk.json").write_text('{"schema": 1, "results": [{"verdict": "pass"}]}')

    merged = judged("merge", "2.json", "1.json", "--html=all.html", "--junit=all.xml", "--markdown=all.md")
    assert merged.returncode == 1
    assert list(cells(merged).items()) == [
        ((EARLY, "0.15.0"), "pass"),
        ((EARLY, "release_19"), "handshake-refused"),
        ((LATE, "0.15.0"), "handshake-refused"),
        ((LATE, "release_19"), "pass"),
    ]
    assert all((tmp_path / f"all.{kind}").stat().st_size for kind in ("html", "xml", "md"))
    for reports, words in {
        "1": "Missing shard 2/2",
        "1 1 2": "duplicated",
        "1 foreign": "foreign",
        "1 junk": "not a report",
    }.items():
        refused = harness("merge", *(f"{name}.json" for name in reports.split()))
        assert refused.returncode == 2
        assert words in refused.stderr
