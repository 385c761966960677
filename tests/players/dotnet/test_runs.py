"""`--player=dotnet` from the command line, with a real trainer and our own small package."""

from pathlib import Path

import psutil
import pytest

from compat_harness.packages import registry
from compat_harness.session.silence import PLAYER_PATIENCE
from compat_harness.source import places
from tests.support import working_package
from tests.support.registry import serving
from tests.support.repository import commit, edit, git, write
from tests.support.runs import alive, eventually, everything_in, in_background, outcome, signals
from tests.support.working_package import AGENTS_IN_SCENE, GAME_AGENT, RUNTIME, TRAINER, VERSION

pytestmark = [pytest.mark.trainer, pytest.mark.dotnet]

PAIR = (f"--python={TRAINER}", "--player=dotnet")
ACADEMY = f"{RUNTIME}/Academy.cs"
AGENT = f"{RUNTIME}/Agent.cs"
COMMUNICATOR = f"{RUNTIME}/Communicator/RpcCommunicator.cs"

# By name: a file, a statement in it, and what runs just before that statement.
FAULTS = {
    "gap": (AGENT, "m_Info.reward = 0;", "try { Microphone.End(null); } catch { }"),
    "package-throws": (AGENT, "OnActionReceived(m_Actions);", 'throw new ArgumentException("No such action.");'),
    "game-throws": (
        GAME_AGENT,
        "AddReward(hasFallen",
        "if (StepCount == 3) { ball.GetComponent<Agent>().EndEpisode(); }",
    ),
    "never-dials": (ACADEMY, "if (flag < 0)", "return;"),
    "refuses": (
        COMMUNICATOR,
        "UnityEngine.Random.InitState(",
        'Debug.LogWarning("This trainer is incompatible with me."); return null;',
    ),
    "hangs": (
        AGENT,
        "m_WantsDecision = false;\n            }",
        'Debug.Log("Hung."); System.Threading.Thread.Sleep(-1);',
    ),
}


@pytest.fixture
def project(tmp_path):
    return working_package.with_project(tmp_path / "ml-agents")


@pytest.fixture
def package(tmp_path):
    return working_package.alone(tmp_path / "package")


@pytest.fixture
def published(monkeypatch):
    """A registry that has the package. The usual cache holds the trainer, so the download is removed from it after."""
    with serving({VERSION: working_package.package_files()}) as server:
        monkeypatch.setenv(registry.VARIABLE, server.url)
        yield server
        registry._entry(places.PACKAGE, VERSION).remove()


@pytest.fixture
def faulty(project):
    """Holds every fault, uncommitted. An argument of the player's turns one on, so that one build serves them all."""
    for name, (path, statement, fault) in FAULTS.items():
        is_on = f'System.Environment.CommandLine.Contains("--fault={name}")'
        edit(project, path, statement, f"if ({is_on}) {{ {fault} }}\n{statement}")
    return project


@pytest.fixture
def with_fault(judged, faulty):
    def run(name):
        return judged(*PAIR, "--check=llapi", "--no-control", "--env-args", f"--fault={name}", cwd=faulty)

    return run


def agents_in(result):
    return [behavior["agents"] for behavior in result["evidence"]["behaviors"]]


def test_in_a_checkout_the_default_is_to_train_echo_and_load_on_the_real_csharp(judged, project):
    before = everything_in(project)

    run = judged(f"--python={TRAINER}", cwd=project)

    assert run.returncode == 0
    assert [(each["check"], each["player"]) for each in run.results] == [
        (name, "dotnet") for name in ("train", "echo", "load", "features")
    ]
    assert "Unity itself, since the C# ran on .NET" in run.answer["not_tested"]
    train = run.results[0]
    assert agents_in(train) == [AGENTS_IN_SCENE]
    assert Path(train["model"]).name == "3DBall.onnx"
    assert everything_in(project) == before


def test_a_package_from_the_registry_trains_our_agents_in_two_players(judged, published):
    run = judged(*PAIR, f"--csharp={VERSION}", "--check=train", "--num-envs=2", "--steps=300")

    assert outcome(run) == (0, "pass", None)
    assert published.requests[-1].endswith(f"{VERSION}.tgz")
    assert run.result["evidence"]["player_exits"] == [0, 0]
    assert any("the harness's own agents ran" in note for note in run.result["notes"])


