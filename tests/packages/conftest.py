import pytest


@pytest.fixture(autouse=True)
def empty_machine(tmp_path, monkeypatch):
    """No package is on this machine, in our cache or in Unity's."""
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    for variable in ("HOME", "USERPROFILE", "UPM_CACHE_ROOT"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
