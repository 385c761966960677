"""Installing trainers, and finding their interpreters."""

import sys

import pytest

from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import SetupError
from compat_harness.system import cache, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, interpreters, recipe, trainer


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))


def test_a_machine_with_no_build_is_told_before_any_download(empty_cache, monkeypatch):
    monkeypatch.setattr(platforms.Platform, "machine", "darwin-arm64")
    with (
        pytest.raises(SetupError, match="no build for darwin-arm64"),
        environments.use(recipe.Recipe(trainer.resolve(parse_trainer("0.15.0"), None)), Progress()),
    ):
        pass
    assert cache.entries("downloads", "interpreters") == []


def test_an_interpreter_must_fit_to_the_patch_level():
    major, minor, patch = sys.version_info[:3]
    assert interpreters.find(f"=={major}.{minor}.{patch}").version == f"{major}.{minor}.{patch}"
    assert interpreters.find(f"=={major}.{minor}.29") is None


@pytest.mark.trainer
@pytest.mark.usefixtures("empty_cache")
def test_an_interpreter_comes_from_conda_forge_and_comes_again_when_damaged():
    bounds = ">=3.10.1,<=3.10.12"
    with interpreters.installed(bounds) as python:
        assert 1 <= int(python.version.removeprefix("3.10.")) <= 12
        # It may be a link to the download, which is then cut short too.
        (python.path.parents[1] / "lib/python3.10/colorsys.py").write_text("")
    with interpreters.installed(bounds) as python:
        assert process.output_of([python.path, "-c", "import colorsys; print(colorsys.ONE_SIXTH > 0)"]) == "True"
