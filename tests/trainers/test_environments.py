"""Installing trainers, and finding their interpreters."""

import sys

import pytest

from compat_harness.errors import SetupError
from compat_harness.releases.names import parse_trainer
from compat_harness.system import cache, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, interpreters, recipe, trainer


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))
    return cache.Entry("trainers", "one")


def test_a_pinned_set_that_will_not_install_gives_way_to_the_date(tmp_path, monkeypatch):
    (tmp_path / "pins").mkdir()
    (tmp_path / "pins/0.29.0.txt").write_text("numpy==0.0.0\n")
    (tmp_path / "pins/build.txt").write_text("")
    monkeypatch.setattr(recipe, "PINS", tmp_path / "pins")
    with environments.use(recipe.Recipe(trainer.resolve(parse_trainer("0.29.0"), None)), Progress()) as environment:
        assert environment.installed["numpy"] == "1.21.2"
        assert "as of 2022-04-03" in environment.notes[0]


def test_a_machine_with_no_build_is_told_before_any_download(entry, monkeypatch):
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


def test_an_interpreter_comes_from_conda_forge():
    with interpreters.installed(">=3.10.1,<=3.10.12") as python:
        assert process.output_of([python.path, "-V"]) == f"Python {python.version}"
        assert 1 <= int(python.version.removeprefix("3.10.")) <= 12
