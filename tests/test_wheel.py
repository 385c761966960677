"""The product as users install it."""

import subprocess
import sys

import pytest

from tests.support.players import ROOT
from tests.support.runs import LATE

pytestmark = pytest.mark.trainer


def test_installed_from_a_wheel_it_runs_the_main_job(tmp_path):
    uv = [sys.executable, "-m", "uv"]
    subprocess.run([*uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([*uv, "venv", "--quiet", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--quiet", "--python", tmp_path / "venv", wheel], check=True)
    command = [tmp_path / "venv/bin/compat-harness", f"--python={LATE}", "--player=simulated", "--html=r.html"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
    assert list(tmp_path.glob("compat-results/*/results/*/3DBall.onnx"))
