"""The Unity path, against a fake Editor."""

import json
import re
import shutil
from pathlib import Path

import pytest

from compat_harness.players import unity_platforms
from compat_harness.system import cache
from tests.support import fake_editor, games
from tests.support.repository import commit, edit, git, write
from tests.support.runs import EARLY, LATE, eventually, everything_in, in_background, outcome

pytestmark = pytest.mark.trainer

ACADEMY = "com.unity.ml-agents/Runtime/Academy.cs"
OVERRIDER = "Project/Assets/ML-Agents/Examples/SharedAssets/Scripts/ModelOverrider.cs"


@pytest.fixture(autouse=True)
def _remove_the_builds(tmp_path):
    """The usual cache is used for its trainers. A build is keyed by its Editor, so every test makes its own."""
    yield
    for editor in tmp_path.glob("Unity*/**/Unity"):
        for call in fake_editor.calls(editor):
            cache.Entry("players", Path(call["project"]).parents[1].name).remove()


@pytest.fixture
def built(judged, repo, tmp_path):
    editor = tmp_path / "Unity Hub/Unity"

    def run(*flags, env=None, **behaviour):
        if behaviour or not editor.exists():
            fake_editor.install(editor, **behaviour)
        done = judged(f"--unity={editor}", *flags, cwd=repo, env=env)
        done.calls = fake_editor.calls(editor)
        return done

    return run


def argument(call, flag):
    return call["arguments"][call["arguments"].index(flag) + 1]


def test_the_editor_gets_the_tag_and_nothing_of_the_working_tree(built, repo):
    edit(repo, ACADEMY, "k_ApiVersion", "/* uncommitted */ k_ApiVersion")
    write(repo, {"Project/Assets/Untracked.cs": "class Untracked {}"})
    before = everything_in(repo)

    run = built(f"--python={EARLY}", "--csharp=0.15.0")

    assert (outcome(run), run.result["player"]) == ((0, "pass", None), "unity")
    [call] = run.calls
    tagged = git(repo, "ls-tree", "-r", "--name-only", "0.15.0", "com.unity.ml-agents", "Project").splitlines()
    assert set(call["files"]) - {".gitattributes"} == {
        *tagged,
        "Project/Assets/CompatHarness/Editor/CompatHarnessBuild.cs",
    }
    assert call["files"][ACADEMY].strip() == git(repo, "show", f"0.15.0:{ACADEMY}")
    assert argument(call, "-executeMethod") == "CompatHarness.PlayerBuilder.Player"
    assert Path(argument(call, "--mlagents-build-output-path")).with_name("launches.jsonl").exists()
    assert not Path(call["project"]).exists()
    assert everything_in(repo) == before


def test_the_oldest_layout_builds(built):
    run = built("--python=0.12.1", "--csharp=0.12.1", "--check=llapi")
    assert outcome(run) == (0, "pass", None)
    assert run.calls[0]["project"].endswith("UnitySDK")


def test_a_build_is_reused_until_its_inputs_change(built, repo):
    write(repo, {".gitattributes": "Project/Assets/Kept.txt export-ignore\n", "Project/Assets/Kept.txt": "kept"})
    commit(repo, "Add a file that git archive would drop")
    first = built(f"--python={LATE}", "--csharp=HEAD", "--check=llapi")
    assert argument(first.calls[0], "-executeMethod") == "Unity.MLAgents.StandaloneBuildTest.BuildStandalonePlayerOSX"
    assert {"Project/Assets/Kept.txt", "com.unity.ml-agents.extensions/package.json"} <= set(first.calls[0]["files"])
    assert len(built(f"--python={LATE}", "--csharp=main", "--check=llapi").calls) == 1

    write(repo, {"Project/Assets/New.cs": "class New {}", "Project/Library/stale.dll": "ignored"})
    local = built(f"--python={LATE}", "--check=llapi")
    assert "Project/Assets/New.cs" in local.calls[1]["files"]
    assert "Project/Library/stale.dll" not in local.calls[1]["files"]


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("licence", "licence"),
        ("compile", "compile errors"),
        ("unsupported", "build support"),
        ("nothing", "left no player"),
    ],
)
def test_a_failed_build_is_a_named_set_up_problem(built, failure, words):
    run = built(f"--python={LATE}", failure=failure, env={"UNITY_PASSWORD": "hunter2!"})

    assert (outcome(run), run.result["stage"]) == ((125, "error", None), "player")
    assert words in run.result["message"]
    workspace = Path(re.search("kept at (.*)[.]$", run.result["message"])[1])
    assert (workspace / ACADEMY).exists()
    kept = "".join(log.read_text() for log in (Path(run.result["log"]), *workspace.parent.glob("*.*")))
    assert "Signed in with [secret]" in kept
    assert "hunter2" not in kept + run.output + str(run.report)


