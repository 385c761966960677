"""What a trainer's own timers say about its updates."""

import json

import pytest

from compat_harness.trainers.artifacts import Artifacts
from tests.support.repository import write


def timer(count, children, as_list):
    """Through 0.14 a timer's children are a list."""
    return {"count": count, "children": [{"name": k} | v for k, v in children.items()] if as_list else children}


@pytest.mark.parametrize("as_list", [False, True])
@pytest.mark.parametrize(("entered", "optimised", "updates"), [(4, 60, 4), (32, 5, 5), (32, 0, 0)])
def test_an_update_counts_only_if_it_reached_the_optimiser(tmp_path, as_list, entered, optimised, updates):
    optimiser = {"Optimizer.update": {"count": optimised}} if optimised else {}
    inner = {"Trainer._update_policy": timer(entered, optimiser, as_list)}
    root = timer(1, {"_update_policy": timer(entered, inner, as_list)}, as_list)
    write(tmp_path, {"results/run/run_logs/timers.json": json.dumps(root)})
    assert Artifacts(tmp_path).updates() == updates
