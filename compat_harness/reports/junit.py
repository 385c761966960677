"""JUnit XML. Versions go in `name`, because Jenkins splits `classname` at its last dot."""

import io

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from compat_harness.reports import summary, terminal
from compat_harness.results import Report, Verdict
from compat_harness.system.text import one_line

_MARKS = {Verdict.FAIL: Failure, Verdict.ERROR: Error, Verdict.SKIP: Skipped, Verdict.EXPECTED_FAIL: Skipped}


def render(report: Report) -> str:
    cases = [
        _case(r.check, summary.title(r), r.verdict, f"{r.outcome}. {r.message}", terminal.body(r), r.seconds)
        for r in report.results
    ]
    cases += [_case("release", gate.name, gate.verdict, gate.message, one_line(gate.message)) for gate in report.gates]
    # Jenkins fails a report with no cases, and a run that was cut short must not look green.
    if report.interrupted or not cases:
        words = "The run was interrupted." if report.interrupted else "Nothing ran."
        cases.append(_case("run", "the whole run", Verdict.ERROR, words, words))
    suite = TestSuite("compat-harness")
    suite.add_testcases(cases)
    document = JUnitXml()
    document.add_testsuite(suite)
    document.update_statistics()  # type: ignore[no-untyped-call]
    written = io.BytesIO()
    document.write(written)
    return written.getvalue().decode()


def _case(group: str, name: str, verdict: Verdict, message: str, text: str, seconds: float = 0.0) -> TestCase:
    case = TestCase(name, f"compat_harness.{one_line(group)}", seconds)
    if verdict in _MARKS:
        # Jenkins reads the attribute, and GitLab the text.
        mark = _MARKS[verdict](one_line(message), str(verdict))
        mark.text = f"{one_line(message)}\n{text}"
        case.result = [mark]
    else:
        case.system_out = text
    return case
