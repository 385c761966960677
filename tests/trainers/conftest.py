import pytest

from tests.support import wheels


@pytest.fixture
def toy_index(tmp_path, monkeypatch):
    """An empty cache, and an index that holds only the toy trainer."""
    variables = wheels.toy_index(tmp_path / "index") | {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache é [x]")}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return tmp_path / "index"
