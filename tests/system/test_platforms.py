"""What differs between Linux, macOS and Windows."""

import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from compat_harness.players import unity_platforms
from compat_harness.players.unity import editors, methods
from compat_harness.session.run import LAUNCHER_SCRIPT
from compat_harness.source.repository import Repository
from compat_harness.system import platforms
from tests.support.systems import ON_WINDOWS, needs_unix

LINUX, MAC, WINDOWS = platforms.ALL


@pytest.mark.parametrize(
    ("platform", "launcher"),
    [
        pytest.param(LINUX, "launcher.x86_64", marks=needs_unix),
        pytest.param(MAC, "launcher.app/Contents/MacOS/launcher", marks=needs_unix),
        (WINDOWS, "launcher.exe"),
    ],
)
def test_each_platforms_launcher_swaps_the_port_and_reports_the_exit(tmp_path, platform, launcher):
    platform.write_launcher(tmp_path / "launcher")
    links = [{"trainer_port": "5005", "tap_port": "6000", "log": str(tmp_path / "log")}]
    command = [sys.executable, "-c", "import sys; print(sys.argv[1:]); sys.exit(4)"]
    plan = {"command": command, "arguments": [], "environment": {}, "links": links, "events": str(tmp_path / "events")}
    (tmp_path / "plan").write_text(json.dumps(plan))
    variables = {
        platforms.LAUNCHER_PYTHON: sys.executable,
        platforms.LAUNCHER_SCRIPT: str(LAUNCHER_SCRIPT),
        "COMPAT_HARNESS_LAUNCHER_PLAN": str(tmp_path / "plan"),
    }
    # The Windows stub hands its own file to Python, which runs the zip at its end.
    start = [sys.executable] if platform is WINDOWS else []
    assert zipfile.is_zipfile(tmp_path / launcher) is (platform is WINDOWS)
    assert subprocess.run([*start, tmp_path / launcher, "--port", "5005", "5005"], env=variables).returncode == 4
    assert (tmp_path / "log").read_text().strip() == "['-logFile', '-', '--port', '6000', '5005']"
    assert json.loads((tmp_path / "events").read_text().splitlines()[-1])["status"] == 4


@pytest.mark.parametrize(
    ("platform", "files"),
    [
        (LINUX, ["Game.x86_64", "UnityPlayer.so"]),
        (LINUX, ["Game", "Game_Data/level0", "run.sh"]),
        (MAC, ["My Game.app/Contents/MacOS/Any", "My Game.app/Contents/Info.plist"]),
        (WINDOWS, ["Game.exe", "UnityCrashHandler64.exe"]),
    ],
)
def test_the_player_in_a_build_folder(tmp_path, platform, files):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    assert unity_platforms.players_in(tmp_path, platform) == [tmp_path / files[0]]


@pytest.mark.parametrize("platform", [WINDOWS] if ON_WINDOWS else platforms.ALL, ids=lambda platform: platform.name)
def test_each_platforms_locks_and_editors(tmp_path, monkeypatch, platform):
    readers = [platform.try_lock(tmp_path / "lock", shared=True) for _ in range(2)]
    assert platform.try_lock(tmp_path / "lock", shared=False) is None
    for release in readers:
        release()
    writer = platform.try_lock(tmp_path / "lock", shared=False)
    assert platform.try_lock(tmp_path / "lock", shared=True) is None
    writer()

    monkeypatch.setattr(platforms, "current", lambda: platform)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("APPDATA", str(tmp_path))
    editor = tmp_path / "custom/2020.3.25f1" / unity_platforms.current().editor_in_install
    for path, text in {
        editor: "",
        unity_platforms.current().hub_settings / "secondaryInstallPath.json": json.dumps(str(tmp_path / "custom")),
    }.items():
        path.parent.mkdir(parents=True)
        path.write_text(text)
    editor.chmod(0o755)
    assert editors.find(None, "2020.3", None) == editors.Editor(editor, "2020.3.25f1")
    assert editors.find(tmp_path / "custom/2020.3.25f1", None, None) == replace(
        editors.find(None, None, None), version=None
    )


def test_a_build_method_without_a_target_flag_serves_on_macos_only(template_repo, monkeypatch):
    repository = Repository(template_repo)
    tree = repository.at(repository.resolve("release_1"))
    assert methods.for_revision(tree) == methods.OURS
    monkeypatch.setattr(platforms, "current", lambda: MAC)
    assert methods.for_revision(tree).startswith("Unity.MLAgents.")
