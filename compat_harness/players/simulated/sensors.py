"""Observations in the form that a revision's C# gives them, which also depends on what the trainer can take."""

import math
import struct
import zlib
from functools import cache
from typing import Any

from compat_harness.players.simulated.endings import Unsupported
from compat_harness.players.simulated.spec import Spec
from compat_harness.players.simulated.tasks import Task

Shape = tuple[int, ...]

# What an axis means, as ML-Agents numbers it.
_PLAIN, _SPATIAL, _VARIABLE = 1, 2, 4
_CHANNELS_IN_A_PNG = 3
_PADDING = -1


class Sensors:
    def __init__(self, shapes: tuple[Shape, ...], spec: Spec, trainer_capabilities: frozenset[str]) -> None:
        self._spec = spec
        self._trainer_can = trainer_capabilities
        self._shapes = shapes
        self._descriptions = [self._describe(place, shape) for place, shape in enumerate(shapes)]

    def observe(self, task: Task) -> list[dict[str, Any]]:
        observations = []
        for shape, description in zip(self._shapes, self._descriptions, strict=True):
            if "compression_type" in description:
                height, width, channels = shape
                picture = _png(height, width, bright=task.observe(1)[0] > 0)
                values: dict[str, Any] = {"compressed_data": picture * math.ceil(channels / _CHANNELS_IN_A_PNG)}
            else:
                values = {"float_data": {"data": task.observe(math.prod(shape))}}
            observations.append(description | values)
        return observations

    def _describe(self, place: int, shape: Shape) -> dict[str, Any]:
        """All of an observation but its values. A field that the revision does not declare is left out."""
        is_own_vector = len(shape) == 1 and place == len(self._shapes) - 1
        name = f"VectorSensor_size{shape[0]}" if is_own_vector else f"Observation {place:03}"
        description: dict[str, Any] = {"name": name, "shape": shape}
        if len(shape) == 2:
            description |= self._describe_rows()
        elif self._declares("variableLengthObservation"):
            # Other sensors began to describe their axes in the release that announced variable lengths.
            description["dimension_properties"] = (_PLAIN,) if len(shape) == 1 else (_SPATIAL, _SPATIAL, _PLAIN)
        if len(shape) == 3:
            description |= self._describe_compression(channels=shape[-1])
        if len(shape) == 3 and self._spec.channels_first:
            for field in description.keys() & {"shape", "dimension_properties"}:
                *others, channels = description[field]
                description[field] = (channels, *others)
        return {
            field: value for field, value in description.items() if self._spec.schema.declares("Observation", field)
        }

    def _describe_rows(self) -> dict[str, Any]:
        if self._declares("variableLengthObservation") and "variableLengthObservation" not in self._trainer_can:
            raise Unsupported("Variable length observations")
        return {"dimension_properties": (_VARIABLE, _PLAIN)}

    def _describe_compression(self, channels: int) -> dict[str, Any]:
        """A camera sends one PNG. More channels go as several, end to end, if the trainer can take them apart."""
        compressed = {"compression_type": self._spec.schema.constants["PNG"]}
        if channels in (1, _CHANNELS_IN_A_PNG):
            return compressed
        if channels < _CHANNELS_IN_A_PNG or "concatenatedPngObservations" not in self._trainer_can:
            return {}
        padding = [_PADDING] * (-channels % _CHANNELS_IN_A_PNG)
        if (
            padding
            and self._declares("compressedChannelMapping")
            and "compressedChannelMapping" not in self._trainer_can
        ):
            return {}
        return compressed | {"compressed_channel_mapping": [*range(channels), *padding]}

    def _declares(self, capability: str) -> bool:
        return self._spec.schema.declares("Capabilities", capability)


@cache
def _png(height: int, width: int, *, bright: bool) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + bytes((column % 64) + 160 * bright for column in range(width * 3))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(row * height)) + chunk(b"IEND")
