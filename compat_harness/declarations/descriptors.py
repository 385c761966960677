"""The protobuf descriptors that generated code really embeds. The `.proto` files may be ahead of it."""

import ast
import base64
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.trees import Tree

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_CSHARP_BLOB = re.compile(r'FromBase64String\(\s*(?:string\.Concat\()?((?:\s*"[^"]*"\s*,?)+)')
_PYTHON_BLOB = re.compile(
    r"""(?:serialized_pb=|AddSerializedFile\()\s*(?:_b\()?b?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
)


def in_csharp(tree: Tree) -> dict[str, "FileDescriptorProto"]:
    """Descriptors by the path of the C# file that embeds each."""
    paths = [p for p in tree.paths(*places.CSHARP_ROOTS) if p.endswith(".cs") and "/CommunicatorObjects/" in p]
    return _embedded(tree, paths, _CSHARP_BLOB, lambda chunks: base64.b64decode(re.sub(r'[\s",]', "", chunks)))


def in_python(tree: Tree) -> dict[str, "FileDescriptorProto"]:
    """Descriptors by the path of the `_pb2.py` file that embeds each."""
    paths = [path for path in tree.paths(*places.ENVS_ROOTS) if path.endswith("_pb2.py")]
    return _embedded(tree, paths, _PYTHON_BLOB, lambda literal: ast.literal_eval(f"b{literal}"))


def of_package(tree: Tree) -> Found[dict[str, "FileDescriptorProto"]]:
    return _not_empty(in_csharp(tree)), None


def of_trainer(tree: Tree) -> Found[dict[str, "FileDescriptorProto"]]:
    return _not_empty(in_python(tree)), None


def _not_empty(found: dict[str, "FileDescriptorProto"]) -> dict[str, "FileDescriptorProto"]:
    if not found:
        raise Unreadable("No generated protobuf code embeds a descriptor in a known way.")
    return found


def _embedded(
    tree: Tree, paths: list[str], blob: re.Pattern[str], decode: Callable[[str], bytes]
) -> dict[str, "FileDescriptorProto"]:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto
    from google.protobuf.message import DecodeError

    found = {}
    for path in paths:
        text = tree.text(path)
        if text is None:
            raise Unreadable(f"{path} is missing from this copy of {tree.label}.")
        if match := blob.search(text):
            try:
                found[path] = FileDescriptorProto.FromString(decode(match[1]))
            except (DecodeError, SyntaxError, ValueError) as error:
                raise Unreadable(f"The descriptor in {path} at {tree.label} is damaged.") from error
    return found