def test_a_killed_harness_leaves_no_licence_secret(repo, own_cache, tmp_path):
    editor = fake_editor.install(tmp_path / "Unity Hub/Unity", failure="hang")
    variables = own_cache | {"UNITY_SERIAL": "SC-hunter2", "UNITY_PASSWORD": "hunter2!"}

    def on_disk():
        builds = Path(own_cache["COMPAT_HARNESS_CACHE"], "players")
        return "".join(file.read_text() for file in builds.glob("*/*.*"))

    with in_background("--python=local", f"--unity={editor}", cwd=repo, env=variables):
        eventually(lambda: "Signed in with" in on_disk(), 120)
    assert "Activating with [secret]" in on_disk()
    assert "hunter2" not in on_disk()


@pytest.mark.parametrize(("trainer", "csharp"), [(EARLY, "0.15.0"), (LATE, "release_19")])
def test_load_runs_the_model_in_the_player(built, trainer, csharp):
    run = built(f"--python={trainer}", f"--csharp={csharp}", "--check=load")
    assert outcome(run) == (0, "pass", None)
    assert run.result["evidence"]["load"] == "declared and run"


@pytest.mark.parametrize(("fault", "words"), [("ignores-model", "never used"), ("rejects-model", "could not load")])
def test_load_is_not_fooled_by_the_player(built, fault, words):
    run = built(f"--python={LATE}", "--check=load", player_fault=fault)
    assert outcome(run) == (1, "fail", "model-unloadable")
    assert words in run.result["message"]


def test_load_falls_back_in_a_scene_that_cannot_take_a_model(built, repo):
    edit(repo, f"{OVERRIDER}.meta", "guid: ", "guid: f")
    run = built(f"--python={LATE}", "--check=load", player_fault="rejects-model")
    assert (outcome(run), run.result["evidence"]["load"]) == ((0, "pass", None), "declared")
    assert "has a ModelOverrider" in run.result["notes"][0]


def test_a_crash_on_shutdown_costs_only_a_build_that_had_not_finished(built):
    unfinished = built(f"--python={LATE}", "--check=llapi", failure="crash-unfinished")
    assert outcome(unfinished) == (125, "error", None)
    finished = built(f"--python={LATE}", "--check=llapi", failure="crash-on-exit")
    assert outcome(finished) == (0, "pass", None)
    assert "killed by SIGKILL after it had logged a successful build" in finished.result["notes"][0]


def test_gym_builds_the_basic_scene(built):
    run = built(f"--python={LATE}", "--check=gym")
    assert outcome(run) == (0, "pass", None)
    assert argument(run.calls[0], "--mlagents-build-scene-path").endswith("Scenes/Basic.unity")


def test_scene_and_build_method_can_be_chosen(built, repo):
    code = 'namespace Mine { class Builds { static void Go() { Read("--mlagents-build-target"); } } }'
    write(repo, {"Project/Assets/Editor/Builds.cs": code})
    run = built(f"--python={LATE}", "--scene=basic", "--build-method=Mine.Builds.Go")
    assert outcome(run) == (0, "pass", None)
    assert Path(run.result["model"]).name == "Basic.onnx"
    assert argument(run.calls[0], "-executeMethod") == "Mine.Builds.Go"


