"""What becomes of a warning that asks for a run, once the gate has made that run."""

import pytest

from compat_harness.diff.finding import EITHER_WAY, NEW_TRAINER, OLD_TRAINER, PAYLOAD, SETTLE, Finding
from compat_harness.jobs.release.settling import settled
from compat_harness.reports import release_notes
from compat_harness.results import Result, Verdict
from tests.support.repository import edit
from tests.support.repository_memory import RUNTIME

AGENT = f"{RUNTIME}/Agent.cs"
RAN = {"methods_ran": {AGENT: "10-20"}, "side_channels": ["Stats"]}
OLD, NEW = ("0.28.0", "local"), ("local", "2.2.1-exp.1")


def warning(kind="logic-changed", where=AGENT, direction=OLD_TRAINER, **more):
    return Finding("warning", "wire", kind, "It changed.", where, direction, f"{SETTLE} a command", **more)


def result(pair=OLD, player="dotnet", verdict=Verdict.PASS):
    return Result(*pair, player, "echo", verdict, evidence=RAN)


@pytest.mark.parametrize(
    ("finding", "results", "said"),
    [
        (warning(lines=(12, 20)), [result()], None),
        (warning(lines=(12, 21, None)), [result()], "reached line 21 and what was removed"),
        (warning(lines=(12,)), [result(verdict=Verdict.EXPECTED_FAIL)], "did not pass"),
        (warning(lines=(12,)), [result(), result(verdict=Verdict.ERROR)], SETTLE),
        (warning(lines=(12,)), [result(player="simulated")], SETTLE),
        (warning(lines=(12,)), [result(("local", "local")), result(("0.27.0", "local"))], SETTLE),
        (warning(where="environment.py", direction=NEW_TRAINER, lines=(12,)), [result(NEW)], "only C# methods"),
        (warning(PAYLOAD, channel="Stats", direction=EITHER_WAY), [result(), result(NEW)], None),
        (warning(PAYLOAD, channel="Stats", direction=EITHER_WAY), [result()], SETTLE),
        (warning(PAYLOAD, channel="Analytics"), [result()], "no check carried"),
    ],
)
def test_a_warning_goes_only_when_its_own_pair_reached_the_change(finding, results, said):
    fixes = [each.fix for each in settled([finding], "release_19", results)]
    assert [said in fix for fix in fixes] == ([True] if said else [])


def test_the_report_drops_what_ran_and_the_notes_name_what_no_pair_ran(gate, repo):
    edit(repo, AGENT, "m_Reward = 0f", "m_Reward = 1f")

    def method(name, lines):
        return {"name": name, "path": "Other.cs", "lines": lines, "since": "HEAD", "stubbed": False}

    def answer(python, csharp, check):
        missed = [method("Other.Never", "1-2"), *([method("Other.Once", "3-4")] if python == "local" else [])]
        evidence = {"methods_ran": {AGENT: "1-999"}, "never_ran": missed}
        return {"verdict": Verdict.PASS, "evidence": evidence} if csharp == "local" else None

    report = gate(answer, player="dotnet")
    assert report.headline[0] == "Yes: this tree may be tagged."
    notes = release_notes.of_release(report)
    assert "Changed methods of the package that no check ran: Other.Never." in notes
    assert "Other.Once" not in notes
