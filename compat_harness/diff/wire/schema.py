"""A protobuf schema, cut down to what bears on the wire. Names are in full, with no leading dot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
)

SCALARS = frozenset(
    ["bool", "bytes", "string", "float", "double"]
    + [f"{kind}{bits}" for kind in ("int", "uint", "sint", "fixed", "sfixed") for bits in (32, 64)]
)


@dataclass(frozen=True)
class Field:
    name: str
    number: int
    type: str
    repeated: bool = False
    oneof: str | None = None


@dataclass(frozen=True)
class Method:
    request: str
    response: str
    streams: tuple[bool, bool] = (False, False)


@dataclass
class Schema:
    messages: dict[str, dict[int, Field]] = field(default_factory=dict)
    enums: dict[str, dict[str, int]] = field(default_factory=dict)
    # By the path that gRPC calls: `/package.Service/Method`.
    methods: dict[str, Method] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict, compare=False)

    def is_part_of_another(self, name: str) -> bool:
        return any(field.type == name for fields in self.messages.values() for field in fields.values())

    def undefined(self) -> list[str]:
        """Types that are used but declared nowhere, as when a generated file is missing."""
        used = {field.type for fields in self.messages.values() for field in fields.values()}
        used |= {name for method in self.methods.values() for name in (method.request, method.response)}
        unknown = used - SCALARS - set(self.messages) - set(self.enums)
        return sorted(name for name in unknown if not name.startswith("google.protobuf."))


def from_descriptors(files: Mapping[str, FileDescriptorProto]) -> Schema:
    schema = Schema()
    for path, file in files.items():
        _add_types(schema, path, file.package, file.message_type, file.enum_type)
        for service in file.service:
            for method in service.method:
                name = f"/{joined(file.package, service.name)}/{method.name}"
                streams = (method.client_streaming, method.server_streaming)
                schema.methods[name] = Method(method.input_type[1:], method.output_type[1:], streams)
                schema.files[name] = path
    return schema


def joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope else name


def short(name: str) -> str:
    """Without the package, whose parts are in lower case."""
    parts = name.split(".")
    return ".".join([part for part in parts[:-1] if not part.islower()] + parts[-1:])


def _add_types(
    schema: Schema,
    path: str,
    scope: str,
    messages: Iterable[DescriptorProto],
    enums: Iterable[EnumDescriptorProto],
) -> None:
    for enum in enums:
        schema.enums[joined(scope, enum.name)] = {value.name: value.number for value in enum.value}
        schema.files[joined(scope, enum.name)] = path
    for message in messages:
        name = joined(scope, message.name)
        schema.messages[name] = {field.number: _field(field, message) for field in message.field}
        schema.files[name] = path
        _add_types(schema, path, name, message.nested_type, message.enum_type)


def _field(field: FieldDescriptorProto, message: DescriptorProto) -> Field:
    oneofs = dict(enumerate(oneof.name for oneof in message.oneof_decl))
    in_oneof = field.HasField("oneof_index") and not field.proto3_optional
    return Field(
        name=field.name,
        number=field.number,
        type=field.type_name[1:] or FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower(),
        repeated=field.label == field.LABEL_REPEATED,
        oneof=oneofs.get(field.oneof_index) if in_oneof else None,
    )
