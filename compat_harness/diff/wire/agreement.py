"""Whether a revision's C#, Python and `.proto` files agree with each other."""

from collections.abc import Iterator
from dataclasses import replace

from compat_harness.diff.finding import BOTH_NEW, Finding, Level, unread
from compat_harness.diff.revision import Revision
from compat_harness.diff.wire import handshake, proto_files, schema_changes
from compat_harness.diff.wire.mixed_pair import schema_of
from compat_harness.diff.wire.schema import Schema, short
from compat_harness.diff.wire.settings import SETTINGS
from compat_harness.errors import SetupError
from compat_harness.system.text import listed

DISAGREE = "halves-disagree"
_PROTO_ROOT = "protobuf-definitions"
_REGENERATE = "Generate the C# and Python code again from the .proto files."


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    earlier = {finding.message for finding in _between_halves(old)}
    for finding in _between_halves(new):
        if finding.message in earlier:
            message = f"{finding.message} That was already so at {old.label}."
            finding = replace(finding, level="warning", message=message)
        yield finding
    already_lone = {finding.channel for finding in _lone_channels(old)}
    yield from (finding for finding in _lone_channels(new) if finding.channel not in already_lone)
    for revision in (old, new):
        yield from _incomplete(revision)
    if not new.is_published and any(revision.python.paths(_PROTO_ROOT) for revision in (old, new)):
        yield from _against_proto_files(new)


def _between_halves(revision: Revision) -> Iterator[Finding]:
    def disagreement(level: Level, text: str, where: str | None, fix: str = "Make both sides agree.") -> Finding:
        return Finding(level, "wire", DISAGREE, f"C# and Python disagree. {text}.", where, BOTH_NEW, fix)

    trainer, package = revision.trainer, revision.package
    ours, theirs = trainer.protocol.value, package.protocol.value
    if ours and theirs and ours != theirs:
        level: Level = "warning" if handshake.accepts(revision, ours, theirs) else "break"
        yield disagreement(
            level, f"The protocol version is {theirs} in C# and {ours} in Python", package.protocol.where
        )
    for setting in SETTINGS:
        csharp, python = setting.of(package), setting.of(trainer)
        if csharp and python and csharp != python:
            text = f"{setting.title} is {csharp} in C# and {python} in Python"
            yield disagreement("break", text, setting.fact(package).where)
    in_python, in_csharp = schema_of(revision, trainer), schema_of(revision, package)
    if in_python and in_csharp and in_python != in_csharp:
        for change in _differences(in_python, in_csharp):
            # A field that only one side has is ignored by the other; whether that is new, other rules say.
            level = "break" if change.level == "break" and not change.kind.endswith("-removed") else "warning"
            yield disagreement(level, f"From Python's schema to C#'s: {change.text}", change.where, _REGENERATE)


def _lone_channels(revision: Revision) -> Iterator[Finding]:
    for half, other in (revision.halves, revision.halves[::-1]):
        theirs = other.side_channels.value
        for channel in (half.side_channels.value or {}).values():
            if theirs is not None and channel.id not in theirs:
                message = f"Only {half.language} has the side channel {channel.name}, so its messages reach nobody."
                fix = f"Give {other.language} a channel with the id {channel.id}."
                kind = "side-channel-one-sided"
                yield Finding("warning", "wire", kind, message, channel.where, BOTH_NEW, fix, channel=channel.name)


def _incomplete(revision: Revision) -> Iterator[Finding]:
    for half in revision.halves:
        schema = schema_of(revision, half)
        if schema and (missing := _missing_from(schema)):
            what = f"{missing} in the {half.language} side's schema"
            yield unread("wire", what, revision.label, "No generated file declares this.")


def _missing_from(schema: Schema) -> str:
    missing = list(map(short, schema.undefined()))
    if not schema.methods:
        missing.append("the service")
    return listed(missing)


def _against_proto_files(revision: Revision) -> Iterator[Finding]:
    try:
        declared = proto_files.read(revision.python)
    except SetupError as error:
        yield unread("wire", "the .proto files", revision.label, error.message)
        return
    if missing := _missing_from(declared):
        yield unread("wire", missing, revision.label, "No .proto file declares this.", _PROTO_ROOT)
    stale: dict[schema_changes.SchemaChange, list[str]] = {}
    for half in revision.halves:
        if generated := schema_of(revision, half):
            for change in _differences(generated, declared):
                stale.setdefault(change, []).append(half.language)
    for change, languages in stale.items():
        message = f"The .proto files differ from the generated {listed(languages)}. In them: {change.text}."
        yield Finding("warning", "wire", "stale-generated-code", message, change.where, None, _REGENERATE)


def _differences(one: Schema, other: Schema) -> Iterator[schema_changes.SchemaChange]:
    both_have_service = one.methods and other.methods
    for change in schema_changes.changes(one, other):
        if both_have_service or not change.kind.startswith("rpc-"):
            yield change
    matched = {after for _, after in schema_changes.matched_types(one, other)}
    for name in [*other.messages, *other.enums]:
        if name not in matched and name not in one.undefined():
            yield schema_changes.SchemaChange("info", "type-added", f"Type {short(name)} was added", other.files[name])
