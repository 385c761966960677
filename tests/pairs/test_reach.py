"""The changed methods that no check ran, on our own small package."""

import pytest

from compat_harness.pairs import reach
from tests.support import working_package
from tests.support.repository import edit
from tests.support.working_package import RUNTIME, TRAINER

pytestmark = [pytest.mark.trainer, pytest.mark.dotnet]

AGENT = f"{RUNTIME}/Agent.cs"
STATEMENT = "void CountStep() => StepCount++;"
NEW_MEMBERS = """\
void CountStep() { foreach (var step in Steps<int>()) { StepCount += step; } Steps(); }
IEnumerable<int> Steps<T>() { yield return Half; }
void Steps() { using (new Unity.Profiling.ProfilerMarker("Steps").Auto()) UnityEngine.Assertions.Assert.IsTrue(true); }
void Steps(int overload) { }
int Half { get => 1; set { } }
void Listen() { Microphone.End(null); }
"""


def test_the_answer_names_the_changed_methods_that_no_check_of_the_pair_ran(judged, tmp_path):
    root = working_package.with_project(tmp_path / "ml-agents")
    edit(root, AGENT, STATEMENT, NEW_MEMBERS.replace("Unity.Profiling", "global::Unity.Profiling"))
    # Only `echo` runs the first of these, and only `load` the second.
    edit(root, f"{RUNTIME}/SimpleMultiAgentGroup.cs", "RegisterAgent(Agent agent)", "RegisterAgent(Agent agent )")
    edit(root, f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs", "CheckModel(", "CheckModel( ")

    run = judged(f"--python={TRAINER}", "--player=dotnet", cwd=root)

    evidence = [result["evidence"] for result in run.report["results"]]
    [answer] = run.report["answers"]
    assert answer["verdict"] == "pass"
    assert "code that changed since HEAD, and never ran: Agent.Steps and Agent.Half" in answer["not_tested"]
    assert answer["summary"].count("Agent.Listen") == 1
    for each in evidence:
        assert [method["name"] for method in each["never_ran"]] == ["Agent.Steps", "Agent.Half", "Agent.Listen"]
    lines = (root / AGENT).read_text().splitlines()
    first = next(number for number, line in enumerate(lines, start=1) if "void CountStep" in line)
    assert [reach.reached(evidence, AGENT, first + offset) for offset in range(6)] == [True] * 3 + [False] * 3
