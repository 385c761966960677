"""What goes into an environment, with a toy trainer and real installs."""

import platform
import shutil
import sys
from dataclasses import replace

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import SetupError
from compat_harness.system import process
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, installed, recipe, trainer
from compat_harness.trainers.recipe import Recipe
from tests.support import wheels
from tests.support.runs import everything_in

pytestmark = [pytest.mark.trainer, pytest.mark.usefixtures("toy_index")]


class Notes(Progress):
    def __init__(self):
        self.text = ""

    def note(self, text):
        self.text += text


def use(*extras, ask="import helper; print(helper.VERSION)"):
    """The environment, what its Python prints, and what the user was told meanwhile."""
    toy = trainer.resolve(parse_trainer(wheels.TOY), None, [str(extra) for extra in extras], sys.executable)
    progress = Notes()
    with environments.use(Recipe(toy, "latest"), progress) as environment:
        return environment, process.output_of([environment.python, "-B", "-c", ask]), progress.text


def test_a_requirement_changes_what_is_installed_and_the_result_says_so():
    environment, answer, _ = use("helper==1")
    assert (answer, environment.installed["helper"]) == ("1", "1")
    assert "--with installed helper 1 in place of 2." in environment.notes


def test_a_requirement_that_the_trainer_rules_out_is_a_set_up_problem():
    with pytest.raises(SetupError, match="Could not add helper==3"):
        use("helper==3")


def test_a_folder_is_never_written_to_and_an_edit_of_it_needs_no_new_environment(tmp_path):
    folder = wheels.project(tmp_path / "my plugin", "WORD = 'one'")
    wheel = wheels.make(tmp_path / "my wheels", "other", "1", {"other.py": ""})
    ask = "import other, plugin; print(plugin.WORD)"
    before = everything_in(folder)
    assert use(folder, wheel, ask=ask)[1] == "one"
    assert everything_in(folder) == before

    (folder / "plugin.py").write_text("WORD = 'two'")
    assert use(folder, wheel, ask=ask)[1:] == ("two", "")


def test_an_environment_that_has_lost_a_package_is_rebuilt():
    [helper] = use()[0].python.parent.parent.glob("**/site-packages/helper")
    shutil.rmtree(helper)
    _, answer, told = use()
    assert answer == "2"
    assert "__init__.py is missing" in told


@pytest.mark.parametrize("content", ["", "VERSION = 7\n"])
def test_a_damaged_file_is_not_installed_again_from_the_downloads(toy_index, content):
    use()
    # Where environments link to the downloads, damage to one is damage to both.
    for module in toy_index.parent.glob("**/helper/__init__.py"):
        module.write_text(content)
    assert use()[1] == "2"


@pytest.mark.parametrize(("pin", "helper", "note"), [("helper==1", "1", ""), ("helper==0", "2", "would not install")])
def test_a_pinned_set_is_used_and_gives_way_only_with_a_note(tmp_path, monkeypatch, pin, helper, note):
    (tmp_path / f"{wheels.TOY}.txt").write_text(pin)
    (tmp_path / "build.txt").touch()
    monkeypatch.setattr(recipe, "PINS", tmp_path)
    row = replace(catalog.find_trainer(wheels.TOY), python=f"=={platform.python_version()}")
    with environments.use(Recipe(trainer.published(row), machine=recipe.PINNED_MACHINE), Progress()) as environment:
        assert installed.versions(environment.python.parents[1])["helper"] == helper
        assert [note in line for line in environment.notes] == ([True] if note else [])
