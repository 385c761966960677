"""Our protobuf runtime against Python's. Values are compared, so that two faults cannot cancel out."""

import base64
import math
import struct
from functools import cache

import pytest
from google.protobuf import any_pb2, message_factory
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message import DecodeError
from hypothesis import given
from hypothesis import strategies as st

from tests.support import wire_probe
from tests.support.protobuf_csharp import pascal, varint
from tests.support.wire_probe import CSharpError

pytestmark = pytest.mark.dotnet
REFUSED = "InvalidProtocolBufferException"
classes = cache(wire_probe.message_classes)


def floats(width):
    # Generated code takes -0.0 for the default and leaves it out, so adding 0.0 takes the sign off.
    return st.floats(width=width, allow_nan=False).map(lambda number: number + 0.0) | st.just(math.nan)


def integers(low, high):
    # A number takes one more byte at each multiple of seven bits.
    edges = {sign * 2**bits + offset for bits in range(0, 64, 7) for sign in (1, -1) for offset in (0, -1)}
    return st.integers(low, high) | st.sampled_from([low, high, *sorted(n for n in edges if low <= n <= high)])


SCALARS = {
    Field.CPPTYPE_BOOL: st.booleans(),
    Field.CPPTYPE_INT32: integers(-(2**31), 2**31 - 1),
    Field.CPPTYPE_ENUM: integers(-(2**31), 2**31 - 1),
    Field.CPPTYPE_UINT32: integers(0, 2**32 - 1),
    Field.CPPTYPE_INT64: integers(-(2**63), 2**63 - 1),
    Field.CPPTYPE_UINT64: integers(0, 2**64 - 1),
    Field.CPPTYPE_FLOAT: floats(32),
    Field.CPPTYPE_DOUBLE: floats(64),
    Field.CPPTYPE_STRING: st.text(max_size=70),
}


def is_map(field):
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def values(field, depth):
    if field.message_type:
        return messages_of(field.message_type, depth - 1)
    return st.binary(max_size=140) if field.type == Field.TYPE_BYTES else SCALARS[field.cpp_type]


@st.composite
def messages_of(draw, descriptor, depth):
    fields = {}
    chosen = st.lists(st.sampled_from(list(descriptor.fields)), min_size=1, max_size=2 * depth + 1)
    for field in draw(chosen) if depth else []:
        if is_map(field):
            key, value = (values(part, depth) for part in field.message_type.fields)
            fields[field.name] = draw(st.dictionaries(key, value, max_size=3))
        elif field.is_repeated:
            fields[field.name] = draw(st.lists(values(field, depth), max_size=2 if field.message_type else 20))
        else:
            fields[field.name] = draw(values(field, depth))
    return message_factory.GetMessageClass(descriptor)(**fields)


def messages(name, depth):
    return st.deferred(lambda: messages_of(classes()[name].DESCRIPTOR, depth))


EVERYTHING = messages("Everything", depth=3)
ANY_KIND = EVERYTHING | messages("Unpacked", depth=3) | messages("UnityMessageProto", depth=6)


def as_json(message, only_set=False):
    """The form that Values.cs reads and writes. A float is its bits as a double."""

    def item(value):
        if isinstance(value, float):
            return struct.unpack("q", struct.pack("d", value))[0]
        if isinstance(value, bytes):
            return base64.b64encode(value).decode()
        return as_json(value, only_set) if hasattr(value, "DESCRIPTOR") else value

    def whole(field):
        value = getattr(message, field.name)
        if is_map(field):
            return [{"Key": key, "Value": item(value[key])} for key in sorted(value)]
        if field.is_repeated:
            return [item(each) for each in value]
        return None if field.message_type and not message.HasField(field.name) else item(value)

    fields = [field for field, _ in message.ListFields()] if only_set else message.DESCRIPTOR.fields
    return {pascal(field.name): whole(field) for field in fields}


def with_sorted_maps(json):
    if isinstance(json, dict):
        return {name: with_sorted_maps(value) for name, value in json.items()}
    if isinstance(json, list):
        items = [with_sorted_maps(each) for each in json]
        is_entry = items and isinstance(items[0], dict) and "Key" in items[0]
        return sorted(items, key=lambda entry: entry["Key"]) if is_entry else items
    return json


def read(probe, name, data):
    return with_sorted_maps(probe.ask("Read", name, data))


@given(ANY_KIND)
def test_csharp_reads_the_values_that_python_wrote(probe, message):
    assert read(probe, message.DESCRIPTOR.name, message.SerializeToString()) == as_json(message)


@given(ANY_KIND)
def test_python_reads_the_values_that_csharp_wrote(probe, message):
    data = probe.ask_for_bytes("Write", message.DESCRIPTOR.name, as_json(message, only_set=True))
    assert as_json(type(message).FromString(data)) == as_json(message)
    assert len(data) == message.ByteSize()


