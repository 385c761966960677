"""Renders a protobuf descriptor as a .proto file, as generated C# and as a working Python module."""

import base64
import textwrap
from pathlib import PurePosixPath

from google.protobuf.descriptor_pb2 import FieldDescriptorProto

from tests.support.repository_era import block

_PYTHON = """\
from google.protobuf import descriptor_pool, message, reflection
from google.protobuf.internal.enum_type_wrapper import EnumTypeWrapper
{imports}
descriptor_pool.Default().AddSerializedFile({blob!r})
DESCRIPTOR = descriptor_pool.Default().FindFileByName({name!r})


def _class_of(descriptor):
    members = {{nested.name: _class_of(nested) for nested in descriptor.nested_types}}
    members.update(DESCRIPTOR=descriptor, __module__=__name__)
    return reflection.GeneratedProtocolMessageType(descriptor.name, (message.Message,), members)


for _enum in DESCRIPTOR.enum_types_by_name.values():
    globals().update({{_enum.name: EnumTypeWrapper(_enum)}}, **{{v.name: v.number for v in _enum.values}})
for _message in DESCRIPTOR.message_types_by_name.values():
    globals()[_message.name] = _class_of(_message)
"""


def class_name(file):
    return PurePosixPath(file.name).stem.title().replace("_", "")


def csharp(file):
    chunks = textwrap.wrap(base64.b64encode(file.SerializeToString()).decode(), 60)
    literals = ",\n".join(f'    "{chunk}"' for chunk in chunks)
    data = f"static byte[] data = global::System.Convert.FromBase64String(\n  string.Concat(\n{literals}));"
    holder = block(f"internal static partial class {class_name(file)}Reflection", data)
    return block(f"namespace {file.options.csharp_namespace}", holder) + "\n"


def python(file):
    modules = [name.removesuffix(".proto").replace("/", ".") + "_pb2" for name in file.dependency]
    imports = "".join(f"import {module}\n" for module in modules)
    return _PYTHON.format(imports=imports, blob=file.SerializeToString(), name=file.name)


def proto_files(schema):
    return {f"protobuf-definitions/proto/{file.name}": proto(file) for file in schema}


def proto(file):
    parts = [
        'syntax = "proto3";',
        f"package {file.package};",
        f'option csharp_namespace = "{file.options.csharp_namespace}";',
        *(f'import "{name}";' for name in file.dependency),
        *map(_enum, file.enum_type),
        *map(_message, file.message_type),
        *map(_service, file.service),
    ]
    return "\n".join(parts) + "\n"


def _enum(enum):
    return block(f"enum {enum.name}", *(f"{value.name} = {value.number};" for value in enum.value))


def _message(message):
    maps = {nested.name: nested for nested in message.nested_type if nested.options.map_entry}
    members = [*map(_enum, message.enum_type)]
    members += [_message(nested) for nested in message.nested_type if nested.name not in maps]
    members += [f"reserved {span.start} to {span.end - 1};" for span in message.reserved_range]
    members += [_field(field, maps) for field in message.field if not field.HasField("oneof_index")]
    for index, oneof in enumerate(message.oneof_decl):
        fields = [f for f in message.field if f.HasField("oneof_index") and f.oneof_index == index]
        members.append(block(f"oneof {oneof.name}", *(_field(field, maps) for field in fields)))
    return block(f"message {message.name}", *members)


def _field(field, maps):
    if entry := maps.get(field.type_name.rpartition(".")[2]):
        return f"map<{', '.join(map(_type, entry.field))}> {field.name} = {field.number};"
    label = "repeated " if field.label == field.LABEL_REPEATED else ""
    return f"{label}{_type(field)} {field.name} = {field.number};"


def _type(field):
    return field.type_name or FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()


def _service(service):
    methods = (f"rpc {m.name}({m.input_type}) returns ({m.output_type}) {{}}" for m in service.method)
    return block(f"service {service.name}", *methods)
