"""What is installed on each kind of machine."""

import os
import subprocess
import sys

import pytest

from compat_harness.compatibility import catalog
from compat_harness.system import cache, platforms
from compat_harness.trainers import attempts, trainer
from compat_harness.trainers.recipe import PINNED_MACHINE, Recipe
from tests.support.players import ROOT


def recipe(version, machine):
    return Recipe(trainer.published(catalog.find_trainer(version)), machine=machine)


def test_the_key_of_a_published_trainer_stays_as_released():
    """A change here makes every user install every trainer again."""
    inputs = recipe("0.29.0", PINNED_MACHINE).inputs
    assert cache.Entry.keyed("trainers", "0.29.0", inputs).name == "0.29.0-65c015892339"


def test_an_override_replaces_its_pin_on_its_machine_only(tmp_path):
    on_mac = recipe("1.1.0", "darwin-arm64")
    first = attempts.for_recipe(on_mac, tmp_path)[0]
    assert (tmp_path / "overrides.txt").read_text().startswith("grpcio==")
    assert "grpcio" not in (tmp_path / "pins.txt").read_text()
    # As requirements, the pins would ask for CUDA.
    assert {"--override=overrides.txt", "--constraint=pins.txt"} <= set(first.arguments)
    assert recipe("1.1.0", PINNED_MACHINE).overrides == []
    assert on_mac.inputs != recipe("1.1.0", PINNED_MACHINE).inputs


def test_conda_s_python_finds_its_libraries_on_windows(tmp_path):
    (tmp_path / "Lib").mkdir()
    platforms.Windows().prepare_conda_python(tmp_path)
    show = "import os, sys; print(os.environ['PATH'].startswith(os.path.join(sys.base_prefix, 'Library', 'bin')))"
    variables = {"PYTHONPATH": str(tmp_path / "Lib"), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    assert subprocess.check_output([sys.executable, "-c", show], env=variables, text=True).strip() == "True"


@pytest.mark.every_trainer
def test_the_catalogue_claims_what_resolves_on_each_machine():
    subprocess.run([sys.executable, ROOT / "scripts/check_platforms.py", "0.22.0", "1.1.0"], check=True)
