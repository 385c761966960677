"""Our own package with inference added, our own library, and small models that it can run."""

from pathlib import Path

import numpy as np

from compat_harness.behaviors import Behavior
from compat_harness.system import protos
from tests.support.repository import edit, write
from tests.support.working_package import RUNTIME

LIBRARY = Path(__file__).parents[2] / "support/library"
DOG = Behavior("Dog", ((2, 3, 3), (4,)), continuous=2, discrete=(3,))
_MEMORY = 3
_ONNX = {
    "Model": {"ir_version": (1, "int64"), "graph": (7, "Graph"), "opset": (8, "Opset")},
    "Opset": {"version": (2, "int64")},
    "Graph": {"node": (1, "*Node"), "initializer": (5, "*Tensor"), "input": (11, "*Port"), "output": (12, "*Port")},
    "Node": {"input": (1, "*string"), "output": (2, "*string"), "op_type": (4, "string"), "attribute": (5, "*Whole")},
    "Whole": {"name": (1, "string"), "i": (3, "int64"), "type": (20, "int32")},
    "Tensor": {"dims": (1, "*int64"), "data_type": (2, "int32"), "name": (8, "string"), "raw_data": (9, "bytes")},
    "Port": {"name": (1, "string"), "type": (2, "Type")},
    "Type": {"tensor_type": (1, "TensorType")},
    "TensorType": {"elem_type": (1, "int32"), "shape": (2, "Shape")},
    "Shape": {"dim": (1, "*Dimension")},
    "Dimension": {"dim_value": (1, "int64")},
}


def add_inference(root, runtime=RUNTIME):
    runner = Path(__file__).with_name("ModelRunner.cs").read_text(encoding="utf-8")
    write(
        root, {f"{runtime}/Inference/ModelRunner.cs": runner, f"{runtime}/Inference/ModelRunner.cs.meta": "guid: 1\n"}
    )
    team = "public int TeamId;"
    edit(root, f"{runtime}/Policies/BehaviorParameters.cs", team, team + "public Barracuda.NNModel Model { get; set; }")
    heuristic = "if (m_Behavior.BehaviorType == BehaviorType.HeuristicOnly)"
    decide = "if (m_Behavior.Model != null) { m_Actions = m_Runner.Decide(m_Behavior.Model, m_Info, sensors); return; }"
    edit(root, f"{runtime}/Agent.cs", heuristic, f"{decide}\n{heuristic}")
    vector = "VectorSensor m_Vector;"
    edit(root, f"{runtime}/Agent.cs", vector, vector + "Inference.ModelRunner m_Runner = new Inference.ModelRunner();")


def library_files(folder=""):
    files = {path.relative_to(LIBRARY).as_posix(): path.read_text() for path in LIBRARY.rglob("*") if path.is_file()}
    metas = {f"{name}.meta": "guid: 1\n" for name in (*files, "Runtime", "Editor")}
    return {folder + name: text for name, text in (files | metas).items()}


def model(behavior=DOG, *, activation="Tanh", version=3):
    """It has memory, noise and masks. Of version 2, it rates its choices and leaves the draw to C#."""
    shapes = {f"obs_{n}": (s[2], *s[:2]) if len(s) == 3 else s for n, s in enumerate(behavior.observations)}
    seen, choices = list(shapes), sum(behavior.discrete)
    shapes |= {"recurrent_in": (_MEMORY,)} | ({"action_masks": (choices,)} if choices else {})
    chance = np.random.default_rng(0)
    weights = {"version_number": [version], "memory_size": [_MEMORY], "spread": 0.2}
    weights |= {"continuous_action_output_shape": [behavior.continuous]}
    steps = [("Flatten", [name], f"flat_{name}") for name in seen]

    def dense(source, size, target, outputs):
        weights.update({f"{target}_w": chance.normal(0, 0.3, (outputs, size)), f"{target}_b": np.zeros(outputs)})
        steps.append(("Gemm", [source, f"{target}_w", f"{target}_b"], target, "transB"))

    steps.append(("Concat", [*(f"flat_{name}" for name in seen), "recurrent_in"], "all", "axis"))
    dense("all", sum(np.prod(shape) for shape in behavior.observations) + _MEMORY, "hidden", _MEMORY)
    steps.append((activation, ["hidden"], "recurrent_out"))
    dense("recurrent_out", _MEMORY, "mean", behavior.continuous)
    steps += [("RandomNormalLike", ["mean"], "noise"), ("Mul", ["noise", "spread"], "jitter")]
    steps.append(("Add", ["mean", "jitter"], "continuous_actions"))
    outputs = ["continuous_actions", "recurrent_out"]
    if choices:
        weights["discrete_action_output_shape"] = list(behavior.discrete)
        dense("recurrent_out", _MEMORY, "liking", choices)
        steps.append(("Log", ["action_masks"], "allowed"))
        steps.append(("Add", ["liking", "allowed"], "ratings"))
        steps.append(("Multinomial" if version == 3 else "Identity", ["ratings"], "discrete_actions"))
        outputs.append("discrete_actions")
    graph = {
        "node": [_node(*step) for step in steps],
        "initializer": [_tensor(name, np.array(values, "<f4")) for name, values in weights.items()],
        "input": [_port(name, shape) for name, shape in shapes.items()],
        "output": [{"name": name} for name in outputs],
    }
    return protos.classes(_ONNX)["Model"](ir_version=6, opset={"version": 9}, graph=graph).SerializeToString()


def _node(operator, inputs, output, *set_to_one):
    attributes = [{"name": name, "i": 1, "type": 2} for name in set_to_one]
    return {"op_type": operator, "input": inputs, "output": [output], "attribute": attributes}


def _tensor(name, values):
    return {"name": name, "dims": values.shape, "data_type": 1, "raw_data": values.tobytes()}


def _port(name, shape):
    dimensions = [{"dim_value": size} for size in (1, *shape)]
    return {"name": name, "type": {"tensor_type": {"elem_type": 1, "shape": {"dim": dimensions}}}}
