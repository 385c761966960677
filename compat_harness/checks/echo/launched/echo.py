"""The trainer's half of the `echo` check: `echo.py PLAYER PORT SEED single|batches [FEATURE...]`.

It sends known values through the trainer's own API, and writes down what it sent and what it was handed.
It judges nothing. Each era is recognised by what it offers. With `batches` it never sets one agent's action alone.
Both halves leave out the features that are named.
"""

from __future__ import annotations

import inspect
import io
import json
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from compat_harness.checks.api.launched import drive
    from compat_harness.checks.echo.launched import echo_channels, echo_steps
else:
    sys.path.append(os.path.dirname(__file__))
    sys.path.append(os.path.join(os.path.dirname(__file__), "../../api/launched"))
    import drive
    import echo_channels
    import echo_steps

LEDGER = "echo-trainer.jsonl"
STEPS = 60
RESET_AT = 24
# As in Settings.cs.
_AREAS = "number of training areas"
_AREA_COUNT = 3
_CAPABILITIES = {
    "hybrid actions": "hybridActions",
    "many-channel PNGs": "concatenatedPngObservations",
    "channel mappings": "compressedChannelMapping",
    "variable-length observations": "variableLengthObservation",
    "groups": "multiAgentGroups",
}


class Ledger:
    def __init__(self, file: Any) -> None:
        self._file = file
        # Step n starts with the player's nth report, and ends with our answer to it.
        self.step = 0

    def write(self, kind: str, **details: Any) -> None:
        entry = {"kind": kind, "step": self.step, **details}
        print(json.dumps(entry, default=lambda array: array.tolist()), file=self._file, flush=True)


def features() -> dict[str, bool]:
    """Whether this trainer has each feature that some trainer lacks."""
    offered = echo_channels.offered
    message = offered("communicator_objects.capabilities_pb2", "UnityRLCapabilitiesProto")
    declared = message.DESCRIPTOR.fields_by_name if message else {}
    described = getattr(offered("base_env", "ObservationSpec"), "_fields", ())
    has_low_level_api = offered("base_env", "BaseEnv") is not None
    return {
        **{feature: field in declared for feature, field in _CAPABILITIES.items()},
        "sensor names": "name" in described,
        "goal signals": "observation_type" in described,
        "several vector sensors": has_low_level_api,
        "raw images": has_low_level_api,
        _AREAS: "num_areas" in inspect.signature(drive.environment_class()).parameters,
        **echo_channels.features(),
    }


def reads_channels_first() -> bool:
    """Decodes a small picture, to see where the trainer puts its three colours."""
    png = io.BytesIO()
    import_module("PIL.Image").new("RGB", (5, 4)).save(png, format="PNG")
    try:
        decoded = echo_channels.offered("rpc_utils", "process_pixels")(png.getvalue(), expected_channels=3)
    except Exception:
        # Early trainers take other arguments. If decoding is broken, the player's own images will show it.
        return False
    return bool(decoded.shape == (3, 4, 5))


def exchange(steps: echo_steps.Steps, channels: echo_channels.Channels, ledger: Ledger) -> None:
    channels.send()
    steps.reset(channels.reset_parameters())
    while True:
        ledger.step += 1
        channels.receive()
        is_answered = ledger.step not in (RESET_AT, STEPS)
        # Every other step goes agent by agent, so that both ways to use the API are tried.
        for row in steps.answer(one_by_one=ledger.step % 2 == 1):
            ledger.write("arrived", **{**row, "answer": row["answer"] if is_answered else None})
        if ledger.step == STEPS:
            return
        channels.send()
        if is_answered:
            steps.step()
        else:
            ledger.write("reset")
            steps.reset(channels.reset_parameters())


def main(player: str, port: int, seed: int, sets_single_actions: bool, left_out: list[str]) -> None:
    np.random.seed(seed)
    with open(LEDGER, "w", encoding="utf-8") as file:
        ledger = Ledger(file)
        offers = {**features(), "actions set for one agent": sets_single_actions}
        lacks = [feature for feature, present in offers.items() if not present]
        channels = echo_channels.Channels(ledger, left_out)
        # The player reads this line to choose its agents.
        ledger.write(
            "half",
            lacks=lacks,
            left_out=left_out,
            channels_first=reads_channels_first(),
            side_channels=channels.class_names(),
        )
        ledger.write("sent", feature="seed", name="seed", value=seed)
        options = channels.options()
        if offers[_AREAS]:
            options["num_areas"] = _AREA_COUNT
            ledger.write("sent", feature=_AREAS, name=_AREAS, value=_AREA_COUNT)
        env = drive.environment_class()(player, base_port=port, seed=seed, no_graphics=True, **options)
        try:
            exchange(echo_steps.of(env, sets_single_actions), channels, ledger)
        except Exception as error:
            ledger.write("raised", message=f"{type(error).__name__}: {error}")
            raise
        ledger.write("finished")
        env.close()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4] == "single", sys.argv[5:])
