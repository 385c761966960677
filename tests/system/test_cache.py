"""Cache entries are built once, and believed only when finished."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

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
