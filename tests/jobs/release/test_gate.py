"""The conditions of the release gate, with scripted runs that would all pass."""

import re
import subprocess

import pytest

from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import Exit
from compat_harness.jobs import release
from compat_harness.reports import html, markdown, release_notes
from compat_harness.results import Reason, Verdict
from compat_harness.settings.config_file import Block, Config
from tests.support import scripted
from tests.support.repository import commit, edit, field, git, rewrite_schema, write
from tests.support.repository_memory import ENVS, PACKAGE, RUNTIME, TRAINERS

ACADEMY = f"{RUNTIME}/Academy.cs"
EXPORTER = f"{TRAINERS}/torch/model_serialization.py"
ENGINE = f"{ENVS}/side_channel/engine_configuration_channel.py"


def unmet(report):
    return {gate.name: gate.verdict for gate in report.gates if gate.verdict is not Verdict.PASS}


def said(report, name):
    return next(gate.message for gate in report.gates if gate.name == name)


def test_a_sound_tree_may_be_tagged_and_what_was_accepted_is_said(gate, repo):
    report = gate()
    assert (report.exit_code, report.headline[0]) == (Exit.OK, "Yes: this tree may be tagged.")
    assert {(r.python, r.csharp) for r in report.results} == {
        ("local", "local"),
        ("local", "release_19"),
        ("0.28.0", "local"),
    }
    assert report.extra["release"] == {
        "ready": True,
        "commit": git(repo, "rev-parse", "HEAD"),
        "uncommitted": [f"{PACKAGE}/CHANGELOG.md"],
        "baseline": "release_19",
    }
    assert "real evidence" not in [each.name for each in report.gates]
    assert "simulated player was accepted" in said(report, "accepted evidence")


@pytest.mark.parametrize("player", ["simulated", "auto"])
def test_a_player_that_was_neither_named_nor_allowed_is_no_evidence(gate, player):
    report = gate(player=player, allow_simulated=False)
    assert (report.exit_code, unmet(report)) == (Exit.UNTESTED, {"real evidence": Verdict.ERROR})


def test_dotnet_evidence_includes_the_required_checks_and_says_that_there_was_no_editor(gate):
    report = gate(player="dotnet", check=("llapi",), allow_simulated=False)
    assert report.exit_code is Exit.OK
    assert [r.check for r in report.results[:5]] == ["train", "echo", "load", "features", "llapi"]
    assert "No Unity Editor was used" in said(report, "accepted evidence")


@pytest.mark.parametrize(("excused", "left"), [("0.28.0", {}), ("local", {"own pair works": Verdict.FAIL})])
def test_a_known_break_excuses_an_old_partner_and_not_the_tree_itself(gate, excused, left):
    report = gate(lambda python, csharp, check: Verdict.EXPECTED_FAIL if python == excused else None)
    assert unmet(report) == left


def test_untested_means_no(gate):
    report = gate(lambda python, csharp, check: Verdict.SKIP if python != "local" else None)
    assert (report.exit_code, unmet(report)) == (Exit.UNTESTED, {"all tested": Verdict.ERROR})


@pytest.mark.parametrize(
    ("path", "old", "new", "condition", "verdict"),
    [
        (ACADEMY, '"1.5.0"', '"1.6.0"', "same protocol", Verdict.FAIL),
        ("gym-unity/gym_unity/__init__.py", '"0.28.0"', '"0.29.0"', "Python versions agree", Verdict.FAIL),
        (f"{PACKAGE}/package.json", "2.2.1-exp.1", "2.3.0", "package versions agree", Verdict.FAIL),
        ("ml-agents/mlagents/trainers/ghost/trainer.py", "class ", "class (", "source is whole", Verdict.ERROR),
        (
            f"{RUNTIME}/Communicator/RpcCommunicator.cs",
            "!info.done",
            "Wanted(info)",
            "no silent wire break",
            Verdict.ERROR,
        ),
        ("ml-agents/mlagents/trainers/torch/networks.py", "VERSION = 3", "VERSION = 4", "halves agree", Verdict.FAIL),
        (EXPORTER, '"discrete_actions"', '"choices"', "halves agree", Verdict.FAIL),
        (EXPORTER, "put_names", "puts", "halves agree", Verdict.ERROR),
    ],
)
def test_faults_that_the_runs_alone_would_pass(gate, repo, path, old, new, condition, verdict):
    edit(repo, path, old, new)
    report = gate()
    assert unmet(report) == {condition: verdict}
    assert report.headline[0].startswith("No")