def test_the_scripted_checks_and_resume(judged, project):
    checks = ["llapi", "gym", "resume"]

    run = judged(*PAIR, *(f"--check={name}" for name in checks), f"--resume-from={TRAINER}", cwd=project)

    assert [(each["check"], each["verdict"]) for each in run.results] == [(name, "pass") for name in checks]
    assert [agents_in(each) for each in run.results] == [[AGENTS_IN_SCENE], [1], [AGENTS_IN_SCENE]]


def test_csharp_that_does_not_compile_fails_before_any_trainer_is_installed(judged, project):
    statement = "void CountStep() => StepCount++;"
    line = (project / AGENT).read_text(encoding="utf-8").split(statement)[0].count("\n") + 1
    edit(project, AGENT, statement, statement.rstrip(";"))

    # No cache holds a trainer with the dependencies of this day.
    run = judged(*PAIR, "--deps=2022-05-17", "--check=train", cwd=project)

    assert outcome(run) == (1, "fail", "csharp-broken")
    assert f"{AGENT}:{line}" in run.result["message"]
    assert "; expected" in run.result["message"]
    assert "install" not in run.stderr


def test_a_gap_that_is_reached_is_no_verdict_even_inside_a_catch_block(with_fault):
    run = with_fault("gap")
    assert outcome(run) == (125, "error", None)
    assert "Microphone" in run.result["message"]
    assert "Agent.Report" in run.result["message"]


@pytest.mark.parametrize(
    ("fault", "reason", "words"),
    [
        ("refuses", "handshake-refused", "This trainer is incompatible with me."),
        ("never-dials", "never-connected", "given up"),
    ],
)
def test_a_package_that_goes_on_alone_is_not_waited_for(with_fault, fault, reason, words):
    run = with_fault(fault)
    assert outcome(run) == (1, "fail", reason)
    assert words in run.result["message"]
    assert run.result["seconds"] < PLAYER_PATIENCE


def test_an_exception_from_the_package_fails(with_fault):
    run = with_fault("package-throws")
    assert outcome(run) == (1, "fail", "player-error")
    assert "Agent.Act: ArgumentException: No such action." in run.result["message"]


def test_an_exception_from_the_game_is_a_note(with_fault):
    run = with_fault("game-throws")
    assert outcome(run) == (0, "pass", None)
    assert "the rest of Ball3DAgent.OnActionReceived, where the game's own code threw" in run.stdout


@pytest.mark.parametrize("how", signals("SIGINT", "SIGKILL"))
def test_a_hung_player_does_not_outlive_the_harness(faulty, how):
    with in_background(*PAIR, "--check=llapi", "--env-args", "--fault=hangs", cwd=faulty) as harness:
        eventually(lambda: any(b"Hung." in log.read_bytes() for log in faulty.glob("compat-results/*/player.log")))
        family = psutil.Process(harness.pid).children(recursive=True)
        assert "dotnet" in [process.name() for process in family]
        harness.send_signal(how)
        harness.wait(60)

    eventually(lambda: not any(alive(process.pid) for process in family), 30)


def test_matrix_and_bisect_find_a_commit_that_only_running_shows(judged, package):
    git(package, "tag", "good")
    edit(package, "Runtime/Communicator/GrpcExtensions.cs", "Reward = info.reward,", "Reward = 0,")
    culprit = commit(package, "Lose the reward")
    write(package, {"Runtime/notes.txt": "This changes nothing that is compiled."})
    commit(package, "Add notes")
    flags = [*PAIR, f"--repo={package}", "--check=echo", "--no-control"]

    matrix = judged("matrix", *flags, "--csharp=good", "--csharp=main")
    bisect = judged("bisect", *flags, "--side=csharp", "--good=good", "--bad=main")

    assert [(each["csharp"], each["reason"]) for each in matrix.results] == [("good", None), ("main", "values-differ")]
    assert (bisect.returncode, bisect.report["first_bad"]) == (0, culprit)
    assert "compile" not in bisect.stderr
