"""The wire surface: the handshake, schema, settings, side channels and logic on which the halves must agree."""

from collections.abc import Iterator
from typing import Any

from compat_harness.declarations.fact import Fact
from compat_harness.diff.finding import Finding, unread, unread_facts
from compat_harness.diff.revision import Revision
from compat_harness.diff.wire import agreement, channels, fields, handshake, logic, settings
from compat_harness.diff.wire.mixed_pair import merged, mixed_pairs

_RULES = (fields.changed, fields.abandoned, settings.changed, settings.capabilities, channels.changed)


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    pairs = mixed_pairs(old, new)
    found = [finding for pair in pairs for rule in _RULES for finding in rule(pair)]
    breaks = [finding for finding in found if finding.level == "break"]
    yield from handshake.compare(old, new, breaks)
    yield from merged(found)
    yield from agreement.compare(old, new)
    for pair in pairs:
        is_broken = any(finding.direction == pair.direction for finding in breaks)
        if not is_broken and handshake.connects(pair) is not False:
            yield from logic.changed(pair)
    for revision in (old, new):
        yield from _unread(revision)


def _unread(revision: Revision) -> Iterator[Finding]:
    package = revision.package
    only_in_csharp: tuple[Fact[Any], ...] = (package.team_in_name, package.refuses_trainers_above)
    for half in revision.halves:
        if half.files is None:
            why = f"{revision.why_no_csharp} The catalogue and the trainer's schema stand in for it."
            yield unread("wire", "the C# source", revision.label, why)
            continue
        yield from unread_facts(
            "wire",
            half.protocol,
            half.port_flag,
            half.descriptors,
            half.used_fields,
            half.side_channels,
            half.capabilities,
            half.answers_done_agents,
            half.channels_first,
            half.logic_files,
            *(only_in_csharp if half is package else ()),
        )
