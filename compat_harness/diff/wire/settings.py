"""Rules about single values on which both halves must agree, and about capabilities."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from compat_harness.declarations.fact import Fact
from compat_harness.diff.finding import Finding
from compat_harness.diff.revision import Half
from compat_harness.diff.wire.mixed_pair import MixedPair
from compat_harness.diff.wire.schema import Schema


@dataclass(frozen=True)
class Setting:
    fact: Callable[[Half], Fact[Any]]
    kind: str
    title: str
    effect: str
    fix: str
    words: Mapping[object, str] = field(default_factory=dict)

    def of(self, half: Half) -> str | None:
        value = self.fact(half).value
        # Adding side channels for the first time is no change of framing.
        if value is None or value == "none":
            return None
        return self.words.get(value) or str(value)


SETTINGS = (
    Setting(
        lambda half: half.port_flag,
        "port-flag",
        "The port flag",
        "the player never connects",
        "Restore the old flag.",
    ),
    Setting(
        lambda half: half.side_channel_ids,
        "side-channel-framing",
        "The side-channel id",
        "every side-channel message is framed wrongly",
        "Keep the old framing for old peers.",
        {"int": "an int32", "guid": "a 16-byte GUID"},
    ),
    Setting(
        lambda half: half.answers_done_agents,
        "episode-end",
        "The reply to a done agent",
        "once an episode ends, actions are too few or reach the wrong agents",
        "Keep the old rule for old peers, behind a capability.",
        {True: "an action", False: "no action"},
    ),
    Setting(
        lambda half: half.channels_first,
        "image-layout",
        "The layout of image observations",
        "their shapes are misread; vector observations are unaffected",
        "Keep the old layout for old peers, behind a capability.",
        {True: "channel first", False: "channel last"},
    ),
)


def changed(pair: MixedPair) -> Iterator[Finding]:
    for setting in SETTINGS:
        before, after = setting.of(pair.before), setting.of(pair.after)
        expected = setting.of(pair.peer) or before
        if after and expected and after not in (before, expected):
            text = f"{setting.title} changed from {expected} to {after}, so {setting.effect}"
            yield pair.finding("break", setting.kind, text, setting.fact(pair.after).where, setting.fix)


def capabilities(pair: MixedPair) -> Iterator[Finding]:
    old_schema, new_schema, _ = pair.schemas
    before, after = _announced(pair.before, old_schema), _announced(pair.after, new_schema)
    if before is None or after is None:
        return
    where = pair.after.capabilities.where
    for key, name in before.items():
        if key not in after:
            text = f"The capability {name} is no longer announced, so an old peer falls back or refuses what needs it"
            yield pair.finding("break", "capability-withdrawn", text, where, "Announce it again.")
    for key, name in after.items():
        if key not in before:
            yield pair.finding("info", "capability-added", f"The capability {name} is now announced", where)


def _announced(half: Half, schema: Schema | None) -> dict[int | str, str] | None:
    """Names as the schema spells them, by field number, which outlives a rename."""
    declared = half.capabilities.value
    if declared is None or schema is None:
        return None
    messages = [fields for name, fields in schema.messages.items() if "Capabilities" in name]
    if declared and not messages:
        return None  # The generated file is missing, which the agreement rules name.
    by_name = {each.name.lower(): each for fields in messages for each in fields.values()}
    announced: dict[int | str, str] = {}
    for name, is_on in declared.items():
        if is_on and name in by_name:
            announced[by_name[name].number] = by_name[name].name
        elif is_on:
            announced[name] = name
    return announced
