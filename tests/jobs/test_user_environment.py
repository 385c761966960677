"""The `env` command."""

import shutil
import subprocess

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.releases import catalog
from compat_harness.system import ports
from compat_harness.trainers import training_config
from tests.support import players
from tests.support.players import ROOT
from tests.support.runs import EARLY, LATE_IN_CI, PARTNER

HUGGY = Behavior("Huggy", ((59,),), continuous=21, agents=4)


@pytest.mark.parametrize("trainer", LATE_IN_CI)
def test_an_environment_of_the_users_own_trains_with_the_cache_gone(harness, tmp_path, own_cache, trainer):
    folder, dialect = tmp_path / "my env", catalog.find_trainer(trainer).dialect
    made = harness("env", trainer, folder, env=own_cache)
    assert made.returncode == 0, made.stderr
    assert f"source '{folder}/bin/activate'" in made.stdout
    shutil.rmtree(own_cache["COMPAT_HARNESS_CACHE"])

    players.make(tmp_path / "Huggy.x86_64", PARTNER[trainer], behaviors=[HUGGY])
    config = training_config.read(ROOT / "configs/trainer-flat.yaml")
    (tmp_path / "config.yaml").write_text(config.render(dialect, ["Huggy"], 50))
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
