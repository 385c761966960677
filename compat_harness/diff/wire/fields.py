"""Rules about the schema that generated code embeds, and about which of its fields the code uses."""

import re
from collections.abc import Iterator

from compat_harness.diff.finding import Finding
from compat_harness.diff.revision import Half
from compat_harness.diff.wire import schema_changes
from compat_harness.diff.wire.mixed_pair import MixedPair, uses_field
from compat_harness.diff.wire.schema import Field, Schema, short
from compat_harness.errors import SetupError
from compat_harness.system.text import listed

_FIXES = {
    "rpc-changed": "Keep the old package, service and method names, or serve both.",
    "field-removed": "Keep the field working until old peers are refused, then reserve its number.",
    "enum-removed": "Keep the value until old peers are refused, then reserve its number.",
}
_KEEP_IT = "Restore the old declaration, and add the new form under a number that was never used."
# Labels that a trainer does nothing with but print.
_ONLY_PRINTED = {"vector_action_descriptions", "vector_action_descriptions_deprecated", "action_descriptions"}


def changed(pair: MixedPair) -> Iterator[Finding]:
    before, after, peer = pair.schemas
    expected = peer or before
    if after is None or expected is None or before == after:
        return
    # Ignore differences that the old halves already had, and changes that remove such a difference.
    known = schema_changes.changes(expected, before) if before else []
    for change in schema_changes.changes(expected, after):
        # A schema without its service has lost a file, which the agreement rules name.
        lost_its_service = change.kind == "rpc-changed" and not after.methods
        if change in known or lost_its_service:
            continue
        if change.lost_value and not any(_may_name(half, *change.lost_value) for half in pair.old.halves):
            text = f"{change.text}, which neither old half's code uses"
            yield pair.finding("warning", change.kind, text, change.where, pair.settling_run)
        else:
            yield pair.finding(change.level, change.kind, change.text, change.where, _FIXES.get(change.kind, _KEEP_IT))


def abandoned(pair: MixedPair) -> Iterator[Finding]:
    """Fields that are still declared, but that only the old peer still uses."""
    before, after, peer = pair.schemas
    if not before or not after:
        return
    for old_name, new_name in schema_changes.matched_types(before, after):
        if not before.is_part_of_another(old_name):
            continue  # Names such as `width` are too common to say that a free-standing message is in use.
        old_fields, fields = before.messages.get(old_name, {}), after.messages.get(new_name, {})
        known_to_peer = (peer or before).messages.get(old_name, old_fields)
        fresh = [now for now in fields.values() if now.number not in known_to_peer and uses_field(pair.after, now.name)]
        for was in old_fields.values():
            if was.number not in fields or not _is_abandoned(pair, was, fields[was.number]):
                continue
            text = f"The new {pair.after.role} no longer uses {short(old_name)}.{was.name} ({was.number})"
            if any(_could_replace(now, was, after) for now in fresh):
                text += f" but {listed(now.name for now in fresh)}, which the old {pair.peer.role} does not know"
                fix = "Fall back on the old field when the peer lacks the new ones."
                yield pair.finding("break", "field-abandoned", text, after.files[new_name], fix)
            else:
                text += f", on which the old {pair.peer.role} may rely"
                yield pair.finding("warning", "field-abandoned", text, after.files[new_name], pair.settling_run)


def _may_name(half: Half, enum: str, value: str) -> bool:
    """Whether hand-written code does more with an enum value than list it in an enum of its own."""
    if half.files is None:
        return False
    in_csharp = rf"\b{enum.rpartition('.')[2].removesuffix('Proto')}(Proto)?\.{value.title().replace('_', '')}\b"
    use = re.compile(rf"{in_csharp}|\b{value}\b(?! = \d)")
    paths = [*half.files.csharp_files(*half.roots), *half.files.python_files(*half.roots)]
    written = (path for path in paths if not re.search("/communicator_?objects/", path, re.I))
    try:
        return any(use.search(half.files.code(path)) for path in written)
    except SetupError:
        return True


def _is_abandoned(pair: MixedPair, was: Field, now: Field) -> bool:
    if was.name in _ONLY_PRINTED or uses_field(pair.peer, was.name) is False:
        return False
    return bool(uses_field(pair.before, was.name)) and uses_field(pair.after, now.name) is False


def _could_replace(now: Field, was: Field, schema: Schema) -> bool:
    """Whether it holds the same kind of value, itself or in a message."""
    return now.type in schema.messages or (now.type, now.repeated) == (was.type, was.repeated)
