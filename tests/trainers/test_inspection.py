"""An environment of the user's: what it holds, why it does not start, and that it is left alone."""

import json
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import UsageError
from compat_harness.formats.logs import diagnosis
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, existing, inspection, mending, trainer
from compat_harness.trainers.recipe import Recipe
from tests.support import wheels
from tests.support.repository import write
from tests.support.runs import LATE, everything_in, outcome
from tests.support.systems import needs_links

PROTOBUF = "raise TypeError('Descriptors cannot be created directly.')"


def test_an_environment_that_starts_is_read_and_left_as_it_was(tmp_path):
    wheels.environment(tmp_path, "", {"numpy": "1.23.5"})
    before = everything_in(tmp_path)
    found = inspection.inspect(tmp_path)
    assert (found.trainer, found.starts, found.installed["numpy"]) == (wheels.TOY, True, "1.23.5")
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    ("learn", "cause", "first"),
    [(PROTOBUF, "protobuf-too-new", "protobuf<3.21"), ("import absl", "package-missing", "absl-py==2.1.0")],
)
def test_one_command_mends_the_fault_and_those_behind_it(tmp_path, learn, cause, first):
    wheels.environment(tmp_path, learn, {"pip": "23", "numpy": "2.0", "protobuf": "5.0"}, requires=["attrs>=19"])
    problem = inspection.inspect(tmp_path).problem
    wanted = shlex.split(problem.command.partition("-m pip install")[2])
    assert (problem.cause, wanted[0]) == (cause, first)
    assert set(wanted) == {first, "attrs>=19", "protobuf<3.21", "numpy<1.24", "setuptools<81", "six"}


def test_a_missing_gym_wrapper_comes_with_what_it_needs_and_replaces_nothing(tmp_path):
    packages = wheels.environment(tmp_path, "", {"scipy": "1.10.1"})
    write(packages, {"mlagents/trainers/__init__.py": "__version__ = '0.28.0'", "mlagents_envs/__init__.py": ""})
    (tmp_path / "log").write_text("ModuleNotFoundError: No module named 'gym_unity'\n")
    words = shlex.split(mending.named_in(tmp_path / "log", existing.read(tmp_path)).command)
    assert {"--no-deps", "gym-unity==0.28.0", "gym==0.17.3"} <= set(words)
    assert not any(word.startswith("scipy") for word in words)


def test_a_module_that_the_trainer_is_not_known_to_use_is_not_offered_from_the_index(tmp_path):
    wheels.environment(tmp_path, "import my_own_helpers")
    problem = inspection.inspect(tmp_path).problem
    assert (problem.cause, problem.command) == ("does-not-start", None)
    assert "my_own_helpers" in problem.why


def test_a_name_that_numpy_has_dropped_is_found_before_the_first_step(tmp_path):
    packages = wheels.environment(tmp_path, "import mlagents_envs.rpc_utils", {"pip": "23", "numpy": "1.24.4"})
    steps = "import numpy as np\ndef step():\n    return np.bool\n"
    write(packages, {"numpy.py": "", "mlagents_envs/__init__.py": "", "mlagents_envs/rpc_utils.py": steps})
    assert inspection.inspect(tmp_path).problem.cause == "numpy-too-new"


def test_a_run_is_put_down_to_the_environment_only_when_its_log_says_so(tmp_path):
    wheels.environment(tmp_path, "", requires=["attrs>=19"])
    environment, log = existing.read(tmp_path), tmp_path / "trainer.log"
    log.write_text("IndexError: list index out of range\n")
    assert mending.named_in(log, environment) is None
    log.write_text("ModuleNotFoundError: No module named 'attr'\n")
    assert "attrs>=19" in shlex.split(mending.named_in(log, environment).command)


@pytest.mark.parametrize(
    ("line", "requirement"),
    [
        ("AttributeError: module 'numpy' has no attribute 'float'.", "numpy"),
        ("AttributeError: module 'numpy' has no attribute 'bool8'", "numpy"),
        ("AttributeError: `np.Inf` was removed in the NumPy 2.0 release. Use `np.inf` instead.", "numpy"),
        ("A module that was compiled using NumPy 1.x cannot be run in", "numpy"),
        ("ModuleNotFoundError: No module named 'pkg_resources'", "setuptools"),
        ("ModuleNotFoundError: No module named 'six'", "six"),
        ("AttributeError: module 'numpy' has no attribute 'zerros'", None),
    ],
)
def test_a_log_has_one_cause_whoever_made_the_environment(tmp_path, line, requirement):
    wheels.environment(tmp_path, "")
    log = tmp_path / "trainer.log"
    log.write_text(f"{line}\n")
    in_ours, in_theirs = diagnosis.in_logs({"trainer": log}), mending.named_in(log, existing.read(tmp_path))
    assert (in_ours and in_ours.cause) == (in_theirs and in_theirs.cause)
    assert (in_ours and diagnosis.requirement_behind(in_ours.cause)) == requirement


