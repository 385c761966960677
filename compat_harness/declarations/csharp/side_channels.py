"""The side channels that the C# has, and what their messages hold."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.declarations.channels import BUILT_IN_NUMBERS, GUID, Channel, Value
from compat_harness.declarations.csharp.constants import Constants
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp import syntax, types
from compat_harness.formats.csharp.syntax import descendants, field, last_name, parsed_file
from compat_harness.source.places import CSHARP_ROOTS
from compat_harness.source.source_files import SourceFiles, file_name

_NUMBERING = "SideChannelType."
# Each type under its Python name, so that the two halves can be compared.
_TYPES = {"Boolean": "bool", "Int32": "int32", "Float32": "float32", "FloatList": "float32_list", "String": "string"}
_TRANSFER = re.compile(f"(?:Read|Write)({'|'.join(_TYPES)})")
# These take their id from whoever creates them.
_WITHOUT_OWN_ID = {"RawBytesChannel"}


def declared(files: SourceFiles) -> Found[dict[str, Channel]]:
    paths = [path for path in files.csharp_files(*CSHARP_ROOTS) if "/SideChannel" in path]
    channels = {channel.id: channel for path in paths for channel in _in_file(files, path)}
    if paths and not channels:
        raise Unreadable("No side channel has an id in a known form.")
    base = next((path for path in paths if file_name(path) == "SideChannel.cs"), None)
    return channels, base


def _in_file(files: SourceFiles, path: str) -> Iterator[Channel]:
    root = parsed_file(files, path)
    tags = _enum_values(files.code(path))
    for tag, number in tags.items():
        if tag.startswith(_NUMBERING) and number in BUILT_IN_NUMBERS:
            yield Channel(str(number), tag.removeprefix(_NUMBERING), path)
    for declaration in descendants(root, "class_declaration"):
        is_channel = any("Channel" in syntax.text(bases) for bases in syntax.children(declaration, "base_list"))
        if is_channel and (guid := _id_of(declaration)):
            yield Channel(guid.lower(), field(declaration, "name"), path, dict(_payloads(declaration)), tags)


def _id_of(declaration: Node) -> str | None:
    name = field(declaration, "name")
    constants = Constants(declaration)
    assigned = [
        assignment.child_by_field_name("right")
        for assignment in descendants(declaration, "assignment_expression")
        if last_name(assignment.child_by_field_name("left")) == "ChannelId"
    ]
    if not assigned or name in _WITHOUT_OWN_ID:
        return None
    values = {constants.value(node) for node in assigned}
    ids = [value for value in values if isinstance(value, str) and GUID.fullmatch(value)]
    if len(ids) != 1:
        raise Unreadable(f"The side channel {name} does not have a single fixed id.")
    return ids[0]


def _payloads(declaration: Node) -> Iterator[tuple[str, tuple[Value, ...]]]:
    payloads: dict[str, list[Value]] = {}
    for method in descendants(declaration, "method_declaration", "constructor_declaration"):
        for call in descendants(method, "invocation_expression"):
            if transfer := _TRANSFER.fullmatch(last_name(call.child_by_field_name("function"))):
                payloads.setdefault(field(method, "name"), []).append(Value(_TYPES[transfer[1]], _variable(call)))
    for name, values in payloads.items():
        yield name, tuple(values)


def _variable(call: Node) -> str:
    """What a `Read` is stored in, or what a `Write` is given."""
    if last_name(call.child_by_field_name("function")).startswith("Write"):
        return field(call, "arguments").strip("()")
    holders = (node for node in syntax.ancestors(call) if node.type == "variable_declarator")
    return next((field(holder, "name") for holder in holders), "")


def _enum_values(source: str) -> dict[str, int]:
    values = {}
    for enum in types.declared_in(source) or () if "enum" in source else ():
        for member in enum.members:
            if member.value and member.value.removeprefix("-").isdecimal():
                values[f"{enum.name.rpartition('.')[2]}.{member.name}"] = int(member.value)
    return values