@pytest.mark.parametrize("extreme", [min, max])
def test_every_kind_of_number_keeps_its_extremes(probe, extreme):
    ranges = {
        Field.CPPTYPE_INT32: (-(2**31), 2**31 - 1),
        Field.CPPTYPE_ENUM: (-1, 300),
        Field.CPPTYPE_UINT32: (1, 2**32 - 1),
        Field.CPPTYPE_INT64: (-(2**63), 2**63 - 1),
        Field.CPPTYPE_UINT64: (1, 2**64 - 1),
        Field.CPPTYPE_FLOAT: (-math.inf, 0.1),
        Field.CPPTYPE_DOUBLE: (5e-324, math.inf),
    }
    fields = {}
    for field in classes()["Everything"].DESCRIPTOR.fields:
        if field.cpp_type in ranges:
            number = extreme(ranges[field.cpp_type])
            fields[field.name] = [number, 0] if field.is_repeated else number
    message = classes()["Everything"](**fields)
    assert read(probe, "Everything", message.SerializeToString()) == as_json(message)
    assert probe.ask_for_bytes("Write", "Everything", as_json(message, only_set=True)) == message.SerializeToString()


@given(EVERYTHING)
def test_numbers_are_read_whether_or_not_they_are_packed(probe, message):
    unpacked = classes()["Unpacked"].FromString(message.SerializeToString())
    assert read(probe, "Everything", unpacked.SerializeToString()) == as_json(message)
    assert read(probe, "Unpacked", message.SerializeToString()) == as_json(message)


@given(EVERYTHING, EVERYTHING)
def test_messages_that_follow_one_another_are_merged(probe, first, second):
    data = first.SerializeToString() + second.SerializeToString()
    assert read(probe, "Everything", data) == as_json(type(first).FromString(data))


@given(EVERYTHING)
def test_unknown_fields_are_written_out_again(probe, message):
    group = b"\xa3\x01\x08\x01\xa4\x01"
    data = message.SerializeToString() + group
    assert probe.ask_for_bytes("Copy", "Nothing", data) == data


@given(EVERYTHING, st.floats(0, 1))
def test_a_message_that_is_cut_short_is_refused_when_python_refuses_it(probe, message, share):
    data = message.SerializeToString()[: int(share * message.ByteSize())]
    try:
        expected = as_json(type(message).FromString(data))
    except DecodeError:
        with pytest.raises(CSharpError, match=REFUSED):
            read(probe, "Everything", data)
    else:
        assert read(probe, "Everything", data) == expected


def nested(depth):
    data = b""
    for _ in range(depth):
        data = b"\x5a" + varint(len(data)) + data
    return data


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"\x00\x00", id="field number 0"),
        pytest.param(b"\x0f", id="wire type 7"),
        pytest.param(b"\x0c", id="the end of no group"),
        pytest.param(b"\xa3\x01\x08\x01", id="a group with no end"),
        pytest.param(b"\x28" + b"\xff" * 10 + b"\x01", id="a number of eleven bytes"),
        pytest.param(b"\x4a" + varint(2**64 - 1), id="a negative length"),
        pytest.param(b"\x5a\x02\x4a\x03abc", id="a string that runs past its message"),
        pytest.param(nested(200), id="nested too deep"),
    ],
)
def test_damaged_bytes_are_refused(probe, data):
    with pytest.raises(DecodeError):
        classes()["Everything"].FromString(data)
    with pytest.raises(CSharpError, match=REFUSED):
        read(probe, "Everything", data)


def test_delimited_messages_are_read_one_at_a_time(probe):
    bodies = [classes()["Everything"](type_string="é" * length).SerializeToString() for length in (1, 0, 200)]
    data = b"".join(varint(len(body)) + body for body in bodies)
    assert probe.ask_for_bytes("CopyDelimited", data, 3) == data
    for shortened, count in ((data, 4), (data[:-1], 3)):
        with pytest.raises(CSharpError, match=REFUSED):
            probe.ask("CopyDelimited", shortened, count)


def test_descriptors_have_their_full_names(probe):
    assert probe.ask("Names") == ["probe.Everything", "communicator_objects.UnityRLOutputProto.ListAgentInfoProto"]


def test_any_unpacks_only_the_class_that_it_holds(probe):
    header, other = any_pb2.Any(), any_pb2.Any()
    header.Pack(classes()["HeaderProto"](status=400, message="closing"))
    other.Pack(classes()["Nothing"]())
    assert probe.ask("HoldsHeader", header.SerializeToString())
    assert probe.ask_for_bytes("RepackHeader", header.SerializeToString()) == header.SerializeToString()
    assert not probe.ask("HoldsHeader", other.SerializeToString())
    with pytest.raises(CSharpError, match=REFUSED):
        probe.ask("RepackHeader", other.SerializeToString())


@pytest.mark.parametrize(
    ("misuse", "exception"),
    [
        ("AddNullItem", "ArgumentNullException"),
        ("AddNullValue", "ArgumentNullException"),
        ("AddKeyTwice", "ArgumentException"),
    ],
)
def test_collections_throw_where_the_real_ones_do(probe, misuse, exception):
    with pytest.raises(CSharpError, match=exception):
        probe.ask(misuse)


def test_a_cloned_collection_is_equal_and_shares_no_message(probe):
    assert probe.ask("CompareClones") == [True, True, False, False]
