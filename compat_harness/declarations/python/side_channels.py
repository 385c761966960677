"""The side channels that the Python has, and what their messages hold."""

import ast
import re
from collections.abc import Iterator

from compat_harness.declarations.channels import BUILT_IN_NUMBERS, GUID, Channel, Value
from compat_harness.declarations.fact import Found
from compat_harness.declarations.python import syntax
from compat_harness.declarations.python.syntax import TRAINER_ROOT, classes_in, last_name, nodes_in, parsed_file
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles, file_name

_NUMBERING = "SideChannelType."
_TRANSFER = re.compile(r"(read|write)_(bool|int32|float32|float32_list|string)")


def declared(files: SourceFiles) -> Found[dict[str, Channel]]:
    paths = [path for path in files.python_files(*places.ENVS_ROOTS, TRAINER_ROOT) if "side_channel" in path]
    channels = {channel.id: channel for path in paths for channel in _in_module(parsed_file(files, path), path)}
    if paths and not channels:
        raise Unreadable("No side channel has an id in a known form.")
    base = next((path for path in paths if file_name(path) == "side_channel.py"), None)
    return channels, base


def _in_module(module: ast.Module, path: str) -> Iterator[Channel]:
    tags = dict(_enum_values(module))
    for tag, number in tags.items():
        if tag.startswith(_NUMBERING) and number in BUILT_IN_NUMBERS:
            yield Channel(str(number), tag.removeprefix(_NUMBERING), path)
    channel_classes = [node for node in classes_in(module) if any("Channel" in last_name(b) for b in node.bases)]
    for declaration in channel_classes:
        # A module with one channel may keep the id outside the class.
        scope = module if len(channel_classes) == 1 else declaration
        if guid := _id_in(scope, module, declaration.name):
            yield Channel(guid.lower(), declaration.name, path, dict(_payloads(declaration)), tags)


def _id_in(scope: ast.AST, module: ast.Module, name: str) -> str | None:
    """None for a channel that takes its id from whoever creates it, or from its base class."""
    calls = [node for node in nodes_in(scope) if isinstance(node, ast.Call) and last_name(node.func) == "UUID"]
    if not calls:
        return None
    ids = {syntax.string_value(module, call.args[0]) if call.args else None for call in calls}
    only = ids.pop() if len(ids) == 1 else None
    if only is None or not GUID.fullmatch(only):
        raise Unreadable(f"The side channel {name} does not have a single fixed id.")
    return only


def _payloads(declaration: ast.ClassDef) -> Iterator[tuple[str, tuple[Value, ...]]]:
    for method in declaration.body:
        if not isinstance(method, ast.FunctionDef):
            continue
        stored_in = {value: ast.unparse(target) for target, value in syntax.assignments(method)}
        calls = [node for node in nodes_in(method) if isinstance(node, ast.Call)]
        values = []
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if transfer := _TRANSFER.fullmatch(last_name(call.func)):
                is_written = transfer[1] == "write" and call.args
                values.append(Value(transfer[2], ast.unparse(call.args[0]) if is_written else stored_in.get(call, "")))
        if values:
            yield method.name, tuple(values)


def _enum_values(module: ast.Module) -> Iterator[tuple[str, int]]:
    for node in classes_in(module):
        if any(last_name(base).endswith("Enum") for base in node.bases):
            for statement in node.body:
                match statement:
                    case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=int(number))):
                        yield f"{node.name}.{name}", number
