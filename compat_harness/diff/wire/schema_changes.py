"""What differs between two schemas, and whether the wire survives it.

Types are matched by following field numbers down from the RPC, so that a renamed or moved type is
still the same type.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from compat_harness.diff.finding import Level
from compat_harness.diff.wire.schema import SCALARS, Field, Schema, short

# Within a group the encoding is shared, though a value may not fit the other type.
_ENCODED_ALIKE = (
    {"int32", "int64", "uint32", "uint64", "enum"},
    {"sint32", "sint64"},
    {"fixed32", "sfixed32"},
    {"fixed64", "sfixed64"},
    {"string", "bytes"},
)


@dataclass(frozen=True)
class SchemaChange:
    level: Level
    kind: str
    text: str
    where: str | None = field(compare=False)
    # The enum and its value, for one that was removed.
    lost_value: tuple[str, str] | None = None


def matched_types(old: Schema, new: Schema) -> list[tuple[str, str]]:
    """The old and new name of each message and enum that plays the same part in both."""
    pairs: dict[tuple[str, str], None] = {}

    def follow(before: str, after: str) -> None:
        if (before, after) in pairs:
            return
        if before in old.enums and after in new.enums:
            pairs[before, after] = None
        elif before in old.messages and after in new.messages:
            pairs[before, after] = None
            for was in old.messages[before].values():
                if now := _successor(was, new.messages[after]):
                    follow(was.type, now.type)

    for path, method in old.methods.items():
        if successor := new.methods.get(path) or next(iter(new.methods.values()), None):
            follow(method.request, successor.request)
            follow(method.response, successor.response)
    # The rest travel inside side channels and demonstration files, where only the name links them.
    by_short_name = {short(name): name for name in (*new.messages, *new.enums)}
    for name in (*old.messages, *old.enums):
        if not any(before == name for before, _ in pairs):
            follow(name, by_short_name.get(short(name), ""))
    return list(pairs)


def changes(old: Schema, new: Schema) -> list[SchemaChange]:
    found = list(_methods(old, new))
    for before, after in matched_types(old, new):
        if before in old.enums:
            found += _values(old, before, new, after)
        else:
            found += [SchemaChange(*change, new.files[after]) for change in _fields(old, before, new, after)]
        if short(before).rpartition(".")[2] != short(after).rpartition(".")[2]:
            text = f"Type {short(before)} is now {short(after)}; type names are not sent"
            found.append(SchemaChange("info", "type-renamed", text, new.files[after]))
    return list(dict.fromkeys(found))


def _methods(old: Schema, new: Schema) -> Iterator[SchemaChange]:
    added = [path for path in new.methods if path not in old.methods]
    for path, method in old.methods.items():
        if path not in new.methods:
            fate = f"became {added[0]}" if len(added) == 1 else "was removed"
            where = new.files[added[0]] if added else old.files[path]
            yield SchemaChange("break", "rpc-changed", f"The RPC {path} {fate}, so calls find no handler", where)
        elif method.streams != new.methods[path].streams:
            yield SchemaChange("break", "rpc-changed", f"The RPC {path} streams differently", new.files[path])
    if set(old.methods) <= set(new.methods):
        yield from (SchemaChange("info", "rpc-added", f"The RPC {p} was added", new.files[p]) for p in added)


def _successor(was: Field, fields: dict[int, Field]) -> Field | None:
    return next((now for now in fields.values() if now.name == was.name), fields.get(was.number))


def _fields(old: Schema, before: str, new: Schema, after: str) -> Iterator[tuple[Level, str, str]]:
    fields, names = new.messages[after], {was.name for was in old.messages[before].values()}
    kept = {}
    for was in old.messages[before].values():
        subject = f"Field {short(before)}.{was.name} ({was.number})"
        now = _successor(was, fields)
        if now is None or (now.name != was.name and now.name in names):
            yield "break", "field-removed", f"{subject} was removed, so its value is lost without an error"
            continue
        kept[now.number] = was
        if now.number != was.number:
            yield "break", "field-renumbered", f"{subject} now has the number {now.number}"
        if now.repeated != was.repeated:
            yield "break", "field-label", f"{subject} is {'now' if now.repeated else 'no longer'} repeated"
        if None not in (kinds := (_kind(old, was), _kind(new, now))) and kinds[0] != kinds[1]:
            alike = any(set(kinds) <= group for group in _ENCODED_ALIKE)
            text = f"{subject} changed type from {short(was.type)} to {short(now.type)}"
            text += "; the encoding is the same, but not every value fits both" if alike else ""
            yield "warning" if alike else "break", "field-type", text
        if now.name != was.name:
            yield "info", "field-renamed", f"{subject} is now called {now.name}; names are not sent"
    for now in fields.values():
        subject = f"Field {short(after)}.{now.name} ({now.number})"
        if now.number not in kept:
            yield "info", "field-added", f"{subject} was added"
        elif now.oneof and not kept[now.number].oneof and [fields[n].oneof for n in kept].count(now.oneof) > 1:
            yield "break", "field-label", f"{subject} joined the oneof {now.oneof}, which keeps one value"


def _kind(schema: Schema, field: Field) -> str | None:
    if field.type in schema.messages:
        return "message"
    if field.type in schema.enums:
        return "enum"
    # Nothing is known of a type whose file is missing.
    return field.type if field.type in SCALARS or field.type.startswith("google.") else None


def _values(old: Schema, before: str, new: Schema, after: str) -> Iterator[SchemaChange]:
    was, now, where = old.enums[before], new.enums[after], new.files[after]
    fresh = {number: name for name, number in now.items() if name not in was}
    for name, number in was.items():
        subject = f"Enum value {short(before)}.{name} ({number})"
        if name in now and now[name] != number:
            yield SchemaChange("break", "enum-renumbered", f"{subject} now has the number {now[name]}", where)
        elif name not in now and number in fresh:
            text = f"{subject} is now called {fresh.pop(number)}; names are not sent"
            yield SchemaChange("info", "enum-renamed", text, where)
        elif name not in now:
            yield SchemaChange("break", "enum-removed", f"{subject} was removed", where, (short(before), name))
    for number, name in fresh.items():
        yield SchemaChange("info", "enum-added", f"Enum value {short(after)}.{name} ({number}) was added", where)
