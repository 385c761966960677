"""The findings of a comparison, in the terminal, in JUnit and in release notes."""

import xml.etree.ElementTree as ET

from compat_harness.diff import Comparison, Finding, Versions
from compat_harness.reports.findings import as_junit, as_text
from compat_harness.reports.release_notes import changes


def notes(*findings):
    return changes(Comparison(Versions("2.0.0", "0.26.0"), Versions("2.1.0", None), list(findings)))


def test_notes_group_breaks_under_what_the_user_must_do():
    removed = [
        Finding("break", "csharp-api", "member-removed", f"{name} was removed.", fix="Keep it.", action="Stop.")
        for name in "AB"
    ]
    for_the_maintainer = [
        Finding("break", "wire", "unbumped-protocol", "Raise the version."),
        Finding("warning", "wire", "logic-changed", "Logic changed.", fix="Settle it."),
    ]
    assert notes(*removed, *for_the_maintainer).split("\n\n") == [
        "## Breaking changes",
        "### C# API",
        "- **Stop.**\n  - A was removed.\n  - B was removed.",
        "These notes go from package 2.0.0 and trainer 0.26.0 to package 2.1.0.\n",
    ]


def test_text_from_the_source_stays_text():
    finding = Finding("break", "cli", "option-removed", "<b>[x](y)\x1b[31m\n# z")
    assert "- &lt;b&gt;\\[x\\](y) \\# z" in notes(finding)
    assert "<b>[x](y) # z" in as_text([finding])
    assert ET.fromstring(as_junit([finding]).encode()).find(".//failure") is not None


def test_unread_parts_are_never_a_clean_bill():
    finding = Finding("warning", "wire", "unread", "Unread at main: the schema.")
    assert "None in what could be read" in notes(finding)
    assert "Not compared" in notes(finding)
    assert "unread" in as_text([finding]).splitlines()[-1]
    assert ET.fromstring(as_junit([finding]).encode()).find(".//skipped") is not None
