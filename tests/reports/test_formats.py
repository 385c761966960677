"""Every format comes from one value, and keeps hostile text as text."""

import os
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness import __version__
from compat_harness.reports import document, github, grid, html, junit, markdown, terminal
from compat_harness.results import Gate, Reason, Report, Result, Verdict

HOSTILE = "</pre><script>document.title='owned'</script> | [x](http://x) `\n::error::owned\x1b[31m\x00\ud800 100%"
PASSED = Result("0.15.0", "0.15.0", "simulated", "train", Verdict.PASS, message="Fine.", run_id="1", rerun="again")
NASTY = replace(
    PASSED,
    csharp=HOSTILE,
    verdict=Verdict.FAIL,
    reason=Reason.PLAYER_CRASHED,
    message=HOSTILE,
    excerpt=HOSTILE,
    notes=[HOSTILE],
    evidence={"a": HOSTILE},
)
REPORT = Report(
    [PASSED, NASTY, replace(PASSED, python="0.16.0", verdict=Verdict.EXPECTED_FAIL)],
    gates=[Gate("tag", Verdict.ERROR, HOSTILE)],
)


def test_json_keeps_everything(tmp_path):
    (tmp_path / "r.json").write_text(document.render(REPORT))
    assert document.read(tmp_path / "r.json") == REPORT


@given(st.text(st.characters(), max_size=30))
def test_any_text_gives_legal_junit_and_a_whole_markdown_table(text):
    report = Report([replace(NASTY, python=text, message=text, excerpt=text)])
    assert len(ET.fromstring(junit.render(report).encode()).findall(".//failure")) == 1
    rows = [line for line in markdown.render(report).splitlines() if line.startswith("|")]
    assert [len(re.findall(r"\|", re.sub(r"\\.", "", row))) for row in rows] == [3, 3, 3]


def test_junit_suits_both_jenkins_and_gitlab():
    suite = ET.fromstring(junit.render(REPORT).encode()).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert {case.get("classname") for case in suite} == {"compat_harness.train", "compat_harness.release"}
    assert len({case.get("name") for case in suite}) == 4
    failure = suite.find(".//failure")
    assert "player-crashed" in failure.get("message")
    assert "again" in failure.text
    assert ET.fromstring(junit.render(Report([])).encode()).find(".//error") is not None


def test_markdown_terminal_and_annotations_cannot_be_taken_over():
    page, screen = markdown.render(REPORT), f"{terminal.headline(NASTY)}\n{terminal.body(NASTY)}"
    assert "<script" not in page
    assert "[x](" not in page
    assert "which the simulated player does not run" in page
    assert not re.search(r"^\s*::|[\x00\x1b]", page + screen, re.M)
    annotations = github.annotations(replace(REPORT, results=[NASTY] * 30))
    assert len(annotations) == 10
    assert all(re.fullmatch(r"::error title=[^:,\n]+::.*", line) for line in annotations)
    assert "100%25" in annotations[0]


@pytest.mark.parametrize(("trainers", "packages"), [(2, 2), (2, 12), (40, None)], ids=["grid", "compact", "sparse"])
def test_each_cell_of_the_page_links_to_its_details(trainers, packages, tmp_path):
    pairs = [(row, column) for row in range(trainers) for column in (range(packages) if packages else [row])]
    report = Report([replace(NASTY, python=f"0.{row}.0", csharp=f"1.{column}.0") for row, column in pairs])

    page = html.render(report, tmp_path)

    links = re.findall('<td class="fail"><a href="#(cell-\\d+)"', page)
    assert links == re.findall('<section id="(.+?)"', page)
    assert len(links) == len(pairs)
    assert not re.search("<script|[\x00\x1b]", page)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_the_page_in_a_browser(tmp_path):
    displays = "[...document.querySelectorAll('section')].map(section => getComputedStyle(section).display)"
    probe = f"<script>onload = () => document.body.dataset.shown = {displays}</script>"
    # With its policy lifted, the page has only its escaping to rely on, and our probe may run.
    page = re.sub("<meta http-equiv.*", "", html.render(REPORT, tmp_path))
    (tmp_path / "r.html").write_text(page.replace("</body>", f"{probe}</body>"), encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run"
    flags += " --disable-background-networking --disable-component-update --disable-sync"
    command = [
        "chromium",
        *flags.split(),
        f"--user-data-dir={tmp_path}/profile",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]
    dom = subprocess.run(
        [*command, "--dump-dom", f"{(tmp_path / 'r.html').as_uri()}#cell-1"],
        capture_output=True,
        text=True,
        timeout=120,
    ).stdout

    assert 'data-shown="none,block,none"' in dom
    assert "<title>ML-Agents compatibility</title>" in dom
    assert "&lt;/pre&gt;&lt;script&gt;" in dom
    assert ">fail: player-crashed</a>" in dom
    assert not re.search(r"src=|<link|href=\"[^#]", page)


def test_an_empty_shard_leaves_no_error_in_junit():
    suite = ET.fromstring(junit.render(Report([], extra={"shard": {}})).encode()).find("testsuite")
    assert [suite.get(count) for count in ("tests", "errors", "failures")] == ["1", "0", "0"]


def test_the_page_has_its_date_and_version_and_links_to_logs_beside_it(tmp_path):
    logs = {"trainer": str(tmp_path / "results/a #1/trainer.log"), "player": "javascript:alert(1)"}
    page = html.render(Report([replace(PASSED, log=logs["trainer"], logs=logs)]), tmp_path / "reports")
    assert re.search(rf"Written on \d{{4}}-\d\d-\d\d .* by compat-harness {re.escape(__version__)}", page)
    assert page.count('href="../results/a%20%231/trainer.log"') == 2
    assert 'href="javascript' not in page


@pytest.mark.parametrize(
    "render",
    [
        lambda report: html.render(report, Path()),
        markdown.render,
        lambda report: terminal.grid(grid.overview(report.results).grid, 100),
    ],
)
def test_sparse_results_take_room_in_proportion_to_their_number(render):
    def diagonal(count):
        return render(Report([replace(PASSED, python=f"p{n}", csharp=f"c{n}") for n in range(count)]))

    assert "c399" in diagonal(400)
    assert len(diagonal(400)) < 4.5 * len(diagonal(100))
