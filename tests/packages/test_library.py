"""Which copy of the inference library a package gets."""

import json

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package
from compat_harness.errors import SetupError
from compat_harness.packages import by_name, library
from compat_harness.packages.package import catalogued
from compat_harness.system.progress import Progress
from tests.support import games, registry
from tests.support.repository import write

NAME = "com.unity.barracuda"
PACKAGE = catalogued(catalog.find_package("2.0.1"))


@pytest.fixture(autouse=True)
def empty_caches(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UPM_CACHE_ROOT", str(tmp_path / "upm"))
    monkeypatch.setenv("HOME", str(tmp_path))


def copy(folder, version):
    return {f"{folder}package.json": json.dumps({"name": NAME, "version": version})}


def test_it_is_downloaded_only_with_leave_and_is_then_on_this_machine(monkeypatch):
    with registry.serving() as served:
        served.publish("2.0.0", copy("", "2.0.0"), NAME)
        monkeypatch.setenv(*next(iter(served.env.items())))
        assert library.on_this_machine(PACKAGE) is None
        with pytest.raises(SetupError, match="is not on this machine"):
            library.obtained(PACKAGE, Progress(), may_download=False)
        assert served.requests == []
        assert library.obtained(PACKAGE, Progress(), may_download=True).label == "Barracuda 2.0.0"
    assert library.on_this_machine(PACKAGE).label == "Barracuda 2.0.0"


def test_a_registry_that_cannot_be_reached_is_a_problem_of_set_up():
    with pytest.raises(SetupError, match="Inference needs Barracuda"):
        library.obtained(PACKAGE, Progress(), may_download=True)


@pytest.mark.parametrize(
    ("files", "locked", "label"),
    [
        (copy(f"game/Library/PackageCache/{NAME}@2.0.0/", "2.0.0"), None, "Barracuda 2.0.0"),
        (copy(f"game/Library/PackageCache/{NAME}@2.0.0/", "2.0.0"), "3.0.0", None),
        (copy(f"game/Library/PackageCache/{NAME}@1f2e3d/", "3.0.0"), "3.0.0", "Barracuda 3.0.0"),
        (copy("game/Packages/mine/", "2.4.0"), "3.0.0", "Barracuda 2.4.0"),
        (copy(f"upm/packages/packages.unity.com/{NAME}@3.0.0/", "3.0.0"), "3.0.0", "Barracuda 3.0.0"),
    ],
)
def test_a_project_gets_the_copy_that_unity_would_take(tmp_path, files, locked, label):
    lock = {"dependencies": {NAME: {"version": locked}} if locked else {}}
    root = games.game(tmp_path / "game", files={"Packages/packages-lock.json": json.dumps(lock)})
    write(tmp_path, files)
    found = library.on_this_machine(by_name.resolve(parse_package(str(root)), None))
    assert (found and found.label) == label
