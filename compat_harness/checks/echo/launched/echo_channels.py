"""Sends and receives on every side channel that this trainer has. Part of `echo.py`."""

from __future__ import annotations

import inspect
import uuid
from importlib import import_module
from importlib.util import find_spec
from typing import Any

# As in Channels.cs and TypedChannel.cs.
_RAW_ID = uuid.UUID("0b7c1d52-6a3e-4f19-8c44-d2e5a7f09b61")
_RAW_NUMBER = 7
_TYPED_ID = uuid.UUID("5e2f8a90-13c7-4b6d-a1f8-7c3d9e04b2a5")
_ENGINE_NAMES = ("width", "height", "quality_level", "time_scale", "target_frame_rate", "capture_frame_rate")
# By step. Each value differs from the one before it, since the player writes down only changes.
_SETTINGS_AT = {
    0: (101, 57, 2, 7.5, 33, 21),
    15: (116, 72, 3, 22.5, 48, 36),
    # Packages raise a time scale below 1 on purpose.
    30: (1, 1, 0, 1.0, -1, 0),
    40: (141, 97, 4, 47.5, 73, 61),
    50: (16384, 8192, 5, 250.0, 100000, 1000),
}
_FAST = "time scales above 100"
# By step, in place of the usual parameters.
_EDGES_AT = {30: (0.0, 1e30, 0.0), 50: (-1e30, 0.0, 16777215.0)}
_SAMPLERS_AT = 10
# Before Release 1 that channel carried the environment's parameters.
_FREE_PROPERTIES = "float properties of the user's own"


def offered(module: str, name: str) -> Any:
    """A name from a module of `mlagents_envs`, or None where this trainer lacks it."""
    package = "mlagents_envs"
    for part in ["", *module.split(".")]:
        package = f"{package}.{part}" if part else package
        if find_spec(package) is None:
            return None
    return getattr(import_module(package), name, None)


_Engine = offered("side_channel.engine_configuration_channel", "EngineConfigurationChannel")
_Parameters = offered("side_channel.environment_parameters_channel", "EnvironmentParametersChannel")
_Properties = offered("side_channel.float_properties_channel", "FloatPropertiesChannel")
_Raw = offered("side_channel.raw_bytes_channel", "RawBytesChannel")
_Stats = offered("side_channel.stats_side_channel", "StatsSideChannel")
_Outgoing = offered("side_channel", "OutgoingMessage")


def features() -> dict[str, bool]:
    return {
        "engine settings": _Engine is not None,
        "raw bytes": _Raw is not None,
        "typed messages": _Outgoing is not None,
        _FREE_PROPERTIES: bool(_Parameters and _Properties),
        "stats": _Stats is not None,
        "summed stats": hasattr(offered("side_channel.stats_side_channel", "StatsAggregationMethod"), "SUM"),
        "histograms": hasattr(offered("side_channel.stats_side_channel", "StatsAggregationMethod"), "HISTOGRAM"),
        "samplers": hasattr(_Parameters, "set_uniform_sampler_parameters"),
    }


