"""Rules about side channels: their ids, and what their messages hold."""

from collections.abc import Iterator

from compat_harness.diff.finding import Finding
from compat_harness.diff.halves import Channel, Crossing
from compat_harness.errors import SetupError

_NEW_CHANNEL = "Keep the old channel as it was, and give the new form an id of its own."


def compare(crossing: Crossing, reverse: Crossing) -> Iterator[Finding]:
    before, after = crossing.before.channels, crossing.after.channels
    if before is None or after is None:
        return
    if {crossing.before.channel_ids, crossing.after.channel_ids} == {"int", "guid"}:
        return  # The framing rule reports this once, for all channels.
    for name, was in before.items():
        if _with_id(crossing.peer.channels, was.id) is None and crossing.peer.channels is not None:
            continue
        now = after.get(name) or _with_id(after, was.id)
        if now is None:
            yield from _gone(crossing, name, was)
        elif now.id != was.id:
            text = f"The side channel {was.id} now has the id {now.id}, so its messages are dropped"
            yield crossing.finding("break", "side-channel-id", text, now.where, "Restore the old id.")
        else:
            yield from _contents(crossing, reverse, was, now)
    for name, now in after.items():
        if name not in before and not _with_id(before, now.id):
            text = f"The side channel {now.id} was added; an old peer logs and ignores it"
            yield crossing.finding("info", "side-channel-added", text, now.where)


def _gone(crossing: Crossing, name: str, was: Channel) -> Iterator[Finding]:
    try:
        if not was.id.isdigit() and crossing.after.mentions(was.id):
            return
    except SetupError as error:
        text = f"Unread: where the side channel {was.id} went. {error.message.rstrip('.')}"
        yield crossing.finding("warning", "unread", text, was.where, "Review this part by other means.")
        return
    text = f"The side channel {was.id} ({name}) was removed, so its messages are dropped"
    yield crossing.finding("break", "side-channel-removed", text, was.where, "Keep the channel for old peers.")


def _contents(crossing: Crossing, reverse: Crossing, was: Channel, now: Channel) -> Iterator[Finding]:
    for tag, number in was.tags.items():
        if now.tags.get(tag, number) != number:
            text = f"In the side channel {was.id}, {tag} went from {number} to {now.tags[tag]}"
            yield crossing.finding("break", "side-channel-tag", text, now.where, "Restore the old number.")
    if not _rearranged(was, now):
        return
    text = f"The side channel {was.id} reads or writes other values, or in another order"
    # One half alone may only have been tidied. When both follow suit, the format has changed.
    if _rearranged(_with_id(reverse.before.channels, was.id), _with_id(reverse.after.channels, was.id)):
        yield crossing.finding("break", "side-channel-payload", text, now.where, _NEW_CHANNEL)
    else:
        fix = f"Settle it with: {crossing.command()}"
        yield crossing.finding("warning", "side-channel-payload", text, now.where, fix)


def _rearranged(was: Channel | None, now: Channel | None) -> bool:
    """Values that are only appended leave the old ones where they were."""
    return bool(was and now and now.payload and now.payload[: len(was.payload)] != was.payload)


def _with_id(channels: dict[str, Channel] | None, wanted: str) -> Channel | None:
    return next((channel for channel in (channels or {}).values() if channel.id == wanted), None)
