"""The product as users install it."""

import subprocess
import sys

import pytest

from tests.support import working_package
from tests.support.players import ROOT
from tests.support.runs import LATE

pytestmark = pytest.mark.trainer


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv = [sys.executable, "-m", "uv"]
    subprocess.run([*uv, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    subprocess.run([*uv, "venv", "--quiet", "--python", sys.executable, folder / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--quiet", "--python", folder / "venv", wheel], check=True)
    return folder / "venv/bin/compat-harness"


def test_it_runs_the_main_job(installed, tmp_path):
    command = [installed, f"--python={LATE}", "--player=simulated", "--html=r.html"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
    assert list(tmp_path.glob("compat-results/*/results/*/3DBall.onnx"))


@pytest.mark.dotnet
def test_it_has_all_the_csharp_that_the_dotnet_player_needs(installed, tmp_path):
    package = working_package.alone(tmp_path / "package")
    command = [installed, f"--python={LATE}", f"--csharp={package}", "--player=dotnet"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "PASS train" in run.stdout
    assert "PASS echo" in run.stdout
