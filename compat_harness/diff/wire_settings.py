"""Rules about single values on which both halves must agree, and about capabilities."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from compat_harness.diff.finding import Finding
from compat_harness.diff.halves import Crossing, Half


@dataclass(frozen=True)
class Setting:
    attribute: str
    kind: str
    title: str
    effect: str
    fix: str
    # The file to look at, by language.
    files: Mapping[str, str]
    words: Mapping[object, str] = field(default_factory=dict)

    def of(self, half: Half) -> str | None:
        value = getattr(half, self.attribute)
        # Side channels that come into being change no framing.
        return None if value in (None, "none") else self.words.get(value, value)

    def where(self, half: Half) -> str | None:
        return half.path_of(self.files.get(half.language, half.main_file))


SETTINGS = (
    Setting(
        "port_flag",
        "port-flag",
        "The port flag",
        "the player never connects",
        "Have the player accept both flags, and the trainer pass both.",
        {},
    ),
    Setting(
        "channel_ids",
        "side-channel-framing",
        "The side-channel id",
        "every side-channel message is framed wrongly",
        "Keep the old framing for old peers.",
        {"C#": "SideChannel.cs", "Python": "side_channel.py"},
        {"int": "an int32", "guid": "a 16-byte GUID"},
    ),
    Setting(
        "answers_done_agents",
        "episode-end",
        "The reply to a done agent",
        "once an episode ends, actions are too few or reach the wrong agents",
        "Keep the old rule for old peers, behind a capability.",
        {"C#": "RpcCommunicator.cs", "Python": "rpc_utils.py"},
        {True: "an action", False: "no action"},
    ),
    Setting(
        "channels_first",
        "image-layout",
        "The layout of image observations",
        "their shapes are misread; vector observations are unaffected",
        "Keep the old layout for old peers, behind a capability.",
        {"C#": "ObservationWriter.cs", "Python": "rpc_utils.py"},
        {True: "channel first", False: "channel last"},
    ),
)


def changed(crossing: Crossing) -> Iterator[Finding]:
    for setting in SETTINGS:
        before, after = setting.of(crossing.before), setting.of(crossing.after)
        expected = setting.of(crossing.peer) or before
        if after and expected and after not in (before, expected):
            text = f"{setting.title} changed from {expected} to {after}, so {setting.effect}"
            yield crossing.finding("break", setting.kind, text, setting.where(crossing.after), setting.fix)


def capabilities(crossing: Crossing) -> Iterator[Finding]:
    half = crossing.after
    before, after = crossing.before.capabilities, half.capabilities
    if before is None or after is None:
        return
    where = half.path_of("UnityRLCapabilities.cs") or half.path_of(half.main_file)
    for name in sorted(before - after):
        number = _field(crossing.before, name)[1]
        if number is None or all(_field(half, other)[1] != number for other in after):
            text = f"The capability {_field(crossing.before, name)[0]} is no longer announced"
            text += ", so an old peer falls back or refuses what needs it"
            yield crossing.finding("break", "capability-withdrawn", text, where, "Announce it again.")
    for name in sorted(after - before):
        text = f"The capability {_field(half, name)[0]} is now announced"
        yield crossing.finding("info", "capability-added", text, where)


def _field(half: Half, capability: str) -> tuple[str, int | None]:
    """A capability's name as the schema spells it, and its number, which outlives a rename."""
    messages = half.schema.messages if half.schema else {}
    fields = (f for name, fields in messages.items() if "Capabilities" in name for f in fields.values())
    found = next((f for f in fields if f.name.lower() == capability), None)
    return (found.name, found.number) if found else (capability, None)
