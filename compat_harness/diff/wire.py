"""The wire surface: gathers its rules, and holds their breaks against the protocol version."""

from collections.abc import Iterator

from compat_harness.diff import wire_agreement, wire_channels, wire_logic, wire_schema, wire_settings
from compat_harness.diff.finding import EITHER_WAY, NEW_TRAINER, OLD_TRAINER, Finding, listed
from compat_harness.diff.halves import merged
from compat_harness.diff.revision import Revision, crossings
from compat_harness.releases.versions import ProtocolVersion

_DECLARATIONS = {
    "protocol": "protocol version",
    "port_flag": "port flag",
    "schema": "schema",
    "channels": "side channels",
    "capabilities": "capabilities",
    "answers_done_agents": "rule for done agents",
    "logic_files": "protocol logic",
}


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    player, trainer = pairs = crossings(old, new)
    rules = (wire_schema.changed, wire_schema.abandoned, wire_settings.changed, wire_settings.capabilities)
    found = [finding for crossing in pairs for rule in rules for finding in rule(crossing)]
    found += [*wire_channels.compare(player, trainer), *wire_channels.compare(trainer, player)]
    admitted = {OLD_TRAINER: _admits(old, new), NEW_TRAINER: _admits(new, old)}
    yield from _protocol(old, new, admitted)
    yield from _unbumped(old, new, [f for f in found if f.level == "break" and admitted[f.direction or ""]])
    yield from merged(found)
    yield from wire_agreement.compare(old, new)
    for crossing in pairs:
        broken = any(f.level == "break" and f.direction == crossing.direction for f in found)
        if not broken and admitted[crossing.direction] is not False:
            yield from wire_logic.changed(crossing)
    for revision in (old, new):
        for half in revision.halves:
            yield from half.unread("wire", _DECLARATIONS)


def _spoken(trainer: Revision, player: Revision) -> tuple[ProtocolVersion | None, ProtocolVersion | None]:
    """Where one half is unread, the half that ships with it speaks for it."""
    return (
        trainer.trainer.protocol or trainer.player.protocol,
        player.player.protocol or player.trainer.protocol,
    )


def _admits(trainer: Revision, player: Revision) -> bool | None:
    ours, theirs = _spoken(trainer, player)
    return trainer.trainer.accepts(ours, theirs) if ours and theirs else None


def _protocol(old: Revision, new: Revision, admitted: dict[str, bool | None]) -> Iterator[Finding]:
    (old_python, old_csharp), (new_python, new_csharp) = _spoken(old, old), _spoken(new, new)
    steps = {OLD_TRAINER: (old_csharp, new_csharp), NEW_TRAINER: (old_python, new_python)}
    found = []
    for crossing in crossings(old, new):
        before, after = steps[crossing.direction]
        if before and after and before != after:
            refused = not admitted[crossing.direction]
            outcome = "refuses" if refused else "accepts"
            found.append(
                crossing.finding(
                    "break" if refused else "info",
                    "protocol-refused" if refused else "protocol-compatible",
                    f"The protocol version went from {before} to {after}, which the handshake {outcome}",
                    crossing.after.path_of(crossing.after.main_file),
                    "Upgrade the trainer and the C# package together, and rebuild players.",
                )
            )
    yield from merged(found)


def _unbumped(old: Revision, new: Revision, breaks: list[Finding]) -> Iterator[Finding]:
    if not breaks:
        return
    before, after = _spoken(old, new) if breaks[0].direction == OLD_TRAINER else _spoken(new, old)[::-1]
    version = f"stays {after}" if before == after else f"only goes from {before} to {after}"
    kinds = list(dict.fromkeys(finding.kind for finding in breaks))
    silent = set(kinds) - {"port-flag", "rpc-changed"}
    outcome = "will connect and misunderstand each other" if silent else "will time out with no word of why"
    directions = {finding.direction for finding in breaks}
    yield Finding(
        "break",
        "wire",
        "unbumped-protocol",
        f"The wire breaks ({listed(kinds)}) but the protocol version {version}: the halves {outcome}.",
        ", ".join(filter(None, (half.path_of(half.main_file) for half in new.halves))) or None,
        EITHER_WAY if len(directions) > 1 else directions.pop(),
        "Keep the old behaviour working, or raise k_ApiVersion and API_VERSION so that the handshake "
        "refuses old peers: from 1.0.0 on, that takes a new major version.",
    )
