"""Reads `.onnx` files, and runs each once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from compat_harness.formats.models import onnx_graph
from compat_harness.formats.models.model import CONSTANTS, InvalidModel, Model

_FATAL_ONLY = 4


def read(path: Path) -> Model:
    content = path.read_bytes()
    graph = onnx_graph.parse(content).graph
    _check_weights(graph)
    with errors_as_invalid():
        running = session(content)
        feed = {tensor.name: ones(tensor) for tensor in running.get_inputs()}
        names = [tensor.name for tensor in running.get_outputs()]
        outputs = dict(zip(names, running.run(names, feed), strict=True))
    for name, values in outputs.items():
        if not np.isfinite(values).all():
            raise InvalidModel(f"gives numbers that are not finite, in {name}")
    constants = {name: tuple(int(value) for value in outputs[name].flat) for name in CONSTANTS if name in outputs}
    state_operators, other_operators = onnx_graph.operators(graph)
    return Model(
        path,
        {name: values.shape[1:] for name, values in feed.items()},
        {name: values.shape[1:] for name, values in outputs.items() if name not in constants},
        constants,
        state_operators=state_operators,
        other_operators=other_operators,
    )


def session(content: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])


@contextmanager
def errors_as_invalid() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise InvalidModel(f"does not run ({str(error).strip()[:300]})") from error


def _check_weights(graph: Any) -> None:
    """A run alone could miss a bad weight: clipping and sampling both hide NaN."""
    for name, tensor in onnx_graph.tensors(graph):
        if not np.isfinite(onnx_graph.values(tensor)).all():
            raise InvalidModel(f"holds numbers that are not finite, in {name or 'a constant'}")


def ones(tensor: Any) -> Any:
    """For an input of a session, with a batch of one."""
    shape = [size if isinstance(size, int) else 1 for size in tensor.shape]
    return np.ones(shape, {"tensor(int32)": np.int32, "tensor(int64)": np.int64}.get(tensor.type, np.float32))
