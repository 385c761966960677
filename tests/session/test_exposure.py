"""Nothing that the harness starts listens beyond loopback."""

import json
import multiprocessing
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from compat_harness.compatibility.names import parse_trainer
from compat_harness.session.exposure import is_loopback
from compat_harness.system import process
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, trainer
from compat_harness.trainers.recipe import Recipe
from tests.support import working_package
from tests.support.repository import edit
from tests.support.runs import EARLY, LATE, in_background, outcome
from tests.support.systems import needs_socket_owners

SERVERS = """
import json, multiprocessing, socket, sys
from concurrent.futures import ThreadPoolExecutor

def serve():
    import grpc, psutil
    server = grpc.server(ThreadPoolExecutor(1))
    server.add_insecure_port("[::]:0")
    server.start()
    with socket.create_server(("", 0)):
        print(json.dumps([each.laddr.ip for each in psutil.Process().net_connections()]), flush=True)
    server.stop(None)

if __name__ == "__main__":
    worker = multiprocessing.get_context(sys.argv[1]).Process(target=serve)
    worker.start()
    worker.join()
"""


def listening_during(tmp_path, *flags):
    """Each address on which the harness or a descendant listened, with whether it was the harness itself."""
    seen = set()
    with in_background(*flags, "--json=r.json", cwd=tmp_path) as run:
        harness = psutil.Process(run.pid)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for each in (harness, *harness.children(recursive=True)):
                    with suppress(psutil.Error):
                        found = [one for one in each.net_connections() if one.status == psutil.CONN_LISTEN]
                        seen |= {(one.laddr.ip, each is harness) for one in found}
            time.sleep(0.05)
        assert run.returncode == 0, run.stdout.read()
    assert {is_harness for _, is_harness in seen} == {True, False}, "the tap and the trainer were not both seen"
    return {host for host, _ in seen}


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@needs_socket_owners
def test_a_worker_is_held_however_it_starts(tmp_path, method):
    (tmp_path / "servers.py").write_text(SERVERS)
    command = [sys.executable, "-I", process.ON_LOOPBACK, tmp_path / "servers.py", method]
    assert list(map(is_loopback, json.loads(subprocess.check_output(command)))) == [True, True]


@pytest.mark.trainer
@pytest.mark.dotnet
def test_a_default_run(tmp_path):
    package = working_package.alone(tmp_path / "package")
    assert all(map(is_loopback, listening_during(tmp_path, f"--python={LATE}", f"--csharp={package}")))


@pytest.mark.trainer
def test_an_environment_of_the_users(tmp_path):
    with environments.use(Recipe(trainer.resolve(parse_trainer(LATE), None)), Progress()) as environment:
        flags = (f"--python={environment.python}", "--player=simulated", "--check=train")
        assert all(map(is_loopback, listening_during(tmp_path, *flags)))


@pytest.mark.trainer
def test_an_early_trainer_that_is_not_forked(tmp_path):
    flags = (f"--python={EARLY}", "--player=simulated", "--check=train", "--no-fork")
    assert all(map(is_loopback, listening_during(tmp_path, *flags)))


@pytest.mark.trainer
@pytest.mark.skipif(sys.platform != "linux", reason="ties a socket to a device")
def test_a_trainer_that_cannot_be_held_is_ended(judged, repo):
    # This stands for compiled code. The socket names every address, but is tied to the loopback device.
    opening = (
        "import _socket\nheld = _socket.socket()\nheld.setsockopt(_socket.SOL_SOCKET, _socket.SO_BINDTODEVICE, b'lo')\n"
        "held.bind(('', 0))\nheld.listen()\n"
    )
    edit(repo, "ml-agents-envs/mlagents_envs/environment.py", "import atexit\n", f"import atexit\n{opening}")
    run = judged("--python=local", "--player=simulated", "--check=llapi", cwd=repo)
    assert outcome(run) == (125, "error", None)
    assert "which other machines can reach" in run.result["message"]
