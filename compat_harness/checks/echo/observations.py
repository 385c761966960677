"""Compares what an agent's sensors were given with the arrays that the trainer was handed."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from compat_harness.checks.echo.agent import ExpectedReport, label
from compat_harness.checks.echo.difference import RELATIVE_TOLERANCE, TOLERANCE, Difference, Direction, shown
from compat_harness.checks.echo.ledgers import Arrived, Frame, Observation

Values = NDArray[np.float64]


def differences(
    report: ExpectedReport, arrived: Arrived, channels_first: bool, lacks: set[str]
) -> Iterator[Difference]:
    """`channels_first` is the package's order."""
    differs = partial(Difference, Direction.TO_PYTHON, step=report.step, agent=label(report.role))
    sensors = _in_order(report.observed.sensors)
    stacks = [_stacked(report, frame) for frame in sensors]
    sent = [_channels_first(stack) if channels_first else stack for stack in stacks]
    shapes = [values.shape for values in sent], [observation.shape for observation in arrived.observations]
    if shapes[0] != shapes[1]:
        yield differs("observations", "the shapes of the observations", sent=shown(shapes[0]), arrived=shown(shapes[1]))
        return

    for frame, stack, values, observation in zip(sensors, stacks, sent, arrived.observations, strict=True):
        topic = _topic(frame)
        for what, expected, got in _descriptions(frame, observation, lacks):
            yield differs("sensor descriptions", f'{what} of the sensor "{frame.name}"', sent=expected, arrived=got)
        got_values = np.reshape(observation.values, values.shape)
        if (position := _first_unequal(values, got_values)) is None:
            continue
        other_order = stack if channels_first else _channels_first(stack)
        yield differs(
            topic,
            f'value {list(position)} of the sensor "{frame.name}"',
            sent=shown(float(values[position])),
            arrived=shown(float(got_values[position])),
            is_misread=_first_unequal(other_order.ravel(), got_values.ravel()) is None,
        )


def _in_order(sensors: tuple[Frame, ...]) -> list[Frame]:
    """The package sorts sensors by name, whatever its case. Ours are named to leave the agent's own vector last."""
    return [*sorted(sensors[:-1], key=lambda frame: frame.name.casefold()), sensors[-1]]


def _stacked(report: ExpectedReport, newest: Frame) -> Values:
    """A sensor's last frames, joined on the last axis. NaN stands for a value that may be anything."""
    earlier = [frame for observed in report.history for frame in observed.sensors if frame.name == newest.name]
    frames = [np.reshape(frame.values, frame.shape) for frame in [*earlier, newest][-newest.stacks :]]
    padding = np.full(newest.shape, np.nan if report.is_padding_open else 0.0)
    return np.concatenate([padding] * (newest.stacks - len(frames)) + frames, axis=-1)


def _channels_first(values: Values) -> Values:
    return np.moveaxis(values, -1, 0) if values.ndim == 3 else values


def _first_unequal(sent: Values, arrived: Values) -> tuple[int, ...] | None:
    unequal = ~np.isnan(sent) & ~np.isclose(sent, arrived, rtol=RELATIVE_TOLERANCE, atol=TOLERANCE)
    return tuple(map(int, np.argwhere(unequal)[0])) if unequal.any() else None


def _topic(frame: Frame) -> str:
    kinds = {1: "vectors", 2: "variable-length observations", 3: "PNG images" if frame.compressed else "raw images"}
    kind = kinds[len(frame.shape)]
    return f"stacked {kind}" if frame.stacks > 1 else kind


def _descriptions(frame: Frame, observation: Observation, lacks: set[str]) -> Iterator[tuple[str, str, str]]:
    # The package adds a prefix to some sensors' names.
    if "sensor names" not in lacks and frame.name not in (observation.name or ""):
        yield "the name", f'"{frame.name}"', f'"{observation.name}"'
    if "goal signals" not in lacks and frame.goal != observation.goal:
        yield "the mark of a goal signal", str(frame.goal), str(observation.goal)
    if len(frame.shape) == 2 and not observation.variable:
        yield "the mark of a variable length", "True", "False"
