"""Takes the chance out of an ONNX model, and leaves every one of its steps in.

Gaussian noise is drawn, and then replaced by a constant. What a choice is drawn from is scaled until one action is
certain. Only Constant, Mul and Add are added, which every library imports.

A short training leaves every action with the same spread, which would hide a mix-up. So they are set a little apart.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from compat_harness.formats.models import Model, onnx_graph

# A quarter of a standard normal's draws lie above this, and a quarter below its negative.
QUARTILE = 0.6745
NOISE_INPUT = "steady_noise"

_SHARPNESS = 1e5
# Too little to show in a count of draws.
_SPREADS_APART = (0.005, -0.005)
_GAUSSIAN = ("RandomNormal", "RandomNormalLike")
_OTHER_CHANCE = frozenset({"RandomUniform", "RandomUniformLike", "Bernoulli"})
# TensorFlow's models have C# draw their noise.
_EPSILON = ("epsilon", "epsilon:0")
_FLOAT, _TENSOR = 1, 4


@dataclass(frozen=True)
class Steadied:
    # The constant that takes the place of the noise.
    noise: float
    for_the_library: bytes
    # Its noise is an input, and it has `ratings` and `memory` among its outputs.
    for_the_reference: bytes
    # The tensors that hold the log-probabilities of the choices. Joined, they are in the order of the branches.
    ratings: list[str]
    # The tensors that, joined, are the next memory.
    memory: list[str]
    # The tensors that go straight into a Transpose.
    transposed: frozenset[str]


def is_possible(model: Model) -> bool:
    return model.format == "onnx" and _OTHER_CHANCE.isdisjoint(model.operators)


def of(model: Model, noise: float = QUARTILE) -> Steadied:
    file = onnx_graph.parse(model.path.read_bytes())
    graph = file.graph
    for tensor in (each for each in graph.initializer if each.name.endswith(".log_sigma") and each.raw_data):
        spreads = onnx_graph.values(tensor)
        tensor.raw_data = (spreads + np.resize(_SPREADS_APART, len(spreads))).astype(spreads.dtype).tobytes()
    editor = _Editor(graph)
    for name in [node.output[0] for node in graph.node if node.op_type in _GAUSSIAN]:
        editor.replace_with_noise(name)
    for name in [port.name for port in graph.input if port.name in _EPSILON]:
        editor.replace_with_noise(name)
    ratings = [editor.sharpen(name) for name in [node.input[0] for node in graph.node if node.op_type == "Multinomial"]]
    continuous, branches = model.actions
    if model.rates_choices and branches:
        ports = {port.name.removesuffix(":0"): port.name for port in graph.output}
        # Older packages read `action`, which later models keep for them.
        rated = [name for name in ("discrete_actions", *([] if continuous else ["action"])) if name in ports]
        ratings = [editor.sharpen(ports[name]) for name in rated][:1]

    graph.node.insert(0, editor.constant(NOISE_INPUT, noise))
    for_the_library = file.SerializeToString()
    del graph.node[0]
    graph.input.add(name=NOISE_INPUT).type.tensor_type.elem_type = _FLOAT
    # Before trainer 0.25 no output has the memory, and Barracuda takes the LSTM's own state.
    has_memory_out = "recurrent_out" in model.outputs
    states = [name for node in graph.node if node.op_type == "LSTM" and not has_memory_out for name in node.output[1:]]
    for name in (*ratings, *states):
        graph.output.add(name=name)
    memory = ["recurrent_out"] if has_memory_out else states
    transposed = frozenset(node.input[0] for node in graph.node if node.op_type == "Transpose")
    return Steadied(noise, for_the_library, file.SerializeToString(), ratings, memory, transposed)


class _Editor:
    def __init__(self, graph: Any) -> None:
        self._graph = graph
        self._names = 0

    def replace_with_noise(self, name: str) -> None:
        self._change(name, 0, then_add=NOISE_INPUT)

    def sharpen(self, name: str) -> str:
        """Returns the name of the values as they were."""
        return self._change(name, _SHARPNESS)

    def constant(self, name: str, value: float) -> Any:
        tensor = {"data_type": _FLOAT, "raw_data": np.array(value, "<f4").tobytes()}
        return self._node("Constant", [], name, attribute=[{"name": "value", "type": _TENSOR, "tensor": tensor}])

    def _change(self, name: str, factor: float, then_add: str | None = None) -> str:
        nodes = self._graph.node
        place = next((index + 1 for index, node in enumerate(nodes) if name in node.output), 0)
        if place:
            before, after = self._new_name(), name
            _rename(nodes[place - 1].output, name, before)
        else:  # An input, which must keep its name.
            before, after = name, self._new_name()
            for node in nodes:
                _rename(node.input, name, after)
        scale, product = self._new_name(), self._new_name() if then_add else after
        added = [self.constant(scale, factor), self._node("Mul", [before, scale], product)]
        added += [self._node("Add", [product, then_add], after)] if then_add else []
        for node in reversed(added):
            nodes.insert(place, node)
        return before

    def _node(self, operator: str, inputs: list[str], output: str, **fields: Any) -> Any:
        return type(self._graph.node[0])(op_type=operator, input=inputs, output=[output], **fields)

    def _new_name(self) -> str:
        self._names += 1
        return f"steady_{self._names}"


def _rename(names: Any, old: str, new: str) -> None:
    names[:] = [new if name == old else name for name in names]
