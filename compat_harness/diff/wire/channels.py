"""Rules about side channels: their ids, and what their messages hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

from compat_harness.declarations.channels import Channel, Value
from compat_harness.diff.finding import PAYLOAD, UNREAD, Finding, Level
from compat_harness.diff.revision import Half
from compat_harness.diff.wire.mixed_pair import MixedPair
from compat_harness.errors import SetupError


class _Edit(IntEnum):
    """How a channel's messages changed, mildest first."""

    NONE = 0
    # A reader takes a default for a value that is missing at the end, and ignores one too many.
    APPENDED = 1
    # This may be a new kind of message, or a value in the middle of an old one.
    INSERTED = 2
    REARRANGED = 3


def changed(pair: MixedPair) -> Iterator[Finding]:
    before, after = pair.before.side_channels.value, pair.after.side_channels.value
    if before is None or after is None:
        return
    if {pair.before.side_channel_ids.value, pair.after.side_channel_ids.value} == {"int", "guid"}:
        return  # The framing rule reports this once, for all channels.
    peers = pair.peer.side_channels.value
    by_name = {channel.name: channel for channel in after.values()}
    for was in before.values():
        if peers is not None and was.id not in peers:
            continue
        now = after.get(was.id) or by_name.get(was.name)
        name = _name(pair, was)
        for level, kind, text, fix in _changes(pair, was, now) if now else [_removal(pair.after, was)]:
            finding = pair.finding(level, kind, f"The side channel {name} {text}", (now or was).where, fix)
            yield replace(finding, channel=name)
    old_names = {channel.name for channel in before.values()}
    for now in after.values():
        if now.id not in before and now.name not in old_names:
            text = f"The side channel {_name(pair, now)} was added; an old peer logs and ignores it"
            yield replace(pair.finding("info", "side-channel-added", text, now.where), channel=_name(pair, now))


def _name(pair: MixedPair, channel: Channel) -> str:
    """The name of the C# class, so that findings about either half use the same name."""
    for package in (pair.old.package, pair.new.package):
        if same := (package.side_channels.value or {}).get(channel.id):
            return same.name
    return channel.name


def _removal(half: Half, was: Channel) -> tuple[Level, str, str, str]:
    if not was.id.isdigit() and _mentions(half, was.id):
        return "warning", UNREAD, "is unread: its id is no longer in a known place", "Review this part by other means."
    return "break", "side-channel-removed", "was removed, so its messages are dropped", "Keep it for old peers."


def _mentions(half: Half, guid: str) -> bool:
    assert half.files
    try:
        paths = [*half.files.csharp_files(*half.roots), *half.files.python_files(*half.roots)]
        return any(guid in half.files.code(path).lower() for path in paths)
    except SetupError:
        return True


def _changes(pair: MixedPair, was: Channel, now: Channel) -> Iterator[tuple[Level, str, str, str]]:
    if now.id != was.id:
        yield "break", "side-channel-id", f"now has the id {now.id}, so its messages are dropped", "Restore the old id."
        return
    for tag, number in was.tags.items():
        if now.tags.get(tag, number) != number:
            text = f"numbers {tag} as {now.tags[tag]}, where it was {number}"
            yield "break", "side-channel-tag", text, "Restore the old number."
    ours, theirs = _edit(pair, was.id), _edit(pair.opposite, was.id)
    if ours is _Edit.NONE:
        return
    if theirs is not _Edit.NONE and _shift(pair, was.id) != _shift(pair.opposite, was.id):
        yield "warning", PAYLOAD, "reads or writes other values, and not the same in both halves", pair.settling_run
        if not (ours is theirs is _Edit.REARRANGED):
            return
    # A change in one half may be only a refactoring. If both halves make it, the format has changed.
    if ours is theirs is _Edit.REARRANGED:
        fix = "Keep the old channel as it was, and give the new form an id of its own."
        yield "break", PAYLOAD, "carries other values, or in another order", fix
    elif ours is theirs is _Edit.APPENDED:
        yield "info", PAYLOAD, "carries further values, which an old peer ignores", ""
    else:
        alone = ", and the other half did not follow" if theirs is _Edit.NONE else ""
        yield "warning", PAYLOAD, f"reads or writes other values{_detail(was, now)}{alone}", pair.settling_run


def _edit(pair: MixedPair, channel_id: str) -> _Edit:
    was, now = ((half.side_channels.value or {}).get(channel_id) for half in (pair.before, pair.after))
    if was is None or now is None or was.payloads == now.payloads:
        return _Edit.NONE
    edits = [_edit_of(values, now.payloads[name]) for name, values in was.payloads.items() if name in now.payloads]
    # Methods that were renamed, split or joined are compared as one run of values.
    gone = [value for name, values in was.payloads.items() if name not in now.payloads for value in values]
    fresh = [value for name, values in now.payloads.items() if name not in was.payloads for value in values]
    by_method = max([*edits, _edit_of(tuple(gone), tuple(fresh))])
    if was.payloads.keys() == now.payloads.keys():
        return by_method
    return min(by_method, _edit_of(_all_values(was), _all_values(now)))


def _shift(pair: MixedPair, channel_id: str) -> tuple[set[str], set[str]]:
    """The types of which the channel now has more values, and those of which it has fewer."""
    was, now = (
        Counter(value.type for value in _all_values(half.side_channels.required()[channel_id]))
        for half in (pair.before, pair.after)
    )
    return set(now - was), set(was - now)


def _all_values(channel: Channel) -> tuple[Value, ...]:
    return tuple(value for values in channel.payloads.values() for value in values)


def _edit_of(was: tuple[Value, ...], now: tuple[Value, ...]) -> _Edit:
    old_types, new_types = [value.type for value in was], [value.type for value in now]
    if old_types == new_types:
        old_names, new_names = [value.name for value in was], [value.name for value in now]
        swapped = old_names != new_names and sorted(old_names) == sorted(new_names)
        return _Edit.REARRANGED if swapped else _Edit.NONE
    if new_types[: len(old_types)] == old_types:
        return _Edit.APPENDED
    remaining = iter(new_types)
    return _Edit.INSERTED if all(kind in remaining for kind in old_types) else _Edit.REARRANGED


def _detail(was: Channel, now: Channel) -> str:
    """The first value that differs, where one method shows it."""
    for method, values in was.payloads.items():
        later = now.payloads.get(method, values)
        if _edit_of(values, later) is _Edit.NONE:
            continue
        for old, new in zip(values, later, strict=False):
            if old != new:
                return f": {method} has {new.type} {new.name} where it had {old.type} {old.name}"
        return f" in {method}"
    return ""
