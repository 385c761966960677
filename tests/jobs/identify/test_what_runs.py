"""`identify` runs a Unity build, an environment's Python, or a file that the user names, and nothing else."""

import shutil
import sys

import pytest

from compat_harness.errors import Exit, SetupError, UsageError
from compat_harness.jobs.identify import identify
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.support import holdings
from tests.support.repository import write
from tests.support.systems import needs_unix

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the programs are Linux's")

SITE = "lib/python3.8/site-packages"
ENVIRONMENT = {
    "pyvenv.cfg": "home = /usr/bin\nversion = 3.8.10\n",
    f"{SITE}/mlagents-0.29.0.dist-info/METADATA": "Name: mlagents",
    f"{SITE}/mlagents_envs/environment.py": 'class UnityEnvironment:\n    API_VERSION = "1.5.0"\n',
}


@pytest.fixture
def trap(tmp_path):
    """Makes scripts, and fails the test if one of them runs."""

    def make(path):
        write(tmp_path, {path: f"#!/bin/sh\ntouch '{tmp_path}/ran'\n"})
        (tmp_path / path).chmod(0o755)

    yield make
    assert not (tmp_path / "ran").exists()


@pytest.fixture
def launched(tmp_path):
    return lambda path: identify(tmp_path / path, Settings(output=tmp_path / "out", timeout=5), Progress(), launch=True)


@pytest.mark.parametrize("script", ["clean.sh", "clean.x86_64", "python", "bin/python"])
def test_a_script_beside_a_project_does_not_hide_it(trap, launched, tmp_path, script):
    trap(f"repo/{script}")
    write(tmp_path / "repo", ENVIRONMENT)
    holdings.project(tmp_path / "repo/game", "2.0.1")
    assert launched("repo").kind == "project"


def test_a_folder_of_scripts_in_a_project_means_the_project(trap, launched, tmp_path):
    trap("game/Tools/clean.sh")
    holdings.project(tmp_path / "game", "2.0.1")
    assert launched("game/Tools").kind == "project"


@pytest.mark.parametrize("script", ["clean.sh", "clean.x86_64", "python", "bin/python3"])
def test_a_folder_of_scripts_is_nothing_known(trap, launched, script):
    trap(f"tools/{script}")
    with pytest.raises(SetupError, match="not of a kind that identify reads"):
        launched("tools")


@pytest.mark.parametrize("script", ["clean.x86_64", "clean.exe", "python.exe"])
def test_a_name_is_never_completed_to_a_script(trap, launched, script):
    trap(script)
    with pytest.raises(UsageError, match="nothing at"):
        launched(script.partition(".")[0])


@pytest.mark.parametrize("name", ["build", "build/Game"])
@needs_unix
def test_a_build_is_launched_from_its_folder_or_its_short_name(trap, launched, tmp_path, name):
    trap("build/Clean.x86_64")
    write(tmp_path, {"build/Game_Data/globalgamemanagers": ""})
    shutil.copy(shutil.which("sh"), tmp_path / "build/Game.x86_64")
    with pytest.raises(SetupError, match=r"Game\.x86_64 exited .* never spoke"):
        launched(name)


@pytest.mark.parametrize("name", ["env", "env/bin/python"])
def test_no_launch_reads_an_environment_from_its_files(trap, identified, tmp_path, name):
    trap("env/bin/python")
    write(tmp_path / "env", ENVIRONMENT)
    found = identified(tmp_path / name)
    assert (found.status, found.trainers, found.api) == (Exit.OK, ["0.29.0"], "1.5.0")
    assert (found.details["python"], found.details["starts"]) == ("3.8.10", None)


def test_no_launch_does_not_pass_a_python_whose_files_show_no_trainer(trap, identified, tmp_path):
    trap("bin/python")
    assert identified(tmp_path / "bin/python").status is Exit.UNTESTED
