"""Users' machines and files, which must give the same result as a clean run."""

import http.server
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import players
from tests.support.players import ROOT
from tests.support.runs import EARLY, LATE, PARTNER, in_background, outcome

pytestmark = pytest.mark.trainer

ODD = "é [x] a.app b.exe"


@pytest.mark.parametrize("trainer", [EARLY, LATE])
def test_odd_paths_and_a_hostile_environment(judged, tmp_path, trainer):
    build = tmp_path / ODD / "Build.x86 (1)"
    players.make(build / "My Game.x86_64", PARTNER[trainer])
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
