"""The `env` command."""

import shutil
import signal
import subprocess

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.compatibility import catalog
from compat_harness.errors import UsageError
from compat_harness.jobs import user_environment
from compat_harness.system import ports
from compat_harness.system.progress import Progress
from compat_harness.trainers import configs
from compat_harness.trainers.trainer import published
from tests.support import players, wheels
from tests.support.runs import EARLY, LATE, PARTNER, eventually, in_background

HUGGY = Behavior("Huggy", ((59,),), continuous=21, agents=4)


@pytest.mark.trainer
@pytest.mark.parametrize("trainer", [EARLY, LATE])
def test_an_environment_of_the_users_own_trains_with_the_cache_gone(harness, tmp_path, own_cache, trainer):
    folder, dialect = tmp_path / "my env", catalog.find_trainer(trainer).dialect
    made = harness("env", trainer, folder, env=own_cache)
    assert made.returncode == 0, made.stderr
    assert f"source '{folder}/bin/activate'" in made.stdout
    shutil.rmtree(own_cache["COMPAT_HARNESS_CACHE"])

    players.make(tmp_path / "Huggy.x86_64", PARTNER[trainer], behaviors=[HUGGY])
    half = published(catalog.find_trainer(trainer))
    short = configs.for_a_run(configs.built_in(half), half, configs.ShortRun(50, {"Huggy": HUGGY.agents}))
    (tmp_path / "config.yaml").write_text(short.text)
    with ports.reserved(1) as port:
        learn = [folder / "bin/mlagents-learn", "config.yaml", "--train", "--env=Huggy", f"--base-port={port}"]
        subprocess.run(learn, cwd=tmp_path, check=True, timeout=300)
    assert list(tmp_path.glob(f"*/ppo/Huggy.{dialect.model_format}"))
    assert f"mlagents-envs=={trainer}" in subprocess.check_output([folder / "bin/pip", "freeze"], text=True)
    shutil.rmtree(folder)


def test_env_refuses_a_folder_that_is_not_empty(harness, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert harness("env", EARLY, tmp_path).returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize(("package", "trainer"), [("2.0.1", "0.26.0"), ("4.0.9", "1.1.0")])
def test_a_package_version_is_answered_with_its_trainer(package, trainer, tmp_path):
    with pytest.raises(UsageError, match=f"its trainer is {trainer}"):
        user_environment.create(package, tmp_path / "env", Progress())
    assert not (tmp_path / "env").exists()


# It stays at the last step until the test says how that ends.
WAITING = """\
import os, pathlib, sys, time
def main():
    orders = pathlib.Path(os.environ["ORDERS"])
    orders.with_name("waiting").touch()
    while not orders.exists():
        time.sleep(0.02)
    sys.exit(orders.read_text() or None)
"""
MINE = ("notes.txt", ".gitignore", "bin/python_helper.py", "lib/mine/model.onnx")


@pytest.fixture
def installing(tmp_path):
    """An `env` command that has installed a toy trainer into `new/my env`, and is about to verify it."""
    variables = wheels.toy_index(tmp_path / "index", WAITING)
    variables |= {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache"), "ORDERS": str(tmp_path / "orders")}
    folder = tmp_path / "new/my env"
    command = ["env", wheels.TOY, folder, *wheels.TOY_FLAGS]
    with in_background(*command, cwd=tmp_path, env=variables) as run:
        eventually(lambda: (tmp_path / "waiting").exists() or run.poll() is not None)
        assert run.poll() is None, run.stdout.read()
        run.folder, run.command, run.variables = folder, command, variables
        yield run


def save_my_files(folder):
    for name in MINE:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("mine")


@pytest.mark.trainer
@pytest.mark.parametrize(("ending", "status"), [("interrupted", 130), ("failed", 125)])
def test_only_what_env_made_is_removed(installing, tmp_path, ending, status):
    save_my_files(installing.folder)
    if ending == "interrupted":
        installing.send_signal(signal.SIGTERM)
    else:
        (tmp_path / "part").write_text("It does not start.")
        (tmp_path / "part").rename(tmp_path / "orders")
    assert installing.wait() == status
    left = {path.relative_to(installing.folder).as_posix() for path in installing.folder.rglob("*")}
    assert left == {*MINE, "bin", "lib", "lib/mine"}


@pytest.mark.trainer
def test_an_interrupted_env_leaves_no_folder_of_its_own(installing, tmp_path):
    installing.send_signal(signal.SIGTERM)
    installing.wait()
    assert not (tmp_path / "new").exists()


@pytest.mark.trainer
def test_a_second_env_on_the_same_folder_leaves_the_first_alone(installing, harness, tmp_path):
    second = harness(*installing.command, env=installing.variables | {"COMPAT_HARNESS_CACHE": str(tmp_path / "other")})
    assert (second.returncode, "Another `env`" in second.stderr) == (2, True)
    (tmp_path / "orders").touch()
    assert installing.wait() == 0
    assert (installing.folder / "bin/mlagents-learn").exists()


@pytest.mark.trainer
def test_env_takes_over_what_a_killed_one_left(installing, harness, tmp_path):
    installing.kill()
    installing.wait()
    save_my_files(installing.folder)
    (tmp_path / "orders").touch()
    again = harness(*installing.command, "--with=helper==1", env=installing.variables)
    assert (again.returncode, "helper 1 in place of 2" in again.stderr) == (0, True), again.stderr
    assert [(installing.folder / name).read_text() for name in MINE] == ["mine"] * len(MINE)
    assert harness(*installing.command, env=installing.variables).returncode == 2