class Channels:
    def __init__(self, ledger: Any, left_out: list[str]) -> None:
        self._ledger = ledger
        self._left_out = left_out
        self._engine = _Engine and _Engine()
        self._parameters = _Parameters() if _Parameters else _Properties and _Properties()
        self._properties = _Properties() if features()[_FREE_PROPERTIES] else None
        self._last_property = None
        self._stats = _Stats and _Stats()
        self._typed = _Outgoing and _typed_channel(ledger)
        self._raw = None
        if _Raw:
            takes_a_number = inspect.signature(_Raw).parameters["channel_id"].default == 0
            self._raw = _Raw(_RAW_NUMBER if takes_a_number else _RAW_ID)

    def options(self) -> dict[str, Any]:
        """For `UnityEnvironment`."""
        channels = [each for each in (*self._built_in().values(), self._typed) if each]
        return {"side_channels": channels} if channels else {}

    def class_names(self) -> dict[str, str]:
        """The channel that carries each feature."""
        return {feature: type(channel).__name__ for feature, channel in self._built_in().items() if channel}

    def reset_parameters(self) -> dict[str, float]:
        """Trainer 0.12 has no channels, and sends parameters with a reset. Its package drops those of the first."""
        if self._parameters or not self._ledger.step:
            return {}
        return self._choose_parameters("first", "second")

    def send(self) -> None:
        step = self._ledger.step
        if self._engine and step in _SETTINGS_AT:
            self._send_engine_settings(step)
        if self._parameters and step in _SETTINGS_AT:
            self._send_parameters(step)
        if step == _SAMPLERS_AT and features()["samplers"]:
            self._send_samplers()
        if self._properties and step % 8 == 3:
            self._sent(_FREE_PROPERTIES, "from Python", step + 0.5)
            self._properties.set_property("from Python", step + 0.5)
        if self._raw and step % 10 == 5:
            for length in (step, 300):
                message = bytearray((7 * index + step) % 256 for index in range(length))
                self._sent("raw bytes", "message", message.hex())
                self._raw.send_raw_data(message)
        if self._typed and step % 9 == 6:
            self._send_typed(step)

    def receive(self) -> None:
        for message in self._raw.get_and_clear_received_messages() if self._raw else ():
            self._ledger.write("received", feature="raw bytes", name="message", value=bytes(message).hex())
        for key, stats in (self._stats.get_and_reset_stats() if self._stats else {}).items():
            # Early trainers keep only the last value of a key.
            for value, method in stats if isinstance(stats, list) else [stats]:
                self._ledger.write("received", feature="stats", name=key, value=[value, method.name])
        value = self._properties and self._properties.get_property("from C#")
        if value != self._last_property:
            self._last_property = value
            self._ledger.write("received", feature=_FREE_PROPERTIES, name="from C#", value=value)

    def _built_in(self) -> dict[str, Any]:
        return {
            "engine settings": self._engine,
            "environment parameters": self._parameters,
            _FREE_PROPERTIES: self._properties,
            "stats": self._stats,
            "raw bytes": self._raw,
        }

    def _sent(self, feature: str, name: str, value: Any) -> None:
        self._ledger.write("sent", feature=feature, name=name, value=value)

    def _send_engine_settings(self, step: int) -> None:
        settings = dict(zip(_ENGINE_NAMES, _SETTINGS_AT[step]))
        if _FAST in self._left_out:
            settings["time_scale"] = min(settings["time_scale"], 100.0)
        accepted = inspect.signature(self._engine.set_configuration_parameters).parameters
        settings = {name: value for name, value in settings.items() if name in accepted}
        for name, value in settings.items():
            self._sent("engine settings", name, value)
        self._engine.set_configuration_parameters(**settings)

    def _choose_parameters(self, *names: str) -> dict[str, float]:
        usual = [(self._ledger.step + 2.25) * (-1.5) ** index for index in range(len(names))]
        chosen = dict(zip(names, _EDGES_AT.get(self._ledger.step, usual)))
        for name, value in chosen.items():
            self._sent("environment parameters", name, value)
        return chosen

    def _send_parameters(self, step: int) -> None:
        # The player can register its callback only after the first reset.
        names = ["first", "second", "watched"] if step else ["first", "second"]
        set_one = self._parameters.set_float_parameter if _Parameters else self._parameters.set_property
        for name, value in self._choose_parameters(*names).items():
            set_one(name, value)

    def _send_samplers(self) -> None:
        low, high, mean, deviation, intervals = 2.0, 5.0, -40.0, 0.5, [(10.0, 11.0), (20.0, 23.0)]
        self._parameters.set_uniform_sampler_parameters("uniform", low, high, 11)
        self._parameters.set_gaussian_sampler_parameters("gaussian", mean, deviation, 12)
        self._parameters.set_multirangeuniform_sampler_parameters("multirange", intervals, 13)
        self._ledger.write("sampler", name="uniform", intervals=[(low, high)])
        self._ledger.write("sampler", name="gaussian", normal=(mean, deviation))
        self._ledger.write("sampler", name="multirange", intervals=intervals)

    def _send_typed(self, step: int) -> None:
        values = [step % 2 == 0, -100003 * step, step + 0.25, f"From Python at step {step}", [1.5, -2.25, step]]
        if step % 4 == 3:
            values[1:] = [0, 0.0, "", []] if step < 30 else [2**31 - 1, 1e30, "", [0.0, -1e30]]
        self._sent("typed messages", "message", values)
        message = _Outgoing()
        for kind, value in zip(("bool", "int32", "float32", "string", "float32_list"), values):
            getattr(message, f"write_{kind}")(value)
        self._typed.queue_message_to_send(message)


def _typed_channel(ledger: Any) -> Any:
    """A side channel as a user would write one."""

    def on_message_received(self: Any, message: Any) -> None:
        values = [getattr(message, f"read_{kind}")() for kind in ("bool", "int32", "float32", "string", "float32_list")]
        # This runs inside the call that waits for the next step.
        ledger.write("received", step=ledger.step + 1, feature="typed messages", name="message", value=values)

    base = offered("side_channel", "SideChannel")
    return type("TypedChannel", (base,), {"on_message_received": on_message_received})(_TYPED_ID)
