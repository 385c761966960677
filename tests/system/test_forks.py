import json
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import psutil
import pytest

from compat_harness.system import forks, process
from compat_harness.system.forks import ForkServer, ForkServers, Imports
from tests.support.players import ROOT
from tests.support.runs import alive, eventually

pytestmark = pytest.mark.skipif(not forks.IS_POSSIBLE, reason="only Linux forks")

PYTHON = [sys.executable, "-B", "-u"]
COUNTS_IMPORTS = """\
import os
open(__file__ + ".imports", "a").write("x")
print("Imported.")
os.environ["SET_BY_IMPORT"] = "yes"
runs = []
"""
DESCRIBES_ITSELF = """\
import json, os, sys, heavy
heavy.runs.append(1)
variables = [os.environ.get(name) for name in ("OWN", "SET_BY_IMPORT")]
print(json.dumps([__name__, sys.argv[1:], os.path.basename(os.getcwd()), variables, heavy.runs]))
"""
LEAVES_A_STUBBORN_ORPHAN = """\
import os, signal, time
if os.fork() == 0:
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with open("orphan.part", "w") as file:
        file.write(str(os.getpid()))
    os.rename("orphan.part", "orphan")
    time.sleep(600)
"""


@pytest.fixture
def env(tmp_path):
    (tmp_path / "heavy.py").write_text(COUNTS_IMPORTS)
    return process.clean_environment() | {"PYTHONPATH": str(tmp_path)}


@pytest.fixture
def server(env):
    with closing(ForkServer(PYTHON, ["heavy", "absent.module"], env)) as running:
        yield running


@contextmanager
def forked(server, folder, source, env, *arguments):
    folder.mkdir(exist_ok=True)
    (folder / "script.py").write_text(source)
    command = [*PYTHON, folder / "script.py", *arguments]
    with server.started(command, log=folder / "log", cwd=folder, env=env, patience=120) as child:
        yield child


def test_runs_share_one_import_and_nothing_else(server, env, tmp_path):
    for name, own in (("first", {"OWN": "1"}), ("second", {})):
        with forked(server, tmp_path / name, DESCRIBES_ITSELF, env | own, "a b", name) as child:
            assert child.wait(60) == 0
        _, printed_by_import, description = (tmp_path / name / "log").read_text().splitlines()
        assert printed_by_import == "Imported."
        assert json.loads(description) == ["__main__", ["a b", name], name, [own.get("OWN"), "yes"], [1]]
    assert (tmp_path / "heavy.py.imports").read_text() == "x"


@pytest.mark.parametrize(
    ("source", "status", "logged"),
    [
        ("raise SystemExit(3)", 3, ""),
        ("raise ValueError('no good')", 1, "ValueError: no good"),
        ("import os; os.kill(os.getpid(), 9)", -9, ""),
        ("import atexit; atexit.register(print, 'at exit')", 0, "at exit"),
    ],
)
def test_a_run_ends_as_it_would_if_started_afresh(server, env, tmp_path, source, status, logged):
    with forked(server, tmp_path, source, env) as child:
        assert child.wait(60) == status
    assert logged in (tmp_path / "log").read_text()


def test_unseeded_runs_draw_different_numbers(env, tmp_path):
    draws = "import random, numpy; print(random.random(), numpy.random.rand())"
    single_threaded = env | {"OMP_NUM_THREADS": "1"}
    with closing(ForkServer(PYTHON, ["random", "numpy.random"], single_threaded)) as server:
        for name in "ab":
            with forked(server, tmp_path / name, draws, single_threaded) as child:
                assert child.wait(60) == 0
    assert len({word for name in "ab" for word in (tmp_path / name / "log").read_text().split()[-2:]}) == 4


@pytest.mark.parametrize(
    "module",
    [
        "import threading, time; threading.Thread(target=time.sleep, args=(60,), daemon=True).start()",
        "import a_dependency_that_is_missing",
        "import os; os.abort()",
    ],
)
def test_an_import_that_fails_or_starts_a_thread_means_starting_afresh(env, tmp_path, module):
    (tmp_path / "heavy.py").write_text(module)
    with closing(ForkServer(PYTHON, ["heavy"], env)) as server, forked(server, tmp_path, "", env) as child:
        assert child is None
    assert not (tmp_path / "log").exists()


def test_a_run_that_changes_a_variable_starts_afresh(server, env, tmp_path):
    with forked(server, tmp_path, "", env | {"PYTHONPATH": "elsewhere"}) as child:
        assert child is None


def test_what_a_run_started_ends_with_it(server, env, tmp_path):
    with forked(server, tmp_path, LEAVES_A_STUBBORN_ORPHAN, env) as child:
        assert child.wait(60) == 0
        eventually((tmp_path / "orphan").exists, 60)
        orphan = int((tmp_path / "orphan").read_text())
        assert alive(orphan)
    assert not alive(orphan)


def test_nothing_outlives_a_killed_harness(env, tmp_path):
    (tmp_path / "script.py").write_text(LEAVES_A_STUBBORN_ORPHAN + "time.sleep(600)")
    owner = """if True:
        import os, sys, time
        from pathlib import Path
        from compat_harness.system.forks import ForkServer
        env, here = dict(os.environ), Path.cwd()
        server = ForkServer([sys.executable], ["json"], env)
        with server.started([here / "script.py"], log=here / "log", cwd=here, env=env, patience=120):
            time.sleep(600)
    """
    variables = env | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", owner], cwd=tmp_path, env=variables) as harness:
        try:
            eventually((tmp_path / "orphan").exists, 120)
            family = [member.pid for member in psutil.Process(harness.pid).children(recursive=True)]
        finally:
            harness.send_signal(signal.SIGKILL)
    assert int((tmp_path / "orphan").read_text()) in family
    eventually(lambda: not any(map(alive, family)), 30)


def test_a_server_is_reused_for_the_same_code_and_idle_ones_are_few(env, tmp_path):
    servers = ForkServers()

    def use(code):
        with (
            servers.held(Imports(code, tuple(PYTHON), ("heavy",), env)) as server,
            forked(server, tmp_path, "", env) as child,
        ):
            assert child.wait(60) == 0
        return server

    with ExitStack() as closing_all:
        used = [closing_all.enter_context(closing(use(code))) for code in "aabcd"]
        assert (tmp_path / "heavy.py.imports").read_text() == "xxxx"
        assert [server.close.alive for server in used] == [False, False, True, True, True]
