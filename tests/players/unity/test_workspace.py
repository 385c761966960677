"""What the Editor is given, which Editor that is, and when a built player cannot run a model."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from compat_harness.errors import SetupError
from compat_harness.packages.package import from_source
from compat_harness.players.unity import build, editors
from compat_harness.players.unity.inference import Inference
from compat_harness.players.unity.workspace import Workspace
from compat_harness.results import Verdict
from compat_harness.settings import Settings
from compat_harness.source.trees import FolderTree
from compat_harness.system import platforms, process
from tests.support import repository_memory
from tests.support.players import script
from tests.support.repository import write
from tests.support.systems import needs_unix

MANIFEST = "Project/Packages/manifest.json"


def workspace_of(checkout, **dependencies):
    write(checkout, {MANIFEST: json.dumps({"dependencies": {"com.unity.ugui": "1.0.0"} | dependencies})})
    return Workspace(FolderTree(checkout, "local"), "Project", checkout)


def test_every_local_package_is_copied_and_is_part_of_the_key(tmp_path):
    checkout, built = tmp_path / "checkout", tmp_path / "built"
    packages = {
        "tests": ("file:../../com.unity.ml-agents.tests", "checkout/com.unity.ml-agents.tests/package.json"),
        "archive": ("file:..\\..\\vendor\\tool.tgz", "checkout/vendor/tool.tgz"),
        "sibling": ("file:../../../sibling", "sibling/package.json"),
        "absolute": (f"file:{(tmp_path / 'elsewhere').as_posix()}", "elsewhere/package.json"),
    }
    sources = {name: source for name, (source, _) in packages.items()}
    write(tmp_path, {file: name for name, (_, file) in packages.items()})
    workspace = workspace_of(checkout, **sources)
    workspace.write(built)

    given = json.loads((built / MANIFEST).read_text())["dependencies"]
    for name in packages:
        copy = (built / "Project/Packages" / given[name].removeprefix("file:").replace("\\", "/")).resolve()
        assert built in copy.parents
        assert (copy if copy.is_file() else copy / "package.json").read_text() == name
    assert "sibling and absolute" in workspace.notes[0]

    digests = {str(workspace.digest)}
    for _, file in packages.values():
        write(tmp_path, {file: "changed"})
        digests.add(str(workspace_of(checkout, **sources).digest))
    assert len(digests) == 1 + len(packages)


def test_a_local_package_that_is_nowhere_is_named_before_the_editor_starts(tmp_path):
    with pytest.raises(SetupError, match="takes tool from D:/their/disk"):
        workspace_of(tmp_path, tool="file:D:/their/disk").write(tmp_path / "built")


@needs_unix
def test_the_editor_that_a_yamato_job_downloaded_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(platforms, "current", platforms.Linux)
    (tmp_path / ".Editor").mkdir()
    editor = script(tmp_path / ".Editor/Unity", "tests.support.fake_editor")
    assert editors.find(None, "6000.0", tmp_path).path == editor


def test_an_editor_that_hangs_after_a_good_build_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "SHUTDOWN_SECONDS", 0)
    log = tmp_path / "editor.log"
    log.write_text("Build Finished, Result: Success.\n")
    waits = []
    build._wait(SimpleNamespace(wait=waits.append), log)
    assert waits == [1, 0]


def test_a_player_whose_overrider_takes_no_onnx_is_not_started(tmp_path, monkeypatch):
    monkeypatch.delattr(process, "run")
    overrider = "Project/Assets/ML-Agents/Examples/SharedAssets/Scripts/ModelOverrider.cs"
    tree = repository_memory.release("release_19").edited(overrider, "NNModel", "ModelAsset")
    runner = Inference(from_source("sentis", tree).declared, "unused.unity", Path("unused"), None, Settings())
    judgement = runner.run({"3DBall": SimpleNamespace(path=Path("3DBall.onnx"))}, tmp_path / "log")
    assert judgement.verdict is Verdict.SKIP
    assert "cannot load .onnx" in judgement.message
