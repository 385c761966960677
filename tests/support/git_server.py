"""A git remote on loopback, which can leave files out of a fetch as GitHub does."""

import os
import socket
import subprocess
from contextlib import contextmanager

from tests.support.runs import eventually
from tests.support.systems import skip_without_git


@contextmanager
def serving(repository):
    """Gives its URL."""
    skip_without_git()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    programs = subprocess.check_output(["git", "--exec-path"], text=True).strip()
    settings = {"GIT_CONFIG_PARAMETERS": "'uploadpack.allowFilter=true' 'uploadpack.allowAnySHA1InWant=true'"}
    flags = ["--listen=127.0.0.1", f"--port={port}", "--export-all", f"--base-path={repository.parent}"]
    with subprocess.Popen([f"{programs}/git-daemon", *flags], env=os.environ | settings) as daemon:
        try:
            eventually(lambda: _answers(port), 30)
            yield f"git://127.0.0.1:{port}/{repository.name}"
        finally:
            daemon.kill()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
