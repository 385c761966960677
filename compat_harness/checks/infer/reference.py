"""The actions that onnxruntime gives for each decision of a script. Each agent runs alone, with its own memory."""

from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from compat_harness.checks.infer.actions import Actions, Expected
from compat_harness.checks.infer.cues import Decision, Script
from compat_harness.checks.infer.steadying import NOISE_INPUT, Steadied
from compat_harness.checks.infer.subject import takes_channels_first
from compat_harness.formats.models import InvalidModel, Model, onnx
from compat_harness.formats.models.model import MEMORY_INPUTS


def of(model: Model, steadied: Steadied, script: Script) -> list[Expected]:
    """One for each of `script.decisions`. Raises InvalidModel."""
    runner = _Runner(model, steadied, script)
    found = []
    carried: dict[int, dict[str, Any]] = {}
    for decision in script.decisions:
        expected, carried[decision.agent] = runner.run(decision, {} if decision.is_first else carried[decision.agent])
        found.append(expected)
    return found


class _Runner:
    def __init__(self, model: Model, steadied: Steadied, script: Script) -> None:
        self._model = model
        self._noise = steadied.noise
        self._ratings = steadied.ratings
        self._memory = steadied.memory
        self._transposed = steadied.transposed
        self._behavior = script.behavior
        self._starts = list(accumulate(script.behavior.discrete, initial=0))
        with onnx.errors_as_invalid():
            self._session = onnx.session(steadied.for_the_reference)
        inputs = [port for port in self._session.get_inputs() if port.name != NOISE_INPUT]
        self._zeros = {port.name: 0 * onnx.ones(port) for port in inputs}
        self._outputs = [port.name for port in self._session.get_outputs()]

    def run(self, decision: Decision, carried: dict[str, Any]) -> tuple[Expected, dict[str, Any]]:
        """`carried` are the inputs that an agent's last decision left for this one."""
        feed = self._feed(self._observed(decision) | carried)
        outputs = self._outputs_for(feed, self._noise)
        joined = _joined(outputs, self._ratings).tolist()
        is_rated = self._ratings and len(joined) == self._starts[-1]
        ratings = [joined[start:end] for start, end in pairwise(self._starts)] if is_rated else []
        steady = self._actions(outputs, ratings)
        low = self._actions(self._outputs_for(feed, -self._noise), ratings).continuous if steady.continuous else []
        is_offered = self._model.style == "deterministic"
        deterministic = self._actions(outputs, ratings, "deterministic_") if is_offered else None
        memory = dict.fromkeys(MEMORY_INPUTS, _joined(outputs, self._memory)) if self._memory else {}
        return Expected(steady, low, ratings, deterministic), memory | {"prev_action": steady.discrete}

    def _observed(self, decision: Decision) -> dict[str, Any]:
        seen = decision.observations
        if takes_channels_first(self._model):
            seen = [each.transpose(2, 0, 1) if each.ndim == 3 else each for each in seen]
        # A model that was made for Barracuda undoes the way in which that library reads a table of entities.
        seen = [
            each.reshape(each.shape[::-1]).T if each.ndim == 2 and f"obs_{index}" in self._transposed else each
            for index, each in enumerate(seen)
        ]
        images = [each for each in seen if each.ndim == 3]
        allowed = np.ones(self._starts[-1])
        allowed[[self._starts[branch] + action for branch, action in decision.forbidden]] = 0
        return {
            **{f"obs_{index}": each for index, each in enumerate(seen)},
            **{f"visual_observation_{index}": each for index, each in enumerate(images)},
            "vector_observation": np.concatenate([each for each in seen if each.ndim == 1] or [[]]),
            "action_masks": allowed,
            "sequence_length": 1,
            "batch_size": 1,
        }

    def _feed(self, known: dict[str, Any]) -> dict[str, Any]:
        """What is not known is zero, as memory is at the start of an episode."""
        feed = dict(self._zeros)
        for name, tensor in feed.items():
            if (values := known.get(name.removesuffix(":0"))) is None:
                continue
            if np.size(values) != tensor.size:
                raise InvalidModel(f"takes {tensor.size} values in {name}, and its agents have {np.size(values)}")
            feed[name] = np.asarray(values, tensor.dtype).reshape(tensor.shape)
        return feed

    def _outputs_for(self, feed: dict[str, Any], noise: float) -> dict[str, Any]:
        with onnx.errors_as_invalid():
            values = self._session.run(None, feed | {NOISE_INPUT: np.array(noise, np.float32)})
        return {name.removesuffix(":0"): each.ravel() for name, each in zip(self._outputs, values, strict=True)}

    def _actions(self, outputs: dict[str, Any], ratings: list[list[float]], prefix: str = "") -> Actions:
        def read(name: str) -> Any:
            return outputs.get(prefix + name, outputs.get("action", np.zeros(0))).tolist()

        continuous = read("continuous_actions") if self._behavior.continuous else []
        if self._model.rates_choices:
            return Actions(continuous, [int(np.argmax(branch)) for branch in ratings])
        return Actions(continuous, [int(each) for each in read("discrete_actions")] if self._behavior.discrete else [])


def _joined(outputs: dict[str, Any], names: list[str]) -> Any:
    return np.concatenate([outputs[name.removesuffix(":0")] for name in names] or [[]])
