"""Stored reports: those of the first release keep their meaning, and a damaged one is refused with its fault."""

import json
from pathlib import Path

import pytest

from compat_harness.errors import Exit, UsageError
from compat_harness.reports import document, formats

DATA = Path(__file__).parent.parent / "data"
SHARD, GATE = DATA / "report-format-1.json", DATA / "release-check-format-1.json"


@pytest.mark.parametrize(("path", "status"), [(SHARD, Exit.INCOMPATIBLE), (GATE, Exit.INCOMPATIBLE)])
def test_a_report_of_the_first_release_merges_and_means_the_same(judged, tmp_path, path, status):
    stored = json.loads(path.read_text())
    merged = judged("merge", path, "--html=all.html", "--junit=all.xml", "--markdown=all.md")
    assert merged.returncode == status
    for key in stored.keys() - {"harness", "shard", "results"}:
        assert merged.report[key] == stored[key]
    assert all(was.items() <= now.items() for was, now in zip(stored["results"], merged.results, strict=True))
    assert all(gate["name"] in (tmp_path / "all.md").read_text() for gate in stored["gates"])


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("shared_with", {"python": "0.29.0"}, "results.0.shared_with.csharp"),
        ("shared_with", "0.29.0", "results.0.shared_with"),
        ("verdict", "passed", "results.0.verdict"),
        ("seconds", "1.5", "results.0.seconds"),
        ("notes", "one", "results.0.notes"),
        ("logs", {"trainer": None}, "results.0.logs.trainer"),
    ],
)
def test_a_wrong_field_of_a_result_is_named(tmp_path, field, value, said):
    stored = json.loads(SHARD.read_text())
    stored["results"][0][field] = value
    (tmp_path / "r.json").write_text(json.dumps(stored))
    with pytest.raises(UsageError, match=f"not a report of this harness. At {said}:"):
        document.read(tmp_path / "r.json")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not whole JSON"),
        ("[" * 100_000, "not whole JSON"),
        ("[]", "no `schema`"),
        ('{"schema": 2}', "report format 2"),
        ('{"schema": 1, "old": "a", "new": "b", "findings": []}', "no results of runs"),
        ('{"schema": 1, "results": [], "interrupted": "no"}', "At interrupted"),
        ('{"schema": 1, "results": [], "findings": null}', "At findings"),
        ('{"schema": 1, "results": [], "tested_versions": {"python": {}, "csharp": {}}}', "needs `release`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_report_of_runs(tmp_path, text, said):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(UsageError, match=said):
        document.read(tmp_path / "r.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_as_windows_tools_save_it(tmp_path, encoding):
    (tmp_path / "r.json").write_text(SHARD.read_text(), encoding=encoding, newline="\r\n")
    assert document.read(tmp_path / "r.json") == document.read(SHARD)


def test_fields_that_a_later_release_adds_stop_no_format(tmp_path):
    stored = json.loads(GATE.read_text())
    for part in (stored, stored["release"], *stored["results"], *stored["gates"], *stored["findings"]):
        part["later"] = [1]
    (tmp_path / "r.json").write_text(json.dumps(stored))
    report = document.read(tmp_path / "r.json")
    assert report.results == document.read(GATE).results
    assert formats.write(report, {name: tmp_path / f"out.{name}" for name in formats.RENDERERS}) == []
