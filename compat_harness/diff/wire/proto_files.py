"""Reads a revision's `.proto` files with protoc."""

import sys
import tempfile
from functools import cache
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from compat_harness.diff.wire.schema import Schema, from_descriptors
from compat_harness.errors import Unreadable
from compat_harness.source.source_files import SourceFiles
from compat_harness.system import logs, process

# The folder from which the files import each other.
ROOT = "protobuf-definitions/proto"


def read(files: SourceFiles) -> Schema:
    files.require(ROOT)
    return _compiled(tuple((path, files.code(path)) for path in files.paths(ROOT) if path.endswith(".proto")))


@cache
def _compiled(texts: tuple[tuple[str, str], ...]) -> Schema:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for path, text in texts:
            if ".." in Path(path).parts:
                raise Unreadable(f"{path} leads out of its folder.")
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT}", "--descriptor_set_out=descriptors"]
        if process.run([*protoc, *(path for path, _ in texts)], log=folder / "log", cwd=folder) != 0:
            # Read to the end, since Windows cannot delete a file that is open.
            messages = [line for line in logs.lines(folder / "log") if not line.startswith("$ ")]
            errors = (line.strip() for line in messages if line.strip() and "warning:" not in line)
            raise Unreadable(f"protoc failed: {next(errors, 'it gave no reason.')}")
        descriptors = FileDescriptorSet.FromString((folder / "descriptors").read_bytes())
    return from_descriptors({f"{ROOT}/{file.name}": file for file in descriptors.file})