@needs_links
def test_an_environment_whose_python_is_gone(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").symlink_to(tmp_path / "removed")
    assert inspection.is_environment(tmp_path)
    assert inspection.inspect(tmp_path).problem.cause == "python-broken"


def test_identity_changes_with_any_module_in_the_environment(tmp_path):
    packages = wheels.environment(tmp_path, "")
    name = parse_trainer(str(tmp_path))
    first = trainer.resolve(name, None)
    assert (first.published, first.catalogued, first.identity) == (False, False, trainer.resolve(name, None).identity)
    (packages / "sitecustomize.py").touch()
    assert trainer.resolve(name, None).identity != first.identity


def test_nothing_can_be_added_to_an_existing_environment(tmp_path):
    with pytest.raises(UsageError, match="tested as it is"):
        trainer.resolve(parse_trainer(str(tmp_path)), None, ["toml"])


@pytest.mark.trainer
def test_doctor_mentions_a_broken_trainer_in_the_active_environment(harness, tmp_path):
    wheels.environment(tmp_path / "env", PROTOBUF, {"pip": "23"})
    run = harness("doctor", "--json", env={"VIRTUAL_ENV": str(tmp_path / "env")})
    [item] = [item for item in json.loads(run.stdout)["prerequisites"] if item["name"] == "environment"]
    assert (run.returncode, item["status"]) == (0, "warning")
    assert "pip install 'protobuf<3.21'" in item["fix"]


@pytest.mark.trainer
def test_a_real_environment_is_tested_as_it_is_and_never_written_to(judged, tmp_path):
    with environments.use(Recipe(trainer.published(catalog.find_trainer(LATE))), Progress()) as cached:
        copy = tmp_path / "my env"
        subprocess.run([cached.python, "-m", "venv", "--without-pip", copy], check=True)
        [packages], [originals] = (top.glob("lib/*/site-packages") for top in (copy, cached.python.parent.parent))
        # The trainer's own code is copied without its bytecode. Its libraries are only borrowed.
        for name in ("mlagents", "mlagents_envs"):
            shutil.copytree(originals / name, packages / name, ignore=shutil.ignore_patterns("__pycache__"))
        (packages / "libraries.pth").write_text(f"import site; site.addsitedir({str(originals)!r})")
        learn = packages / "mlagents/trainers/learn.py"
        learn.write_text(f"print('my own copy')\n{learn.read_text()}")
        before = everything_in(copy)

        run = judged(f"--python={copy}", "--player=simulated", "--check=train", "--check=llapi")
        assert [result["verdict"] for result in run.results] == ["pass", "pass"]
        assert "my own copy" in Path(run.results[0]["logs"]["trainer"]).read_text()
        assert everything_in(copy) == before

        learn.write_text(PROTOBUF)
        broken = judged(f"--python={copy}", "--player=simulated", "--check=train")
        assert outcome(broken) == (125, "error", None)
        assert "without protobuf<3.21, though it has" in broken.result["message"]
        assert "compat-harness env 0.29.0" in broken.result["fix"]


@pytest.mark.parametrize(
    ("python", "cattrs", "cause", "installs"),
    [
        ("3.11.2", "1.5.0", "python-too-new", False),
        ("3.11.2", "1.0.0", "python-too-new", False),
        ("3.9.12", "1.5.0", "cattrs-too-old", False),
        ("3.9.12", "1.0.0", "cattrs-too-old", True),
    ],
)
def test_no_install_is_advised_that_is_there_or_would_fail_too(tmp_path, python, cattrs, cause, installs):
    wheels.environment(tmp_path, "", {"cattrs": cattrs})
    (tmp_path / "log").write_text("TypeError: Invalid first argument to `register()`.\n")
    problem = mending.named_in(tmp_path / "log", replace(existing.read(tmp_path), python_version=python))
    assert (problem.cause, problem.command is not None) == (cause, installs)
