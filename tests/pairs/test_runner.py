"""What a runner does only once, with a real trainer."""

import pytest

from compat_harness.pairs.pair import Pair
from compat_harness.pairs.runner import Runner
from compat_harness.system import inventory
from tests.support import scripted
from tests.support.runs import LATE

pytestmark = pytest.mark.trainer


def test_each_runner_searches_an_environment_for_damage_once(monkeypatch, tmp_path):
    resolver = scripted.pipeline(lambda *asked: None, check=("llapi",), output=tmp_path).resolver
    pairs = [Pair.named(LATE, csharp) for csharp in ("release_10", "release_19")]
    [check] = resolver.checks
    Runner(resolver).run(pairs[0], check)  # Installs the trainer, if no other test has.
    searched, search = [], inventory.first_damage
    monkeypatch.setattr(inventory, "first_damage", lambda top, files: searched.append(top) or search(top, files))

    for runner in (Runner(resolver), Runner(resolver)):
        assert [runner.run(pair, check, alone=True).outcome for pair in pairs] == ["pass", "pass"]

    assert sum(top.parent.name == "trainers" for top in searched) == 2
