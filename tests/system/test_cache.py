"""Cache entries are built once, and believed only when finished."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from compat_harness.errors import SetupError
from compat_harness.system import cache


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))
    return cache.Entry("trainers", "one")


def test_a_half_built_entry_is_built_again_from_nothing(entry):
    def interrupted():
        (entry.path / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), entry.use(interrupted):
        pass
    with entry.use(lambda: {"whole": True}) as facts:
        assert facts == {"whole": True}
        assert not (entry.path / "half").exists()


def test_an_entry_is_built_once_and_updated_only_when_nobody_holds_it(entry):
    builds = []

    def use(wanted):
        with entry.use(
            lambda: builds.append(1) or {"n": wanted},
            outdated=lambda f: f["n"] != wanted,
            update=lambda f: {"n": wanted},
        ):
            threading.Event().wait(0.02)
            return entry.facts()["n"]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(use, [1, 2, 1, 2, 1, 2])) == [1, 2, 1, 2, 1, 2]
    assert builds == [1]


def build_package(entry, builds):
    def build():
        builds.append(1)
        (entry.path / "package/__pycache__").mkdir(parents=True)
        (entry.path / "package/__pycache__/module.pyc").write_text("bytecode")
        (entry.path / "package/module.py").write_text("source")
        return {"name": "package"}

    with entry.use(build) as facts:
        assert facts == {"name": "package"}
        assert (entry.path / "package/module.py").read_text() == "source"


def replace_with_a_file(folder):
    shutil.rmtree(folder)
    folder.write_text("")


DAMAGE = {
    "a file is gone": lambda top: (top / "package/module.py").unlink(),
    "a file is cut short": lambda top: (top / "package/module.py").write_text(""),
    "a file is zeros": lambda top: (top / "package/module.py").write_bytes(bytes(len("source"))),
    "a folder is gone": lambda top: shutil.rmtree(top / "package"),
    "the marker is cut short": lambda top: (top / "compat-harness.json").write_text('{"na'),
    "the marker says nothing": lambda top: (top / "compat-harness.json").write_text("{}"),
    "the inventory is gone": lambda top: (top / "compat-harness-files.json").unlink(),
    "the checksums are gone": lambda top: (top / "compat-harness-files.json.checksums").unlink(),
    "the entry is a file": replace_with_a_file,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_built_again(entry, damage):
    builds = []
    build_package(entry, builds)
    DAMAGE[damage](entry.path)
    build_package(entry, builds)
    build_package(entry, builds)
    assert len(builds) == 2


def test_an_entry_that_was_just_checked_is_still_built_again_once_removed(entry):
    build_package(entry, [])
    entry.remove()
    with entry.use(lambda: {"built": "again"}, checked=True) as facts:
        assert facts == {"built": "again"}


def test_new_files_and_new_bytecode_are_no_damage(entry):
    builds = []
    build_package(entry, builds)
    (entry.path / "package/__pycache__/module.pyc").write_text("other bytecode")
    (entry.path / "package/timers.json").touch()
    build_package(entry, builds)
    assert len(builds) == 1


def test_a_large_entry_is_read_only_on_request_and_then_built_again(entry, monkeypatch):
    monkeypatch.setattr(cache, "_SMALL_BYTES", 0)
    builds = []
    build_package(entry, builds)
    assert entry.damage_by_content() is None
    DAMAGE["a file is zeros"](entry.path)
    with entry.use(dict):
        assert "module.py has changed" in entry.damage_by_content()
        with pytest.raises(SetupError, match="damaged, and in use"), entry.use(dict):
            pass
    build_package(entry, builds)
    assert (len(builds), entry.damage_by_content()) == (2, None)


def test_what_an_update_writes_is_no_damage(entry):
    def update(facts):
        (entry.path / "package/module.py").write_text("edited")
        return {"edited": True}

    build_package(entry, [])
    with entry.use(dict, outdated=lambda facts: "edited" not in facts, update=update):
        assert entry.damage_by_content() is None


def test_a_large_entry_without_checksums_is_built_again_before_it_is_used(entry, monkeypatch):
    monkeypatch.setattr(cache, "_SMALL_BYTES", 0)
    builds = []
    build_package(entry, builds)
    (entry.path / "compat-harness-files.json.checksums").unlink()
    build_package(entry, builds)
    assert (len(builds), entry.damage_by_content()) == (2, None)


def test_a_large_entry_with_unreadable_checksums_is_damaged(entry, monkeypatch):
    monkeypatch.setattr(cache, "_SMALL_BYTES", 0)
    builds = []
    build_package(entry, builds)
    (entry.path / "compat-harness-files.json.checksums").write_text("{")
    assert entry.damage_by_content() == "its checksums are lost"
    build_package(entry, builds)
    assert len(builds) == 2
