"""Rules about the schema that generated code embeds, and about which of its fields the code uses."""

from collections.abc import Iterator

from compat_harness.diff import schema_changes
from compat_harness.diff.finding import Finding, listed
from compat_harness.diff.halves import Crossing
from compat_harness.diff.schema import short

_FIXES = {
    "rpc-changed": "Keep the old package, service and method names, or serve both.",
    "field-removed": "Keep the field working until old peers are refused, then reserve its number.",
    "enum-removed": "Keep the value until old peers are refused, then reserve its number.",
}
_KEEP_IT = "Restore the old declaration, and add the new form under a number that was never used."


def changed(crossing: Crossing) -> Iterator[Finding]:
    before, after, peer = crossing.before.schema, crossing.after.schema, crossing.peer.schema
    if after is None or before == after or (expected := peer or before) is None:
        return
    # Where the old halves differed already, that is no change. Where one catches up, nothing breaks.
    known = schema_changes.changes(expected, before) if before else []
    for change in schema_changes.changes(expected, after):
        # A schema without its service has lost a file, which the agreement rules name.
        if change not in known and (after.methods or change.kind != "rpc-changed"):
            fix = _FIXES.get(change.kind, _KEEP_IT)
            yield crossing.finding(change.level, change.kind, change.text, change.where, fix)


def abandoned(crossing: Crossing) -> Iterator[Finding]:
    """Fields that are still declared, but that only the old peer still uses."""
    before, after, peer = crossing.before, crossing.after, crossing.peer
    if not (before.schema and after.schema):
        return
    for old_name, new_name in schema_changes.matched_types(before.schema, after.schema):
        if not before.schema.is_part_of_another(old_name):
            continue  # Names such as `width` are too common to say that a free-standing message is in use.
        old_fields, fields = before.schema.messages.get(old_name, {}), after.schema.messages.get(new_name, {})
        known = (peer.schema or before.schema).messages.get(old_name, old_fields)
        successors = [f.name for f in fields.values() if f.number not in known and after.uses_field(f.name)]
        for was in old_fields.values():
            now = fields.get(was.number)
            if not now or not before.uses_field(was.name) or after.uses_field(now.name) is not False:
                continue
            if peer.uses_field(was.name) is False:
                continue
            text = f"The new {after.role} no longer uses {short(old_name)}.{was.name} ({was.number})"
            where = after.schema.files[new_name]
            if successors:
                text += f" but {listed(successors)}, which the old {peer.role} does not know"
                fix = "Fall back on the old field when the peer lacks the new ones."
                yield crossing.finding("break", "field-abandoned", text, where, fix)
            else:
                text += f", on which the old {peer.role} may rely"
                fix = f"Settle it with: {crossing.command()}"
                yield crossing.finding("warning", "field-abandoned", text, where, fix)
