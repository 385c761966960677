"""Whether a revision's C#, Python and `.proto` files agree with each other."""

from collections.abc import Iterator
from dataclasses import replace

from compat_harness.diff import proto_text, schema_changes
from compat_harness.diff.finding import BOTH_NEW, Finding, Level, listed, unread
from compat_harness.diff.reading import PublishedTree
from compat_harness.diff.revision import Revision
from compat_harness.diff.schema import Schema, short
from compat_harness.diff.wire_settings import SETTINGS
from compat_harness.errors import SetupError

_PROTO_ROOT = "protobuf-definitions"
_REGENERATE = "Generate the C# and Python code again from the .proto files."


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    earlier = {finding.message for finding in _between_halves(old)}
    for finding in _between_halves(new):
        if finding.message in earlier:
            message = f"{finding.message} That was already so at {old.label}."
            finding = replace(finding, level="warning", message=message)
        yield finding
    for revision in (old, new):
        yield from _incomplete(revision)
    if not isinstance(new.tree.source, PublishedTree):
        yield from _against_proto_files(new)


def _between_halves(revision: Revision) -> Iterator[Finding]:
    trainer, player = revision.trainer, revision.player

    def disagreement(level: Level, text: str, where: str | None, fix: str = "Make both sides agree.") -> Finding:
        return Finding(level, "wire", "halves-disagree", f"C# and Python disagree. {text}.", where, BOTH_NEW, fix)

    if trainer.protocol and player.protocol and trainer.protocol != player.protocol:
        level: Level = "warning" if trainer.accepts(trainer.protocol, player.protocol) else "break"
        text = f"The protocol version is {player.protocol} in C# and {trainer.protocol} in Python"
        yield disagreement(level, text, player.path_of(player.main_file))
    for setting in SETTINGS:
        csharp, python = setting.of(player), setting.of(trainer)
        if csharp and python and csharp != python:
            text = f"{setting.title} is {csharp} in C# and {python} in Python"
            yield disagreement("break", text, setting.where(player))
    if trainer.schema and player.schema and trainer.schema != player.schema:
        for change in _differences(trainer.schema, player.schema):
            # A field that only one side has is ignored by the other; whether that is new, other rules say.
            level = "warning" if change.level != "break" or change.kind.endswith("-removed") else "break"
            yield disagreement(level, f"From Python's schema to C#'s: {change.text}", change.where, _REGENERATE)


def _incomplete(revision: Revision) -> Iterator[Finding]:
    for half in revision.halves:
        if half.schema:
            missing = [
                *map(short, half.schema.undefined()),
                *([] if half.schema.methods else ["the service"]),
            ]
            if missing:
                what = f"{listed(missing)} in the {half.language} side's schema"
                yield unread("wire", what, revision.label, "No generated file declares this.")


def _against_proto_files(revision: Revision) -> Iterator[Finding]:
    tree = revision.tree
    try:
        tree.require(_PROTO_ROOT)
        declared = proto_text.parse({p: tree.code(p) for p in tree.paths(_PROTO_ROOT) if p.endswith(".proto")})
    except SetupError as error:
        yield unread("wire", "the .proto files", revision.label, error.message)
        return
    if missing := [*map(short, declared.undefined()), *([] if declared.methods else ["the service"])]:
        yield unread("wire", listed(missing), revision.label, "No .proto file declares this.", _PROTO_ROOT)
    stale: dict[schema_changes.Change, list[str]] = {}
    for half in revision.halves:
        for change in _differences(half.schema, declared) if half.schema else ():
            stale.setdefault(change, []).append(half.language)
    for change, languages in stale.items():
        message = f"The .proto files differ from the generated {listed(languages)}. In them: {change.text}."
        yield Finding("warning", "wire", "stale-generated-code", message, change.where, None, _REGENERATE)


def _differences(one: Schema, other: Schema) -> Iterator[schema_changes.Change]:
    for change in schema_changes.changes(one, other):
        if (one.methods and other.methods) or not change.kind.startswith("rpc-"):
            yield change
    matched = {after for _, after in schema_changes.matched_types(one, other)}
    for name in [*other.messages, *other.enums]:
        if name not in matched and name not in one.undefined():
            yield schema_changes.Change("info", "type-added", f"Type {short(name)} was added", other.files[name])
