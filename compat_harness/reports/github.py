"""GitHub Actions: annotations, and the step summary."""

import os

from compat_harness.reports import markdown, summary
from compat_harness.results import Report, Verdict
from compat_harness.system.text import one_line

MOST_ANNOTATIONS = 10
MOST_SUMMARY_BYTES = 1_000_000


def is_running_us() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true" or bool(os.environ.get("GITHUB_STEP_SUMMARY"))


def annotations(report: Report) -> list[str]:
    """GitHub shows ten errors a step, so failures come before what merely could not be tested."""
    found = [(gate.verdict, gate.name, gate.message) for gate in report.gates]
    found += [(r.verdict, f"{r.outcome}, {summary.title(r)}", r.message) for r in report.results]
    errors = [
        (title, text) for wanted in (Verdict.FAIL, Verdict.ERROR) for verdict, title, text in found if verdict is wanted
    ]
    if len(errors) > MOST_ANNOTATIONS:
        errors[MOST_ANNOTATIONS - 1 :] = [
            ("compat-harness", f"{len(errors) - MOST_ANNOTATIONS + 1} more are in the summary.")
        ]
    return [f"::error title={_property(title)}::{_data(text)}" for title, text in errors]


def step_summary(report: Report) -> str:
    whole = markdown.render(report).encode()
    if len(whole) <= MOST_SUMMARY_BYTES:
        return whole.decode()
    return whole[: whole.rindex(b"\n", 0, MOST_SUMMARY_BYTES)].decode() + "\n\nCut short; see the reports.\n"


def _data(text: str) -> str:
    return one_line(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
