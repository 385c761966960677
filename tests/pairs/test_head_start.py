"""The trainer's imports begin early, and happen once for all of a pair's checks."""

import pytest

from compat_harness.cli import wiring
from compat_harness.pairs import head_start
from compat_harness.pairs.pair import Pair
from compat_harness.session.imports import API_IMPORTS, TRAINER_IMPORTS
from compat_harness.system import forks
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments
from tests.support import scripted
from tests.support.runs import LATE


@pytest.fixture
def imported(monkeypatch):
    """The modules of each fork server that is started."""
    started, real = [], forks.ForkServer

    def server(python, modules, env):
        started.append(modules)
        return real(python, modules, env)

    monkeypatch.setattr(forks, "ForkServer", server)
    return started


@pytest.mark.trainer
@pytest.mark.skipif(not forks.IS_POSSIBLE, reason="needs fork")
def test_the_checks_use_the_server_that_was_started_for_them(imported, tmp_path):
    pair, servers = Pair.named(LATE, "release_19"), forks.ForkServers()
    resolver = scripted.pipeline().resolver
    with environments.use(resolver.recipe(resolver.trainer(pair.python)), Progress()):
        head_start.give(LATE, (), servers, Progress())
    assert imported == [TRAINER_IMPORTS]

    flags = {"player": "simulated", "check": ("train", "load", "llapi"), "output": tmp_path}
    results = wiring.pipeline_for(flags, Progress(), servers)[0].test_one(pair).results

    assert [(result.outcome, result.evidence["trainer_forked"]) for result in results] == [("pass", True)] * 3
    assert imported == [TRAINER_IMPORTS, API_IMPORTS]


@pytest.mark.parametrize("python", [LATE, "local", "0.99.0", ""])
def test_it_installs_nothing_and_leaves_a_bad_name_to_the_run(python, imported, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))

    head_start.give(python, (), forks.ForkServers(), Progress())

    assert imported == []
    assert not (tmp_path / "cache/trainers").exists()
