"""Which build of torch is installed, with toy wheels and real installs from two indexes on loopback."""

import os
import platform
import sys
from dataclasses import replace

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import SetupError
from compat_harness.pairs.resolver import Resolver
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, installed, recipe, torch_builds, trainer
from compat_harness.trainers.recipe import PINNED_MACHINE, Recipe
from tests.support import wheels

CUDA = "nvidia-cublas-cu12"
REFUSING = os.environ[torch_builds.VARIABLE]
USUAL_NOTE = "torch 2.5 is the usual build, with CUDA."


@pytest.fixture
def indexes(tmp_path, monkeypatch):
    """The folder of both. The CPU index also has a later torch, and a `helper` that must not be taken from it."""
    usual, cpu = tmp_path / "indexes/usual", tmp_path / "indexes/cpu"
    publish_trainer(usual, "torch<2.6", "helper")
    for name in ("pip", "helper", "torchvision", CUDA):
        wheels.make(usual / name, name, "1", {})
    wheels.make(cpu / "helper", "helper", "2", {})
    for version in ("2.4", "2.5", "2.6"):
        wheels.make(usual / "torch", "torch", version, {}, requires=[CUDA])
        wheels.make(cpu / "torch", "torch", f"{version}+cpu", {})
    for name in [name for name in os.environ if name.startswith(("UV_", "PIP_"))]:
        monkeypatch.delenv(name)
    with wheels.serving(usual.parent) as address:
        variables = {
            "COMPAT_HARNESS_CACHE": str(tmp_path / "cache"),
            torch_builds.VARIABLE: f"{address}/cpu".replace("//", "//me:hunter2@"),
            "UV_DEFAULT_INDEX": f"{address}/usual",
            "PIP_CONFIG_FILE": os.devnull,
            "UV_NO_CONFIG": "1",
            "UV_HTTP_RETRIES": "0",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield usual.parent


def publish_trainer(index, *requires):
    scripts = {"mlagents-learn": "mlagents.trainers.learn:main"}
    files = wheels.toy_files("def main(): pass")
    wheels.make(index / "mlagents", "mlagents", wheels.TOY, files, requires=requires, scripts=scripts)


def latest(**changes):
    toy = trainer.resolve(parse_trainer(wheels.TOY), None, (), sys.executable)
    return Recipe(toy, "latest", machine=PINNED_MACHINE, **changes)


def use(wanted):
    """Everything that is installed, and the notes for the result."""
    with environments.use(wanted, Progress()) as environment:
        return installed.versions(environment.python.parents[1]), environment.notes


@pytest.mark.trainer
def test_the_torch_that_would_be_installed_comes_as_its_cpu_build(indexes):
    versions, notes = use(latest())
    assert versions == {"mlagents": wheels.TOY, "torch": "2.5+cpu", "helper": "1"}
    assert "torch 2.5+cpu is the CPU build." in notes
    logs = environments.entry_for(latest()).path.glob("*.log")
    assert "hunter2" not in "".join(log.read_text() for log in logs)


@pytest.mark.trainer
def test_a_pinned_set_loses_cuda_and_nothing_else(indexes, tmp_path, monkeypatch):
    (tmp_path / f"{wheels.TOY}.txt").write_text(f"{CUDA}==1\npip==1\ntorch==2.4\n")
    (tmp_path / "build.txt").touch()
    monkeypatch.setattr(recipe, "PINS", tmp_path)
    row = replace(catalog.find_trainer(wheels.TOY), python=f"=={platform.python_version()}")
    versions, notes = use(Recipe(trainer.published(row), machine=PINNED_MACHINE))
    assert versions == {"mlagents": wheels.TOY, "torch": "2.4+cpu", "helper": "1", "pip": "1"}
    assert notes == ("torch 2.4+cpu is the CPU build.",)


@pytest.mark.trainer
@pytest.mark.parametrize("fault", ["away", "lacks the version", "sends no wheel"])
def test_without_the_cpu_build_the_usual_one_is_installed_and_kept(indexes, monkeypatch, fault):
    working = os.environ[torch_builds.VARIABLE]
    [wheel] = indexes.glob("cpu/torch/torch-2.5*")
    if fault == "away":
        monkeypatch.setenv(torch_builds.VARIABLE, REFUSING)
    elif fault == "lacks the version":
        wheel.unlink()
    else:
        wheel.write_text("<html>Sign in</html>")
    versions, notes = use(latest())
    assert (versions["torch"], versions[CUDA], notes[-1]) == ("2.5", "1", USUAL_NOTE)
    assert "CPU build of torch 2.5 could not be had" in notes[-2]

    monkeypatch.setenv(torch_builds.VARIABLE, working)
    assert use(latest()) == (versions, notes)


@pytest.mark.trainer
def test_an_index_that_was_away_is_not_in_the_log_of_a_later_failure(indexes, monkeypatch):
    monkeypatch.setenv(torch_builds.VARIABLE, REFUSING)
    (indexes / "usual/torch/torch-2.5-py3-none-any.whl").unlink()
    wheels.make(indexes / "usual/torch", "torch", "2.5", {"torch-2.5.data/nowhere/file": ""})
    with pytest.raises(SetupError) as caught:
        use(latest())
    assert REFUSING in caught.value.log.with_name("torch.log").read_text()
    assert REFUSING not in caught.value.log.read_text()


@pytest.mark.trainer
def test_a_trainer_that_needs_torchvision_keeps_the_usual_build(indexes):
    publish_trainer(indexes / "usual", "torch<2.6", "torchvision")
    assert use(latest())[1][-1] == USUAL_NOTE


@pytest.mark.trainer
@pytest.mark.parametrize("by_variable", [False, True])
def test_the_cpu_build_is_replaced_when_the_usual_one_is_asked_for(indexes, monkeypatch, by_variable):
    assert use(latest())[0]["torch"] == "2.5+cpu"
    if by_variable:
        monkeypatch.setenv(torch_builds.VARIABLE, "none")
    versions, notes = use(latest(cpu_torch=by_variable))
    assert (versions["torch"], notes[-1]) == ("2.5", USUAL_NOTE)
    assert not any("could not" in note for note in notes)


@pytest.mark.trainer
@pytest.mark.parametrize(("flags", "note"), [([], USUAL_NOTE), (["--cpu-torch"], "2.5+cpu is the CPU build.")])
def test_env_keeps_the_usual_build_unless_asked(indexes, harness, tmp_path, flags, note):
    made = harness("env", wheels.TOY, tmp_path / "env", *wheels.TOY_FLAGS, *flags)
    assert (made.returncode, note in made.stderr) == (0, True), made.stderr
    assert (CUDA in installed.versions(tmp_path / "env")) == (not flags)


@pytest.mark.parametrize(
    ("version", "machine", "device", "extras", "tries"),
    [
        ("1.0.0", PINNED_MACHINE, "cpu", (), True),
        ("1.1.0", PINNED_MACHINE, "[", (), True),
        ("1.1.0", PINNED_MACHINE, "cuda", (), False),
        ("1.1.0", PINNED_MACHINE, "cpu", ("wandb",), False),
        ("1.1.0", "win32-amd64", "cpu", (), False),
        ("0.30.0", PINNED_MACHINE, "cpu", (), False),
    ],
)
def test_which_runs_try_the_cpu_build(tmp_path, version, machine, device, extras, tries):
    (tmp_path / "config.yaml").write_text(f"behaviors: {{Ball: {{}}}}\ntorch_settings:\n  device: {device}\n")
    settings = Settings(trainer_config=tmp_path / "config.yaml", extra_requirements=extras)
    resolver = Resolver(settings, None, Progress())
    wanted = replace(resolver.recipe(resolver.trainer(parse_trainer(version))), machine=machine)
    assert torch_builds.tries_cpu(wanted) == tries
