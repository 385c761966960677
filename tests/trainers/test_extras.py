"""Reading `--with` and `--interpreter`, and what they do to a trainer's identity."""

import datetime
import sys

import pytest

from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import UsageError
from compat_harness.trainers import attempts, extras, sources, trainer
from compat_harness.trainers.recipe import Recipe
from tests.support import wheels


def resolved(*added, version="0.29.0", interpreter=None):
    return trainer.resolve(parse_trainer(version), None, [str(extra) for extra in added], interpreter)


def test_identity_follows_the_code_that_would_run(tmp_path):
    folder = wheels.project(tmp_path / "plugin", "WORD = 'one'")
    first = resolved(folder)
    for generated in ("results/run/model.pt", ".git/HEAD", "venv/pyvenv.cfg", "plugin.egg-info/PKG-INFO"):
        (folder / generated).parent.mkdir(parents=True)
        (folder / generated).touch()
    assert resolved(folder).identity == first.identity
    (folder / "plugin.py").write_text("WORD = 'two'")
    others = [resolved(), resolved("toml==0.10.1"), resolved("toml==0.10.2"), resolved(interpreter="3.9")]
    assert len({half.identity for half in (first, resolved(folder), *others)}) == 6
    assert (resolved().published, first.published) == (True, False)


@pytest.mark.parametrize("text", ["toml", "toml>=0.10", "toml==0.10.*", "git+https://example.invalid/toml"])
def test_a_requirement_that_can_move_holds_for_a_day(text):
    assert str(datetime.date.today()) in extras.parse(text).identity


def test_a_file_url_is_copied_like_any_folder(tmp_path):
    folder = wheels.project(tmp_path / "my plugin", "")
    assert "plugin.py" in extras.parse(f"plugin @ {folder.as_uri()}").sources.files


@pytest.mark.parametrize("text", ["", "--index-url=x", "-e .", "two words", "./absent", "absent.whl", "needs.txt", "."])
def test_what_is_not_a_requirement_is_refused(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="--with"):
        extras.parse(text)


def test_files_past_the_limit_are_named_and_never_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 2_000_000)
    folder = wheels.project(tmp_path / "plugin", "")
    for name, size in {"huge.bin": 3 * 10**9, "large.bin": 1_600_000, "smaller.bin": 1_500_000}.items():
        with (folder / name).open("wb") as file:
            file.truncate(size)
    half = resolved(folder)
    assert {"plugin.py", "smaller.bin"} <= set(half.extras[0].sources.files)
    assert half.notes[0].endswith("left out: huge.bin and large.bin.")


@pytest.mark.parametrize(
    ("version", "choice", "python"),
    [
        ("0.29.0", "3.8", ">=3.8.13,<3.9"),
        ("0.29.0", "Python3.9", ">=3.9,<3.10"),
        ("1.1.0", "3.10", ">=3.10.1,<=3.10.12"),
        ("1.1.0", "3.10.8", "==3.10.8"),
        ("1.1.0", ">= 3.10.5", ">=3.10.1,<=3.10.12,>=3.10.5"),
        ("0.29.0", sys.executable, "=={}.{}.{}".format(*sys.version_info)),
    ],
    ids=range(6),
)
def test_the_chosen_python_stays_within_the_usual_range_where_it_can(version, choice, python):
    assert Recipe(resolved(version=version, interpreter=choice)).python == python


def test_on_another_python_nothing_is_compiled_and_no_pins_apply(tmp_path):
    [attempt] = attempts.for_recipe(Recipe(resolved(interpreter="3.9")), tmp_path)
    assert "--only-binary=numpy" in attempt.arguments
    assert "pins.txt" not in str(attempt.arguments)


@pytest.mark.parametrize("choice", ["2.7", "3.6", "three", ">=x", "./absent/python"])
def test_a_python_that_cannot_be_had_is_refused(choice):
    with pytest.raises(UsageError, match="--interpreter"):
        resolved(interpreter=choice)
