"""Runs `mlagents-learn`, and writes down what its files do not show: `learn.py LEDGER DEMO_FOLDER ARGUMENT...`."""

from __future__ import annotations

import glob
import json
import os
import sys
import traceback
from typing import Any


def watch_groups(counts: dict[str, int]) -> None:
    """Counts what the experiences that a trainer learns from say about group mates. It changes none of them."""
    try:
        from mlagents.trainers.trajectory import Trajectory
    except ImportError:
        return
    original = getattr(Trajectory, "to_agentbuffer", None)

    def to_agentbuffer(self: Any, *more: Any, **named: Any) -> Any:
        try:
            for step in self.steps:
                counts["experiences"] += 1
                counts["with_mates"] += bool(step.group_status)
                counts["with_group_reward"] += bool(step.group_reward)
                counts["saw_a_mate_leave"] += not step.done and any(mate.done for mate in step.group_status)
        except AttributeError:
            counts["experiences"] = 0
        return original(self, *more, **named)  # type: ignore[misc]

    Trajectory.to_agentbuffer = to_agentbuffer


def read_demo(path: str) -> dict[str, Any]:
    """As imitation learning reads it. The result is empty for a trainer that keeps its reader somewhere else."""
    try:
        from mlagents.trainers.demo_loader import demo_to_buffer
    except ImportError:
        return {}
    try:
        buffer = demo_to_buffer(path, 1)[1]
    except Exception as error:
        traceback.print_exc()
        return {"error": f"{type(error).__name__}: {error}"}
    columns = {column_name(key): values for key, values in buffer.items()}

    def joined(*names: str) -> list[list[float]]:
        found = [columns[name] for name in names if name in columns]
        return [[float(value) for part in row for value in flat(part)] for row in zip(*found)]

    return {
        "observations": joined("obs_0") or joined("vector_obs"),
        "actions": joined("continuous_action", "discrete_action") or joined("actions"),
        "rewards": joined("environment_rewards") or joined("rewards"),
        "ends": joined("done"),
    }


def column_name(key: Any) -> str:
    """Keys were text until 0.24. Since then they are enums, or an enum with a number."""
    parts = key if isinstance(key, tuple) else (key,)
    return "_".join(str(getattr(part, "value", part)) for part in parts)


def flat(values: Any) -> Any:
    import numpy

    return numpy.asarray(values).flat


def main(ledger: str, demo_folder: str) -> None:
    from mlagents.trainers import learn

    groups = dict.fromkeys(("experiences", "with_mates", "with_group_reward", "saw_a_mate_leave"), 0)
    watch_groups(groups)
    learn.main()
    paths = glob.glob(os.path.join(demo_folder, "*.demo"))
    demos = {os.path.basename(path)[: -len(".demo")]: read_demo(path) for path in paths}
    with open(ledger, "w") as file:
        json.dump({"groups": groups, "demos": demos}, file)


if __name__ == "__main__":
    main(sys.argv.pop(1), sys.argv.pop(1))