def test_csharp_that_does_not_parse(gate, repo):
    edit(repo, f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs", "return null;", "{")
    assert unmet(gate()) == {"source is whole": Verdict.ERROR, "C# follows its API": Verdict.ERROR}


def test_a_module_that_the_wheel_would_lack(gate, repo):
    edit(repo, "ml-agents/setup.py", "find_namespace_packages", "find_packages")
    (repo / TRAINERS / "poca/__init__.py").unlink()
    report = gate(wheels=True)
    assert unmet(report) == {"wheels are whole": Verdict.FAIL}
    assert f"{TRAINERS}/poca/trainer.py" in said(report, "wheels are whole")


def test_the_trainer_that_runs_is_what_the_wheels_hold(repo):
    write(repo, {f"{ENVS}/table.json": "{}"})
    resolver = scripted.pipeline(repo=repo).resolver
    release.examine(resolver, Config())
    files = resolver.trainer(parse_trainer("local")).snapshot.sources.files
    assert f"{ENVS}/environment.py" in files
    assert f"{ENVS}/table.json" not in files


def test_a_distribution_that_does_not_build(gate, repo):
    edit(repo, "gym-unity/setup.py", "setup(", "open('ABSENT.md')\nsetup(")
    report = gate(lambda python, csharp, check: Verdict.ERROR if python == "local" else None, wheels=True)
    assert unmet(report)["wheels are whole"] is Verdict.ERROR
    assert "gym-unity" in said(report, "wheels are whole")


@pytest.mark.parametrize(
    ("call", "verdict"), [("dial.Turn()", Verdict.FAIL), ("Each(one => one.Turn())", Verdict.ERROR)]
)
def test_editor_code_that_calls_a_renamed_method(gate, repo, call, verdict):
    sensor = "namespace Unity.MLAgents { public class Dial { internal void Turn() { } } }"
    editor = "namespace Unity.MLAgents.Editor { class DialEditor { void Draw(Dial dial) { CALL; } } }"
    write(repo, {f"{RUNTIME}/Dial.cs": sensor, f"{PACKAGE}/Editor/DialEditor.cs": editor.replace("CALL", call)})
    baseline = commit(repo, "Add a dial")
    edit(repo, f"{RUNTIME}/Dial.cs", "Turn", "Spin")
    report = gate(baseline=baseline)
    assert unmet(report) == {"C# follows its API": verdict}
    assert re.match(r"Line 1 of DialEditor.cs .* Dial.Turn\(\)", said(report, "C# follows its API"))


def test_a_port_flag_that_changes_under_a_new_name(gate, repo):
    edit(repo, ACADEMY, "k_PortCommandLineFlag", "k_Argument")
    edit(repo, ACADEMY, "--mlagents-port", "--trainer-port")
    assert unmet(gate()) == {"halves agree": Verdict.FAIL, "no silent wire break": Verdict.FAIL}


def test_a_wire_break_without_a_bump(gate, repo):
    rewrite_schema(repo, lambda schema: setattr(field(schema["AgentInfoProto"], "group_reward"), "number", 70))
    assert unmet(gate()) == {"no silent wire break": Verdict.FAIL}


def test_a_merge_is_refused_until_it_is_finished(gate, repo):
    git(repo, "checkout", "--quiet", "-b", "other")
    edit(repo, ACADEMY, '"1.5.0"', '"1.6.0"')
    commit(repo, "One way")
    git(repo, "checkout", "--quiet", "main")
    edit(repo, ACADEMY, '"1.5.0"', '"1.5.1"')
    commit(repo, "Another way")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    assert subprocess.run(["git", *identity, "merge", "other"], cwd=repo, capture_output=True).returncode == 1

    report = gate()
    assert unmet(report).keys() >= {"source is whole", "same protocol", "no silent wire break"}
    assert f"{ACADEMY} holds conflict markers" in said(report, "source is whole")

    git(repo, "checkout", "release_19", "--", ACADEMY)
    assert said(gate(), "source is whole") == "A merge is under way: finish or abort it."


@pytest.mark.parametrize(
    ("answer", "cleared"),
    [
        (None, False),
        ({"verdict": Verdict.PASS, "evidence": {"side_channels": ["StatsSideChannel"]}}, False),
        ({"verdict": Verdict.EXPECTED_FAIL, "evidence": {"side_channels": ["EngineConfigurationChannel"]}}, False),
        ({"verdict": Verdict.PASS, "evidence": {"side_channels": ["EngineConfigurationChannel"]}}, True),
    ],
)
def test_a_payload_that_one_half_changes_blocks_until_its_values_arrive(gate, repo, answer, cleared):
    edit(repo, ENGINE, "write_float32(time_scale)", "write_int32(time_scale)")
    report = gate(lambda *asked: answer, config=Config(matrix=(Block(("local",), ("local",)),)))
    assert unmet(report).get("changed payloads arrive") == (None if cleared else Verdict.FAIL)
    assert report.extra["release"]["ready"] is cleared
    assert "EngineConfigurationChannel" in said(report, "changed payloads arrive")


def test_the_maintainer_sees_warnings_and_the_reader_sees_versions(gate, repo, tmp_path):
    for module in (ENVS, "ml-agents/mlagents/trainers", "gym-unity/gym_unity"):
        edit(repo, f"{module}/__init__.py", '"0.28.0"', '"0.29.0.dev0"')
    edit(repo, f"{RUNTIME}/Agent.cs", "m_Reward = 0f", "m_Reward = 1f")
    edit(repo, f"{PACKAGE}/package.json", '"2020.3"', '"2021.3"')
    report = gate()

    assert report.headline[0] == "Yes: this tree may be tagged. Read the 1 break and 4 warnings first."
    for page in (markdown.render(report), html.render(report, tmp_path)):
        assert "development version 0.29.0.dev0" in page
        assert "Agent.NotifyAgentDone" in page
    notes = release_notes.of_release(report)
    assert "| Trainer / Unity package | 2.2.1-exp.1 (this release) | 2.2.1-exp.1 |" in notes
    assert "| 0.29.0.dev0 (this release) | yes | yes |\n| 0.28.0 | yes |  |" in notes
    assert "**Upgrade the project to Unity 2021.3 or later.**" in notes
    assert [word for word in ("local", "release_19", "Settle", "tagged", "Draft") if word in notes] == []


def test_notes_of_a_refused_tree_are_marked_as_a_draft(gate):
    notes = release_notes.of_release(
        gate(lambda python, csharp, check: Reason.NO_UPDATE if csharp != "local" else None)
    )
    assert notes.startswith("**Draft")
    assert "| yes | no: no-update |" in notes


@pytest.mark.trainer
def test_the_command_line(judged, repo, tmp_path):
    write(repo, {"compat.yaml": "matrix: [{python: local, csharp: local}]"})
    edit(repo, f"{RUNTIME}/Agent.cs", "m_Reward = 0f", "m_Reward = 1f")
    flags = ["--player=simulated", "--allow-simulated", "--check=llapi", "--baseline=Release 19"]
    run = judged("release-check", *flags, f"--markdown={tmp_path}/notes.md", cwd=repo)

    assert (run.returncode, run.report["release"]["baseline"]) == (0, "Release 19")
    assert "Agent.NotifyAgentDone" in run.stdout
    assert run.stdout.splitlines()[-1].startswith("Yes")
    (tmp_path / "report.json").rename(tmp_path / "gate.json")
    assert judged("merge", "gate.json", "--markdown=again.md").returncode == 0
    assert (tmp_path / "again.md").read_text() == (tmp_path / "notes.md").read_text()
