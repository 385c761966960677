"""Users' machines and files, which must give the same result as a clean run."""

import http.server
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import players
from tests.support.players import ROOT
from tests.support.runs import EARLY, LATE, LATE_IN_CI, PARTNER, in_background, outcome

ODD = "é [x] a.app b.exe"


@pytest.mark.parametrize("trainer", LATE_IN_CI)
def test_odd_paths_and_a_hostile_environment(judged, tmp_path, trainer):
    build = tmp_path / ODD / "Build.x86 (1)"
    players.make(build / "My Game.bin", PARTNER[trainer])
    (tmp_path / "stray").mkdir()
    (tmp_path / "stray/mlagents.py").write_text("raise SystemExit('the stray module was imported')")
    judged(f"--python={trainer}", "--player=simulated", "--check=llapi")  # Fills the cache.
    with socket.socket() as neighbour, socket.socket() as closed:
        with suppress(OSError):  # Another test may be the neighbour already.
            neighbour.bind(("127.0.0.1", 5005))
            neighbour.listen()
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        hostile = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"], proxy) | {
            "PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path / 'stray'}",
            "VIRTUAL_ENV": str(tmp_path / "stray"),
            "LC_ALL": "C",
        }
        runs = [
            judged(f"--python={trainer}", f"--player={p}", f"--output={ODD}/out", env=hostile)
            for p in (build, "simulated")
        ]

    assert [outcome(run) for run in runs] == [(0, "pass", None)] * 2
    assert Path(runs[0].result["model"]).is_relative_to(tmp_path / ODD / "out")
    assert runs[0].result["csharp"] == {EARLY: "0.15.0-preview", LATE: "2.2.1-exp.1"}[trainer]


def test_two_harnesses_share_one_empty_cache_at_an_odd_path(tmp_path, repo, own_cache):
    flags = ["--repo", repo, "--player=simulated", "--check=llapi"]
    with (
        in_background(*flags, cwd=tmp_path, env=own_cache) as one,
        in_background(*flags, cwd=tmp_path, env=own_cache) as two,
    ):
        outputs = [run.communicate()[0] for run in (one, two)]
    assert (one.returncode, two.returncode) == (0, 0), outputs
    assert "".join(outputs).count("Installing trainer") == 1
    assert len(list((tmp_path / "compat-results").glob("*/"))) == 2


@pytest.mark.parametrize("variable", ["PIP_INDEX_URL", "UV_DEFAULT_INDEX"])
def test_a_private_index_is_the_one_that_is_asked(judged, tmp_path, variable):
    asked = []

    class EmptyIndex(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), EmptyIndex) as index:
        threading.Thread(target=index.serve_forever, daemon=True).start()
        private = {
            variable: f"http://127.0.0.1:{index.server_port}/private",
            "COMPAT_HARNESS_CACHE": str(tmp_path / "c"),
        }
        run = judged(f"--python={EARLY}", "--player=simulated", env=private)
        index.shutdown()
    assert outcome(run) == (125, "error", None)
    assert "/private/mlagents-envs/" in asked
    assert Path(run.result["log"]).is_relative_to(tmp_path / "compat-results")


@pytest.mark.parametrize(
    ("name", "content", "mode", "words"),
    [
        ("game.x86_64", b"\x7fELF", 0o644, "execute bit"),
        ("game.exe", b"MZ\x90\0", 0o755, "built for Windows"),
        ("Game.app/Contents/MacOS/Game", b"\xcf\xfa\xed\xfe", 0o755, "built for macOS"),
        ("notes.txt", b"hello", 0o644, "not a program"),
        ("broken.x86_64", b"\x7fELF and no more", 0o755, "could not be started"),
    ],
)
def test_a_player_that_cannot_start_is_a_set_up_problem(judged, tmp_path, name, content, mode, words):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(content)
    (tmp_path / name).chmod(mode)
    run = judged(f"--python={LATE}", f"--player={name.split('/')[0]}")
    assert outcome(run) == (125, "error", None)
    assert words in run.result["message"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "--python"),
        (["--python=relase_3"], "release_3"),
        (["--python=0.15.7"], "0.15.1"),
        (["--python=0.4.0"], "oldest"),
        (["--python="], "empty"),
        (["--python=local"], "--repo"),
        (["--csharp=main"], "--repo"),
        (["--python=0.15.0", "--repo=."], "--repo"),
        (["--python=0.15.0", "--player=nowhere"], "no player"),
        (["--python=0.15.0", "--player=unity"], "repository"),
        (["--python=0.15.0", "--player=.", "--csharp=0.15.0"], "handshake"),
        (["--python=0.15.0", "--deps=soon"], "date"),
        (["--python=0.15.0", "--timeout=nan"], "seconds"),
        (["--python=0.15.0", "--check=resume"], "--resume-from"),
        (["--python=0.15.0", "--config=absent.yaml"], "absent.yaml"),
        (["--python=0.15.0", "--trainer-config=absent.yaml"], "absent.yaml"),
        (["--python=0.15.0", "--player=simulated", "--scene=Walker"], "--repo"),
        (["matrics"], "matrix"),
    ],
)
def test_bad_usage_exits_2_and_says_what_to_do(harness, tmp_path, flags, words):
    run = harness(*flags)
    assert run.returncode == 2
    assert words in run.stderr
    assert "Traceback" not in run.stderr
    assert not list(tmp_path.iterdir())


def test_installed_from_a_wheel_it_runs_the_main_job(tmp_path):
    uv = [sys.executable, "-m", "uv"]
    subprocess.run([*uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*uv, "venv", "--quiet", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--quiet", "--python", tmp_path / "venv", wheel], check=True)
    command = [tmp_path / "venv/bin/compat-harness", f"--python={LATE}", "--player=simulated", "--html=r.html"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
    assert list(tmp_path.glob("compat-results/*/results/*/3DBall.onnx"))
