"""Finds the models, checkpoints and timers that a trainer leaves. Their paths differ between releases."""

import glob
import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_CHECKPOINT = re.compile(r"-(\d+)\.(?:cptk|ckpt|pt)(?:\.|$)")


@dataclass(frozen=True)
class Artifacts:
    folder: Path

    def models(self, behavior: str) -> list[Path]:
        """Final models, in the folder of the run. Those of checkpoints are one level down."""
        names = (f"{behavior}.nn", f"{behavior}.onnx")
        return [run / name for name in names for run in self._runs() if (run / name).is_file()]

    def steps(self, behavior: str) -> int:
        """The step of the latest checkpoint."""
        files = [file for run in self._runs() for file in (run / behavior).glob("*")]
        return max((int(match[1]) for file in files if (match := _CHECKPOINT.search(file.name))), default=0)

    def summaries(self, behavior: str) -> list[Path]:
        """TensorBoard's event files."""
        folders = [*self.folder.glob(f"summaries/*_{glob.escape(behavior)}"), *(run / behavior for run in self._runs())]
        return sorted(file for folder in folders for file in folder.glob("events.out.*"))

    def timer_files(self) -> list[Path]:
        return [
            *self.folder.glob("summaries/*timers.json"),
            *self.folder.glob("results/*/run_logs/timers.json"),
        ]

    def updates(self) -> int:
        """How often the trainer's own timers saw it update a policy."""
        total = 0
        for path in self.timer_files():
            try:
                nodes = list(_nodes("root", json.loads(path.read_bytes())))
            except (AttributeError, ValueError):
                continue
            total += sum(_updates_in(node) for name, node in nodes if name.lstrip("_") == "update_policy")
        return total

    def clear(self) -> None:
        for name in ("models", "results", "summaries"):
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def _runs(self) -> list[Path]:
        return [*self.folder.glob("models/*"), *self.folder.glob("results/*")]


def _updates_in(timer: Any) -> int:
    """SAC enters this timer at every step and seldom reaches the optimiser. PPO reaches it many times in one entry."""
    optimised = sum(node.get("count", 0) for name, node in _nodes("", timer) if name.endswith(".update"))
    return int(min(timer.get("count", 0), optimised))


def _nodes(name: str, node: Any) -> Iterator[tuple[str, Any]]:
    yield name, node
    children = node.get("children") or {}
    pairs = children.items() if isinstance(children, dict) else ((child.get("name", ""), child) for child in children)
    for child_name, child in pairs:
        yield from _nodes(child_name, child)
