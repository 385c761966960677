"""The simulated player's whole input. Two revisions with the same spec get the same player."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.formats.wire.schema import WireFormat


@dataclass(frozen=True)
class Spec:
    protocol: str
    package_version: str
    port_flag: str
    schema: WireFormat
    capabilities: tuple[str, ...]
    episode_end: str
    side_channel_ids: str
    side_channels: tuple[str, ...]
    team_in_name: bool
    channels_first: bool
    refuses_trainers_above: str | None
    behaviors: tuple[Behavior, ...]

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1, sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "Spec":
        fields = _with_tuples(json.loads(text))
        behaviors = tuple(Behavior(**behavior) for behavior in fields["behaviors"])
        return cls(**fields | {"schema": WireFormat(**fields["schema"]), "behaviors": behaviors})


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
