"""Small models, runs and builds, as people hold them."""

import json
import struct

from compat_harness.formats.models import onnx_graph
from tests.support.repository import write


def onnx(version=3, memory=0, outputs=("continuous_actions",), inputs=None, producer="pytorch", steps=()):
    """Only what a model declares. Without a version it is some other network. A step is an operator, or a node."""
    constants = {"memory_size": memory, "continuous_action_output_shape": 2}
    constants |= {"version_number": version} if version else {}
    shapes = inputs or {"obs_0" if version == 3 else "vector_observation": (8,)}
    graph = {
        "node": [{"op_type": step} if isinstance(step, str) else step for step in steps],
        "initializer": [{"name": name, "data_type": 1, "float_data": [value]} for name, value in constants.items()],
        "input": [
            {"name": name, "type": {"tensor_type": {"shape": {"dim": [{"dim_value": n} for n in (0, *shape)]}}}}
            for name, shape in shapes.items()
        ],
        "output": [{"name": name} for name in (*outputs, *constants)],
    }
    return onnx_graph.model_class()(producer_name=producer, graph=graph).SerializeToString()


def run_files(folder, trainer=None, checkpoint="checkpoint.pt", started=1):
    files = {f"{folder}/Dog/{checkpoint}": b"never opened"}
    if trainer:
        metadata = {"mlagents_version": trainer, "start_time_seconds": str(started)}
        files[f"{folder}/run_logs/timers.json"] = json.dumps({"metadata": metadata})
    return files


def player_timers(package, protocol="1.5.0"):
    metadata = {"com.unity.ml-agents_version": package, "communication_protocol_version": protocol}
    return json.dumps({"metadata": metadata})


def windows_build(folder, files):
    """`files` go in its data folder."""
    header = bytes(20) + b"2020.3.17f1\0"
    write(folder, {"Game.exe": b"MZ\x90\0", "Game_Data/globalgamemanagers": header})
    write(folder / "Game_Data", files)
    return folder


def packed(*fields):
    """Unity's binary form of numbers, lists of numbers and text."""
    content = b""
    for field in fields:
        if isinstance(field, str):
            text = field.encode()
            content += struct.pack("<i", len(text)) + text + bytes(-len(text) % 4)
        else:
            numbers = [len(field), *field] if isinstance(field, list) else [field]
            content += struct.pack(f"<{len(numbers)}i", *numbers)
    return content
