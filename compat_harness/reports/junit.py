"""JUnit XML. Versions go in `name`, because Jenkins splits `classname` at its last dot."""

import io

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from compat_harness.reports import answers, summary, terminal
from compat_harness.results import Report, Verdict
from compat_harness.system.text import one_line

_MARKS = {Verdict.FAIL: Failure, Verdict.ERROR: Error, Verdict.SKIP: Skipped, Verdict.EXPECTED_FAIL: Skipped}


def render(report: Report) -> str:
    cases = []
    for results in answers.by_pair(report.results).values():
        [answer] = answers.of(results)
        for each in results:
            message, text = f"{each.outcome}. {each.message}", f"{terminal.body(each)}\n{answer.summary}"
            cases.append(case(each.check, summary.title(each), each.verdict, message, text, each.seconds))
    cases += [case("release", gate.name, gate.verdict, gate.message, one_line(gate.message)) for gate in report.gates]
    # A run that was cut short must not look green, and Jenkins fails a report with no cases.
    if report.interrupted:
        cases.append(case("run", "the whole run", Verdict.ERROR, "The run was interrupted.", ""))
    elif not cases and "shard" in report.extra:
        cases.append(case("run", "this shard", Verdict.SKIP, "No pair fell to this shard.", ""))
    elif not cases:
        cases.append(case("run", "the whole run", Verdict.ERROR, "Nothing ran.", ""))
    return document(cases)


def document(cases: list[TestCase]) -> str:
    suite = TestSuite("compat-harness")
    suite.add_testcases(cases)
    whole = JUnitXml()
    whole.add_testsuite(suite)
    whole.update_statistics()  # type: ignore[no-untyped-call]
    written = io.BytesIO()
    whole.write(written)
    return written.getvalue().decode()


def case(group: str, name: str, verdict: Verdict, message: str, text: str, seconds: float = 0.0) -> TestCase:
    test = TestCase(name, f"compat_harness.{one_line(group)}", seconds)
    if verdict in _MARKS:
        # Jenkins reads the attribute, and GitLab the text.
        mark = _MARKS[verdict](one_line(message), str(verdict))
        mark.text = f"{one_line(message)}\n{text}"
        test.result = [mark]
    else:
        test.system_out = text
    return test
