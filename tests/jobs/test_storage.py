"""The `versions` and `cache` commands."""

import json
import os

import pytest

from compat_harness.system import cache
from tests.support.runs import LATE


@pytest.mark.trainer
def test_versions_shows_what_is_installed(harness, tmp_path):
    harness(f"--python={LATE}", "--player=simulated", "--check=llapi")
    here, empty = (harness("versions", "--json", env=env) for env in ({}, {"COMPAT_HARNESS_CACHE": str(tmp_path)}))
    assert LATE in [row["version"] for row in json.loads(here.stdout)["trainers"] if row["installed"]]
    assert not any(row["installed"] for row in json.loads(empty.stdout)["trainers"])
    assert "release_23_tag" in harness("versions").stdout


def test_cache_prunes_by_age_or_name_and_never_what_is_in_use(harness, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    old, recent, held = (cache.Entry("trainers", f"{name}-abc") for name in ("0.1", "0.2", "0.3"))
    for entry in (old, recent, held):
        with entry.use(dict):
            (entry.path / "file").write_bytes(bytes(1000))
    os.utime(old.path / "compat-harness.json", (1e9, 1e9))

    def prune(*flags):
        return json.loads(harness("cache", "prune", *flags, "--json").stdout)

    with held.use(dict):
        shown = json.loads(harness("cache", "--json").stdout)
        assert [entry["in_use"] for entry in shown["entries"]] == [False, False, True]
        assert 3000 < shown["bytes"] < 3200
        assert prune("--older-than=30")["removed"] == ["trainers/0.1-abc"]
        assert prune("0.2")["removed"] == ["trainers/0.2-abc"]
        assert prune("--all") == {"schema": 1, "removed": [], "in_use": ["trainers/0.3-abc"]}
    assert [harness("cache", "prune", *flags).returncode for flags in ([], ["../.."], ["trainers"])] == [2, 2, 0]
    assert cache.entries() == []
