"""Real sessions: our own package with a recorder added, and a real trainer with bugs that 3DBall does not show."""

from pathlib import Path

import pytest

from compat_harness.checks.features import kinds
from tests.support import working_package
from tests.support.repository import edit, write
from tests.support.runs import LATE, outcome
from tests.support.working_package import RUNTIME

pytestmark = pytest.mark.trainer

TRAINERS = "ml-agents/mlagents/trainers"
REPORT = "            m_Info.reward = 0;"
RECORD = "GetComponent<Demonstrations.DemonstrationRecorder>()?.Add(m_Info, sensors, m_Actions);\n"

# By the kind that each breaks: a file, what it says, what it is made to say, and words of the verdict.
BUGS = {
    "discrete actions": (
        "torch/action_model.py",
        "discrete_out = torch.cat(discrete_out_list, dim=1)",
        "discrete_out = torch.cat(discrete_out_list[:2], dim=1)",
        "2 values in discrete_actions, and the player needs 3",
    ),
    "memory": (
        "torch/networks.py",
        "export_out += [memories_out]",
        "export_out += [memories_out[:, :, :4]]",
        "4 values",
    ),
    "hybrid actions": (
        "policy/torch_policy.py",
        "if decision_requests.action_mask is not None:",
        "if not self.behavior_spec.action_spec.continuous_size and decision_requests.action_mask is not None:",
        "which it had masked",
    ),
    "groups": ("agent_processor.py", "done=isinstance(step, TerminalStep)", "done=False", "a group mate that left"),
    "SAC": ("sac/trainer.py", "policy_was_updated = self._update_sac_policy()", "policy_was_updated = False", "update"),
    "a curriculum": ("settings.py", "if progress > self.threshold:", "if False:", "the agents read [2.5]"),
    "histograms": (
        "agent_processor.py",
        "== StatsAggregationMethod.HISTOGRAM:",
        "== StatsAggregationMethod.HISTOGRAM:\n                    pass\n                elif False:",
        "never reached",
    ),
    "summed stats": ("stats.py", "return self.sum\n", "return self.mean\n", "a multiple of 3"),
    "demonstrations": (
        "demo_loader.py",
        "= next_decision_step.reward[0]",
        "= -next_decision_step.reward[0]",
        "the reward",
    ),
}


@pytest.fixture
def recording(tmp_path):
    root = working_package.with_project(tmp_path / "ml-agents")
    recorder = Path(__file__).with_name("DemonstrationRecorder.cs")
    write(root, {f"{RUNTIME}/{recorder.name}": recorder.read_text()})
    edit(root, f"{RUNTIME}/Agent.cs", REPORT, RECORD + REPORT)
    return root


@pytest.mark.dotnet
def test_every_kind_trains_and_what_the_package_lacks_is_not_tested(judged, recording):
    run = judged(f"--python={LATE}", "--player=dotnet", "--check=features", cwd=recording)
    assert outcome(run) == (0, "pass", None)
    lacking = ["ray sensors", "goal signals"]
    assert run.result["evidence"]["kinds"] == [kind.name for kind in kinds.EVERY if kind.name not in lacking]
    assert run.result["evidence"]["load"] == "checked by the C#"
    assert "agents with ray sensors and goal signals, which a half lacks" in run.answer["not_tested"]


@pytest.mark.dotnet
def test_each_bug_is_put_down_to_its_kind_of_agent(judged, recording):
    for path, old, new, _ in BUGS.values():
        edit(recording, f"{TRAINERS}/{path}", old, new)
    run = judged("--player=dotnet", "--check=features", "--no-control", cwd=recording)
    assert outcome(run) == (1, "fail", "model-invalid")
    assert "for agents with discrete actions (model-invalid)" in run.answer["summary"]
    failures = {each["kind"]: each for each in run.result["evidence"]["troubles"]}
    assert set(failures) == {*BUGS, kinds.CONTINUOUS_MEMORY.name}
    assert [kind for kind, (*_, words) in BUGS.items() if words not in failures[kind]["message"]] == []


def test_on_the_simulated_player_a_known_break_stops_no_other_kind_and_is_reported_once(judged):
    run = judged(f"--python={LATE}", "--csharp=3.0.0", "--player=simulated", "--check=echo", "--check=features")
    by_check = {result["check"]: result for result in run.results}
    assert [name for name, result in by_check.items() if result["verdict"] == "fail"] == ["echo"]
    assert {"groups", "self-play", "SAC"} <= set(by_check["features"]["evidence"]["kinds"])
    assert "agents with images and a ResNet encoder, with which this pair is known to fail" in run.answer["not_tested"]
