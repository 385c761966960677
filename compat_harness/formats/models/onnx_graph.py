"""Reads what an `.onnx` file declares, without running it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from compat_harness.formats.models.model import CONSTANTS, InvalidModel, Model, Shape, WeightsApart
from compat_harness.system import protos

# ONNX's numbers for the element types that trainers write.
_ELEMENT_TYPES = {1: "<f4", 6: "<i4", 7: "<i8"}
# An exporter may pass a constant to its output through these.
_PASS_ON = ("Identity", "Cast")
# Where an LSTM's inputs hold its first hidden state and cell.
_FIRST_STATE = slice(5, 7)
_MOST_CONSTANT_VALUES = 4096
# Just enough of the format to reach the inputs, outputs and weights. The `onnx` package is slow to import.
_FORMAT: protos.Table = {
    "Model": {"producer_name": (2, "string"), "producer_version": (3, "string"), "graph": (7, "Graph")},
    "Graph": {"node": (1, "*Node"), "initializer": (5, "*Tensor"), "input": (11, "*Port"), "output": (12, "*Port")},
    "Node": {
        "input": (1, "*string"),
        "output": (2, "*string"),
        "op_type": (4, "string"),
        "attribute": (5, "*Attribute"),
    },
    "Attribute": {"name": (1, "string"), "tensor": (5, "Tensor"), "type": (20, "int32")},
    "Tensor": {
        "data_type": (2, "int32"),
        "float_data": (4, "*float"),
        "int32_data": (5, "*int32"),
        "int64_data": (7, "*int64"),
        "name": (8, "string"),
        "raw_data": (9, "bytes"),
        "external_data": (13, "*Entry"),
    },
    "Entry": {"key": (1, "string"), "value": (2, "string")},
    "Port": {"name": (1, "string"), "type": (2, "Type")},
    "Type": {"tensor_type": (1, "TensorType")},
    "TensorType": {"elem_type": (1, "int32"), "shape": (2, "Shape")},
    "Shape": {"dim": (1, "*Dimension")},
    "Dimension": {"dim_value": (1, "int64")},
}


def read(path: Path) -> Model:
    file = parse(path.read_bytes())
    graph = file.graph
    stored = dict(tensors(graph))
    for node in graph.node:
        if node.op_type in _PASS_ON and node.input and node.output and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
    # tf2onnx keeps TensorFlow's `:0` on some names.
    by_name = {name.removesuffix(":0"): tensor for name, tensor in stored.items()}
    constants = {name: _whole_numbers(name, by_name[name]) for name in CONSTANTS if name in by_name}
    inputs = {port.name.removesuffix(":0"): _shape(port) for port in graph.input if port.name not in stored}
    outputs = [port.name.removesuffix(":0") for port in graph.output]
    producer = f"{file.producer_name} {file.producer_version}".strip()
    results = dict.fromkeys(name for name in outputs if name not in constants)
    return Model(path, inputs, results, constants, producer, *operators(graph))


def operators(graph: Any) -> tuple[frozenset[str], frozenset[str]]:
    """Those of the steps that lead to an LSTM's first state, each by its first input, and those of all other steps."""
    others = dict(enumerate(graph.node))
    places = {name: place for place, node in others.items() for name in node.output if name}
    wanted = [name for node in graph.node if node.op_type == "LSTM" for name in node.input[_FIRST_STATE]]
    of_state = set()
    while wanted:
        if (node := others.pop(places.get(wanted.pop(), -1), None)) is not None:
            of_state.add(node.op_type)
            wanted += node.input[:1]
    return frozenset(of_state), frozenset(node.op_type for node in others.values())


def parse(content: bytes) -> Any:
    try:
        file = model_class().FromString(content)
    except DecodeError as error:
        raise InvalidModel("is cut short or damaged") from error
    if not file.graph.output:
        raise InvalidModel("is cut short, or is not an ONNX model")
    for _, tensor in tensors(file.graph):
        if location := next((entry.value for entry in tensor.external_data if entry.key == "location"), None):
            raise WeightsApart(location)
    return file


def tensors(graph: Any) -> Iterator[tuple[str, Any]]:
    """The weights and constants, each with the name that the graph knows it by."""
    for tensor in graph.initializer:
        yield tensor.name, tensor
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("tensor"):
                yield next(iter(node.output), ""), attribute.tensor


def values(tensor: Any) -> Any:
    if tensor.raw_data and tensor.data_type in _ELEMENT_TYPES:
        try:
            return np.frombuffer(tensor.raw_data, _ELEMENT_TYPES[tensor.data_type])
        except ValueError as error:
            raise InvalidModel("is cut short or damaged") from error
    return np.array(tensor.float_data or tensor.int32_data or tensor.int64_data)


def _whole_numbers(name: str, tensor: Any) -> tuple[int, ...]:
    numbers = values(tensor)
    if len(numbers) > _MOST_CONSTANT_VALUES or not np.isfinite(numbers).all():
        raise InvalidModel(f"is damaged, in {name}")
    return tuple(map(int, numbers))


def _shape(port: Any) -> Shape:
    """An axis of any length has the size 0."""
    return tuple(axis.dim_value for axis in port.type.tensor_type.shape.dim[1:])


@cache
def model_class() -> Any:
    return protos.classes(_FORMAT)["Model"]
