"""The cache, logs, ports, the tap, and what differs between platforms."""

import json
import os
import subprocess
import sys
import threading
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import grpc
import pytest

from compat_harness import cache, logs, platforms, ports, process
from compat_harness.errors import SetupError
from compat_harness.players.unity import build, editors
from compat_harness.progress import Progress
from compat_harness.source.repository import Repository
from compat_harness.trainers import environments, interpreters, recipe, trainer
from compat_harness.wire import server
from compat_harness.wire.recorder import Recorder
from compat_harness.wire.schema import STANDARD
from compat_harness.wire.tap import tapping

LINUX, MAC, WINDOWS = platforms.ALL


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))
    return cache.Entry("trainers", "one")


def test_a_half_built_entry_is_built_again_from_nothing(entry):
    def interrupted():
        (entry.path / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), entry.use(interrupted):
        pass
    with entry.use(lambda: {"whole": True}) as facts:
        assert facts == {"whole": True}
        assert not (entry.path / "half").exists()


def test_an_entry_is_built_once_and_updated_only_when_nobody_holds_it(entry):
    builds = []

    def use(wanted):
        with entry.use(
            lambda: builds.append(1) or {"n": wanted},
            outdated=lambda f: f["n"] != wanted,
            update=lambda f: {"n": wanted},
        ):
            threading.Event().wait(0.02)
            return entry.facts()["n"]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(use, [1, 2, 1, 2, 1, 2])) == [1, 2, 1, 2, 1, 2]
    assert builds == [1]


def test_a_pinned_set_that_will_not_install_gives_way_to_the_date(tmp_path, monkeypatch):
    (tmp_path / "pins").mkdir()
    (tmp_path / "pins/0.29.0.txt").write_text("numpy==0.0.0\n")
    (tmp_path / "pins/build.txt").write_text("")
    monkeypatch.setattr(recipe, "PINS", tmp_path / "pins")
    with environments.use(recipe.Recipe(trainer.resolve("0.29.0", None)), Progress()) as environment:
        assert environment.installed["numpy"] == "1.21.2"
        assert "as of 2022-04-03" in environment.notes[0]


def test_a_machine_with_no_build_is_told_before_any_download(entry, monkeypatch):
    monkeypatch.setattr(platforms.Platform, "machine", "darwin-arm64")
    with (
        pytest.raises(SetupError, match="no build for darwin-arm64"),
        environments.use(recipe.Recipe(trainer.resolve("0.15.0", None)), Progress()),
    ):
        pass
    assert cache.entries("downloads", "interpreters") == []


def test_an_interpreter_must_fit_to_the_patch_level():
    major, minor, patch = sys.version_info[:3]
    assert interpreters.find(f"=={major}.{minor}.{patch}").version == f"{major}.{minor}.{patch}"
    assert interpreters.find(f"=={major}.{minor}.29") is None


def test_an_interpreter_comes_from_conda_forge():
    with interpreters.installed(">=3.10.1,<=3.10.12") as python:
        assert process.output_of([python.path, "-V"]) == f"Python {python.version}"
        assert 1 <= int(python.version.removeprefix("3.10.")) <= 12


def test_reading_a_long_log_takes_little_memory(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"x" * 20_000_000 + b"\nValueError: the cause\n" + b"later\n" * 100_000 + b"last")
    tracemalloc.start()
    found, tail = logs.excerpt(log, around="ValueError"), logs.excerpt(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.splitlines()[-1], tail.splitlines()[-1]) == ("ValueError: the cause", "last")
    assert peak < 2_000_000


def test_reserved_ports_are_not_given_out_twice(monkeypatch):
    with ports.reserved(2) as first:
        monkeypatch.setattr(ports, "_RANGE", (first, first + 2))
        with pytest.raises(SetupError), ports.reserved(1):
            pass


def test_the_tap_passes_large_messages_untouched_and_refuses_those_past_its_limit(monkeypatch):
    monkeypatch.setattr(server, "OPTIONS", (("grpc.max_receive_message_length", 20_000_000), *server.OPTIONS[1:]))
    message = os.urandom(16_000_000)
    with (
        server.serving(lambda method, request, call: method.encode() + request) as trainer_port,
        tapping(trainer_port, Recorder(1, STANDARD, None), 0) as port,
        grpc.insecure_channel(f"127.0.0.1:{port}", options=server.OPTIONS) as channel,
    ):
        assert channel.unary_unary("/any/Method")(message) == b"/any/Method" + message
        with pytest.raises(grpc.RpcError, match="larger than max"):
            channel.unary_unary("/any/Method")(message * 2)


@pytest.mark.parametrize(
    ("platform", "launcher"),
    [(LINUX, "launcher.x86_64"), (MAC, "launcher.app/Contents/MacOS/launcher"), (WINDOWS, "launcher.exe")],
)
def test_each_platforms_launcher_swaps_the_port_and_reports_the_exit(tmp_path, platform, launcher):
    platform.write_launcher(tmp_path / "launcher")
    links = [{"trainer_port": "5005", "tap_port": "6000", "log": str(tmp_path / "log")}]
    command = [sys.executable, "-c", "import sys; print(sys.argv[1:]); sys.exit(4)"]
    plan = {"command": command, "arguments": [], "environment": {}, "links": links, "events": str(tmp_path / "events")}
    (tmp_path / "plan").write_text(json.dumps(plan))
    variables = {
        platforms.LAUNCHER_PYTHON: sys.executable,
        platforms.LAUNCHER_SCRIPT: str(process.SCRIPTS / "launcher.py"),
        "COMPAT_HARNESS_LAUNCHER_PLAN": str(tmp_path / "plan"),
    }
    # The Windows stub hands its own file to Python, which runs the zip at its end.
    start = [sys.executable] if platform is WINDOWS else []
    assert zipfile.is_zipfile(tmp_path / launcher) is (platform is WINDOWS)
    assert subprocess.run([*start, tmp_path / launcher, "--port", "5005", "5005"], env=variables).returncode == 4
    assert (tmp_path / "log").read_text().strip() == "['--port', '6000', '5005']"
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
    assert platform.players_in(tmp_path) == [tmp_path / files[0]]


@pytest.mark.parametrize("platform", platforms.ALL, ids=lambda platform: platform.name)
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
    editor = tmp_path / "custom/2020.3.25f1" / platform.editor_in_install
    for path, text in {
        editor: "",
        platform.hub_settings() / "secondaryInstallPath.json": json.dumps(str(tmp_path / "custom")),
    }.items():
        path.parent.mkdir(parents=True)
        path.write_text(text)
    editor.chmod(0o755)
    assert editors.find(None, "2020.3") == editors.Editor(editor, "2020.3.25f1")
    assert editors.find(tmp_path / "custom/2020.3.25f1", None) == replace(editors.find(None, None), version=None)


def test_a_build_method_without_a_target_flag_serves_on_macos_only(template_repo, monkeypatch):
    repository = Repository(template_repo)
    tree = repository.at(repository.resolve("release_1"))
    assert build.method_for(tree) == build.OUR_METHOD
    monkeypatch.setattr(platforms, "current", lambda: MAC)
    assert build.method_for(tree).startswith("Unity.MLAgents.")
