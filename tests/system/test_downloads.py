"""No server can hold a download for ever."""

import socket
import socketserver
import sys
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from compat_harness.errors import SetupError
from compat_harness.system import downloads, process
from compat_harness.system.downloads import DownloadError

WHOLE = b"HTTP/1.0 200 OK\r\nContent-Length: 4\r\n\r\nbody"


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSE_SECONDS", (0, 0))
    monkeypatch.setattr(downloads, "_unreachable", {})


@contextmanager
def answering(*answers, then_drips=False):
    """Gives a URL, and the answers that have not been asked for."""
    left = list(answers)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(4096)
            with suppress(OSError):
                self.request.sendall(left.pop(0))
                while then_drips and not over.wait(0.02):
                    self.request.sendall(b"x")

    over = threading.Event()
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/file", left
        finally:
            over.set()
            server.shutdown()


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nHeader: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_sends_a_byte_now_and_then_is_given_up(monkeypatch, start):
    monkeypatch.setattr(downloads, "PERIOD_SECONDS", 0.2)
    with answering(*[start] * 3, then_drips=True) as (url, _), pytest.raises(DownloadError, match="too slow"):
        downloads.fetch(url, 10**6)


def test_a_passing_failure_is_tried_again():
    with answering(b"HTTP/1.0 503 Busy\r\n\r\n", WHOLE[:-2], WHOLE) as (url, _):
        assert downloads.fetch(url, 100) == b"body"


def test_a_lasting_failure_is_not():
    with answering(b"HTTP/1.0 404 No\r\n\r\n", WHOLE) as (url, left), pytest.raises(DownloadError, match="404"):
        downloads.fetch(url, 100)
    assert left == [WHOLE]


@pytest.mark.parametrize("trouble", [ConnectionRefusedError, socket.gaierror, None], ids=["refused", "no name", "lost"])
def test_a_server_that_is_away_is_asked_once_in_a_command(monkeypatch, trouble):
    attempts = []

    def connect(*arguments, **options):
        attempts.append(arguments)
        if trouble is None:
            time.sleep(600)
        raise trouble

    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setattr(downloads, "CONNECT_SECONDS", 0.5)
    for file in ("one", "two"):
        with pytest.raises(DownloadError, match="could not be reached"):
            downloads.fetch(f"http://127.0.0.1:1/{file}", 100)
    assert len(attempts) == 1


def test_an_installer_that_never_ends_is_ended(monkeypatch, tmp_path):
    monkeypatch.setattr(process, "INSTALL_SECONDS", 0.1)
    with pytest.raises(SetupError, match="still running"):
        process.run_installer([sys.executable, "-c", "import time; time.sleep(600)"], log=tmp_path / "log")
