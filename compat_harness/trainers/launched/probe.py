"""Asks an environment of the user's about itself: `probe.py describe FILE`, or `probe.py start MODULE`.

Such an environment may be as old as Python 3.6.
"""

import ast
import importlib
import importlib.util
import inspect
import io
import json
import platform
import sys
import sysconfig


def folders_of(package: str) -> "list[str]":
    """Without importing it. Through 0.12 `mlagents` is a namespace, which may lie in two folders."""
    spec = importlib.util.find_spec(package)
    return list(spec.submodule_search_locations or []) if spec else []


def describe(file: str) -> None:
    facts = {
        "version": platform.python_version(),
        "prefix": sys.prefix,
        "scripts": sysconfig.get_path("scripts"),
        "path": sys.path,
        "packages": {name: folders_of(name) for name in ("mlagents", "mlagents_envs")},
    }
    with open(file, "w", encoding="utf-8") as output:
        json.dump(facts, output)


def start(module: str) -> None:
    importlib.import_module(module)
    # Every step runs this module, and some releases use names there that a later numpy has dropped.
    steps = sys.modules.get("mlagents_envs.rpc_utils")
    if steps:
        for node in ast.walk(ast.parse(inspect.getsource(steps))):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "np":
                getattr(steps.np, node.attr)
    # The trainer exports only at the end of a run, which is too late to learn that it cannot.
    torch = sys.modules.get("torch")
    if torch and "mlagents.torch_utils" in sys.modules:
        torch.onnx.export(torch.nn.Linear(1, 1), (torch.zeros(1, 1),), io.BytesIO())


if __name__ == "__main__":
    # The first place on the path is this script's own folder.
    del sys.path[0]
    {"describe": describe, "start": start}[sys.argv[1]](sys.argv[2])
