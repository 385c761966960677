"""`identify`, `upgrade` and runs find the same project from the same path."""

import pytest

from compat_harness.errors import HarnessError
from compat_harness.jobs.identify import identify
from compat_harness.jobs.upgrade import upgrade
from compat_harness.pairs.resolver import Resolver
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.support.holdings import project


def by_identify(path):
    return identify(path, Settings(), Progress(), launch=False)


def by_a_run(path=None, python=None):
    resolver = Resolver(Settings(player="simulated"), None, Progress())
    return resolver.package(resolver.complete(python, path and str(path)).csharp)


@pytest.mark.parametrize("start", ["", "unity", "unity/game", "unity/game/Assets", "unity/game/Assets/Dog.prefab"])
def test_every_command_finds_it(tmp_path, monkeypatch, start):
    root = project(tmp_path / "unity/game", "2.0.1", {"Assets/Dog.prefab": unity.HEADER + unity.agent()})
    project(tmp_path / "unity/level-editor", None)
    path = tmp_path / start
    assert by_identify(path).package == "2.0.1"
    assert upgrade(path, "2.0.1", None, None, Progress()).old == "2.0.1"
    assert by_a_run(path).project.root == root
    if path.is_dir():
        monkeypatch.chdir(path)
        assert by_a_run().project.root == root
    else:
        assert [behavior.name for behavior in by_identify(path).behaviors] == ["Dog"]


def test_several_are_named_and_none_is_chosen(tmp_path, monkeypatch):
    for name in ("a/one", "b/two"):
        project(tmp_path / name, "2.0.1")
    monkeypatch.chdir(tmp_path)
    for command in (by_identify, by_a_run, lambda path: by_a_run(), lambda path: upgrade(path, "3.0.0", *[None] * 3)):
        with pytest.raises(HarnessError, match="several Unity projects: a/one and b/two"):
            command(tmp_path)
    assert by_a_run(python="0.29.0").project is None


def test_the_examples_in_a_copy_of_the_repository_are_not_the_users(tmp_path):
    project(tmp_path / "ml-agents/Project", "1.0.8")
    (tmp_path / "ml-agents/ml-agents-envs").mkdir()
    root = project(tmp_path / "unity/game", "2.0.1")
    assert by_a_run(tmp_path).project.root == root
