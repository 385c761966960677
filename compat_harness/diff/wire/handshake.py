"""Rules about the handshake: the protocol version, and the trainers that a package refuses."""

from collections.abc import Iterator

from compat_harness.compatibility import versions
from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.diff.finding import EITHER_WAY, UNBUMPED, Finding
from compat_harness.diff.revision import Revision
from compat_harness.diff.wire.mixed_pair import UPGRADE_TOGETHER, MixedPair, merged, mixed_pairs
from compat_harness.system.text import listed

# With only these kinds of break the halves never connect, so they cannot misread each other.
_KINDS_THAT_TIME_OUT = {"port-flag", "rpc-changed"}


def compare(old: Revision, new: Revision, breaks: list[Finding]) -> Iterator[Finding]:
    """`breaks` are what the other rules found. A new protocol version should keep old peers away from them."""
    pairs = mixed_pairs(old, new)
    yield from merged(finding for pair in pairs for finding in _protocol(pair))
    for pair in pairs:
        yield from _refused_trainer(pair)
    let_in = [pair for pair in pairs if connects(pair) and any(f.direction == pair.direction for f in breaks)]
    if let_in:
        yield _unbumped(let_in, breaks)


def connects(pair: MixedPair) -> bool | None:
    """Whether the handshake lets this pair go on. None where its versions are unread."""
    trainer, player = _members(pair)
    ours, theirs = _trainers_protocol(trainer), _players_protocol(player)
    if not ours or not theirs:
        return None
    return accepts(trainer, ours, theirs) and not _refuses(player, trainer)


def accepts(trainer: Revision, ours: ProtocolVersion, theirs: ProtocolVersion) -> bool:
    if ours.startswith("0.") and trainer.trainer.compares_protocols_exactly.value:
        return ours == theirs
    return versions.accepts(ours, theirs)


def _members(pair: MixedPair) -> tuple[Revision, Revision]:
    """The revision that gives the trainer, and the one that gives the player."""
    return (pair.new, pair.old) if pair.upgrades_trainer else (pair.old, pair.new)


def _trainers_protocol(revision: Revision) -> ProtocolVersion | None:
    """If the trainer's protocol version is unread, that of the package in the same revision is used."""
    return revision.trainer.protocol.value or revision.package.protocol.value


def _players_protocol(revision: Revision) -> ProtocolVersion | None:
    return revision.package.protocol.value or revision.trainer.protocol.value


def _step(pair: MixedPair) -> tuple[ProtocolVersion | None, ProtocolVersion | None]:
    """The upgraded half's protocol version, before and after."""
    spoken = _trainers_protocol if pair.upgrades_trainer else _players_protocol
    return spoken(pair.old), spoken(pair.new)


def _protocol(pair: MixedPair) -> Iterator[Finding]:
    before, after = _step(pair)
    trainer, player = _members(pair)
    ours, theirs = _trainers_protocol(trainer), _players_protocol(player)
    if not (before and after and ours and theirs) or before == after:
        return
    text, where = f"The protocol version went from {before} to {after}, which the handshake", pair.after.protocol.where
    if accepts(trainer, ours, theirs):
        yield pair.finding("info", "protocol-compatible", f"{text} accepts", where)
    else:
        yield pair.finding("break", "protocol-refused", f"{text} refuses", where, UPGRADE_TOGETHER)


def _refuses(player: Revision, trainer: Revision) -> bool:
    highest = versions.numbers(player.package.refuses_trainers_above.value or "")
    version = versions.numbers(trainer.trainer.version.value or "")
    return bool(highest and version and version > highest)


def _refused_trainer(pair: MixedPair) -> Iterator[Finding]:
    trainer, player = _members(pair)
    limit = player.package.refuses_trainers_above
    if _refuses(player, trainer):
        age = "old" if pair.upgrades_trainer else "new"
        message = f"The {age} package refuses trainers above {limit.value}, such as {trainer.trainer.version.value}."
        yield pair.finding("break", "trainer-refused", message, limit.where, UPGRADE_TOGETHER)


def _unbumped(pairs: list[MixedPair], breaks: list[Finding]) -> Finding:
    directions = [pair.direction for pair in pairs]
    kinds = list(dict.fromkeys(finding.kind for finding in breaks if finding.direction in directions))
    before, after = _step(pairs[0])
    version = f"stays {after}" if before == after else f"only goes from {before} to {after}"
    outcome = "will connect and misunderstand each other"
    if set(kinds) <= _KINDS_THAT_TIME_OUT:
        outcome = "will time out with no word of why"
    holders = [half.protocol.where for half in pairs[0].new.halves if half.protocol.where]
    return Finding(
        "break",
        "wire",
        UNBUMPED,
        f"The wire breaks ({listed(kinds)}) but the protocol version {version}: the halves {outcome}.",
        ", ".join(holders) or None,
        directions[0] if len(directions) == 1 else EITHER_WAY,
        "Keep the old behaviour working, or raise k_ApiVersion and API_VERSION so that the handshake "
        "refuses old peers: from 1.0.0 on, that takes a new major version.",
        UPGRADE_TOGETHER,
    )
