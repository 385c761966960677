"""Makes protobuf message classes from a table, so that no generated code is shipped."""

from collections.abc import Mapping
from typing import Any

# Message name, then field name, to the field's number and type. A type is a scalar's name or another
# message's, with `*` before it when the field repeats.
Table = Mapping[str, Mapping[str, tuple[int, str]]]


def classes(table: Table) -> dict[str, Any]:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="table.proto", syntax="proto3")
    for message_name, fields in table.items():
        message = file.message_type.add(name=message_name)
        for name, (number, kind) in fields.items():
            label = kinds.LABEL_REPEATED if kind.startswith("*") else kinds.LABEL_OPTIONAL
            field = message.field.add(name=name, number=number, label=label)
            if (element := kind.lstrip("*")) in table:
                field.type, field.type_name = kinds.TYPE_MESSAGE, element
            else:
                field.type = kinds.Type.Value(f"TYPE_{element.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return {name: message_factory.GetMessageClass(pool.FindMessageTypeByName(name)) for name in table}