def test_a_player_that_fails_with_its_own_partner_is_blamed(built):
    run = built(f"--python={LATE}", "--csharp=HEAD", player_fault="crash")
    assert (outcome(run), run.result["blame"]) == ((1, "fail", "player-crashed"), "player")
    assert run.result["evidence"]["control"]["python"] == "git:HEAD"


def test_auto_finds_the_editor_that_the_environment_names(judged, repo, tmp_path):
    hub = tmp_path / "Unity/Hub/Editor"
    editors = [
        fake_editor.install(hub / version / "Editor/Unity") for version in ("2019.4.9f1", "2019.4.10f1", "2021.3.1f1")
    ]
    variables = {
        "HOME": str(tmp_path),
        "COMPAT_HARNESS_CACHE": str(cache.root()),
        "UNITY_VERSION": "2019.4",
        "CI": "true",
    }
    run = judged(f"--python={LATE}", "--check=llapi", cwd=repo, env=variables)
    assert (outcome(run), run.result["player"]) == ((0, "pass", None), "unity")
    assert [len(fake_editor.calls(editor)) for editor in editors] == [0, 1, 0]

    missing = judged(f"--python={LATE}", cwd=repo, env=variables | {"UNITY_VERSION": "2017.4"})
    assert outcome(missing) == (125, "error", None)
    assert "2021.3.1f1" in missing.result["message"]


def test_auto_never_falls_back_in_ci(judged, tmp_path):
    run = judged(f"--python={LATE}", env={"CI": "true"})
    assert outcome(run) == (125, "error", None)
    assert "--player" in run.stdout


def test_a_package_alone_is_built_in_the_example_project_of_its_release(built, repo, tmp_path):
    package = tmp_path / "my package"
    shutil.copytree(repo / "com.unity.ml-agents", package)
    write(package, {"Runtime/Mine.cs": "class Mine {}"})
    run = built(f"--python={LATE}", f"--csharp={package}", "--check=load")
    assert (outcome(run), run.result["evidence"]["load"]) == ((0, "pass", None), "declared and run")
    assert {"com.unity.ml-agents/Runtime/Mine.cs", OVERRIDER} <= set(run.calls[0]["files"])
    assert any("no example project" in note for note in run.result["notes"])


def test_a_users_project_is_built_from_a_copy_with_its_own_editor(judged, tmp_path):
    manifest = {"dependencies": {"com.unity.ml-agents": "2.0.1", "com.me.tools": "file:../../tools"}}
    files = {"Packages/manifest.json": json.dumps(manifest), "Builds/big.bin": "", "Assets/Art/fur.png": ""}
    root = games.game(tmp_path / "mine/My Game", {"Park.unity": games.dog()}, files)
    write(tmp_path / "mine", {"tools/package.json": '{"name": "com.me.tools"}'})
    hub, inside = tmp_path / "Unity Hub", unity_platforms.current().editor_in_install
    own, newer = (fake_editor.install(hub / version / inside) for version in ("2020.3.17f1", "2022.3.1f1"))
    write(tmp_path, {"home/.config/UnityHub/secondaryInstallPath.json": json.dumps(str(hub))})
    home = {"HOME": str(tmp_path / "home"), "COMPAT_HARNESS_CACHE": str(cache.root())}
    before = everything_in(tmp_path / "mine")
    flags = [f"--python={LATE}", "--player=unity", "--check=train", "--check=load"]

    run = judged(*flags, cwd=root, env=home)
    assert (run.returncode, run.result["fix"]) == (125, "Name the scene to build with --scene.")
    run = judged(*flags, "--scene=Park", cwd=root, env=home)

    assert (outcome(run), run.result["player"]) == ((0, "pass", None), "unity")
    assert list(run.result["evidence"]["models"]) == ["Dog"]
    assert "your scripts" not in run.answer["summary"]
    [call], [] = fake_editor.calls(own), fake_editor.calls(newer)
    assert argument(call, "--mlagents-build-scene-path") == "Assets/Park.unity"
    assert {"My Game/Assets/Art/fur.png", "outside/0/tools/package.json"} <= set(call["files"])
    assert not [path for path in call["files"] if "Library/" in path or "Builds/" in path]
    assert everything_in(tmp_path / "mine") == before
