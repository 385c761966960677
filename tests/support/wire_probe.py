"""One long-lived .NET process that runs our protobuf and gRPC stand-ins on request. Its C# is in `probe/`."""

import base64
import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field

from compat_harness.players.dotnet import toolchain
from compat_harness.players.dotnet.plan import CSHARP
from compat_harness.system.progress import Progress
from tests.support import protobuf_csharp, repository, working_package

_LARGEST_FIELD_NUMBER = 2**29 - 1


class CSharpError(Exception):
    """Its text starts with the C# exception's class, or with a failed call's status."""


class Probe:
    def __init__(self, process):
        self._process = process

    def ask(self, method, *arguments):
        """The result of a public method of Probe.cs. Bytes travel as base64."""
        question = json.dumps([method, *arguments], default=lambda data: base64.b64encode(data).decode())
        print(question, file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        if "error" in answer:
            raise CSharpError(answer["error"])
        return answer["result"]

    def ask_for_bytes(self, method, *arguments):
        return base64.b64decode(self.ask(method, *arguments))


@contextmanager
def started(folder: Path):
    repository.write(folder, protobuf_csharp.files([own_schema(), *working_package.schema()]))
    folders = (CSHARP / "Protobuf", CSHARP / "Grpc", Path(__file__).with_name("probe"), folder)
    sources = [path for source in folders for path in source.rglob("*.cs")]
    program, log = folder / "Probe.dll", folder / "csc.log"
    with toolchain.held(Progress()) as dotnet, socket.socket() as deaf:
        assert dotnet.csc(program, sources, "-target:exe", "-warnaserror", log=log), log.read_text()
        dotnet.make_runnable(program)
        # A call that used the proxy would fail, since nothing listens there.
        deaf.bind(("127.0.0.1", 0))
        proxy = {"http_proxy": f"http://127.0.0.1:{deaf.getsockname()[1]}", "no_proxy": "", "NO_PROXY": ""}
        environment = os.environ | toolchain.ENVIRONMENT | proxy
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(dotnet.command(program), env=environment, **pipes) as process:
            yield Probe(process)


def message_classes():
    """Python's classes for the messages that the probe has, by their short names."""
    classes = message_factory.GetMessages([own_schema(), *working_package.schema()])
    return {name.partition(".")[2]: message_class for name, message_class in classes.items()}


def own_schema():
    """`Everything` has each kind of field, `Unpacked` has its numbers one by one, and `Nothing` has no fields."""
    file = descriptor_pb2.FileDescriptorProto(name="probe.proto", package="probe", syntax="proto3")
    file.options.csharp_namespace = "Probe"
    file.message_type.add(name="Nothing")
    moods = file.enum_type.add(name="Mood")
    for name, number in {"CALM": 0, "GLAD": 300, "GRIM": -1}.items():
        moods.value.add(name=name, number=number)
    for name in ("Everything", "Unpacked"):
        _add_every_field(file.message_type.add(name=name), packed=name == "Everything")
    return file


def _add_every_field(message, packed):
    named_types = {Field.TYPE_ENUM: ".probe.Mood", Field.TYPE_MESSAGE: f".probe.{message.name}"}
    text_types = (Field.TYPE_STRING, Field.TYPE_BYTES, Field.TYPE_MESSAGE)

    def add(owner, name, number, kind, label=Field.LABEL_OPTIONAL, **more):
        more.setdefault("type_name", named_types.get(kind))
        return owner.field.add(name=name, number=number, type=kind, label=label, **more)

    def add_map(name, number, key, value):
        entry = message.nested_type.add(name=f"{name.title()}Entry", options={"map_entry": True})
        add(entry, "key", 1, key)
        add(entry, "value", 2, value)
        entry_name = f".probe.{message.name}.{entry.name}"
        add(message, name, number, Field.TYPE_MESSAGE, Field.LABEL_REPEATED, type_name=entry_name)

    for type_name, kind in Field.Type.items():
        if kind != Field.TYPE_GROUP:
            add(message, type_name.lower(), kind, kind)
            repeated = add(message, f"many_{type_name.lower()}", 100 + kind, kind, Field.LABEL_REPEATED)
            if kind not in text_types:
                repeated.options.packed = packed
    add_map("children", 3000, Field.TYPE_STRING, Field.TYPE_MESSAGE)
    add_map("weights", 3001, Field.TYPE_SINT64, Field.TYPE_FLOAT)
    add_map("blobs", _LARGEST_FIELD_NUMBER, Field.TYPE_BOOL, Field.TYPE_BYTES)
