from contextlib import suppress

import pytest
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.diff.wire import proto_text, schema, schema_changes
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp import types as csharp_types
from tests.support import repository_schema

names = st.from_regex(r"f[a-z]{1,6}", fullmatch=True)
scalars = st.sampled_from(sorted(schema.SCALARS))


@st.composite
def descriptors(draw):
    file = FileDescriptorProto(name="drawn.proto", package="some.place")
    file.enum_type.add(name="Kind").value.add(name="NONE", number=draw(st.integers(-9, 9)))
    messages = [file.message_type.add(name=f"Message{number}") for number in range(draw(st.integers(1, 3)))]
    types = scalars | st.sampled_from([f".some.place.{name}" for name in ("Kind", *(m.name for m in messages))])
    rows = st.tuples(names, st.integers(1, 500), types, st.sampled_from([1, 3]))
    for message in messages:
        for name, number, kind, label in draw(st.lists(rows, max_size=5, unique_by=(lambda r: r[0], lambda r: r[1]))):
            field = message.field.add(name=name, number=number, label=label)
            if kind in schema.SCALARS:
                field.type = FieldDescriptorProto.Type.Value(f"TYPE_{kind.upper()}")
            else:
                field.type_name = kind
    return file


@given(descriptors(), st.booleans())
def test_proto_text_gives_the_schema_of_its_descriptor(file, relative):
    text = repository_schema.proto(file).replace(";\n", "; // } message\n/* { */")
    text = text.replace(".some.place.", "") if relative else text
    assert proto_text.parse({"a": text}) == schema.from_descriptors({"a": file})


@given(descriptors())
def test_a_schema_does_not_differ_from_itself(file):
    assert schema_changes.changes(*(schema.from_descriptors({"a": file}) for _ in range(2))) == []


@given(descriptors(), st.data())
def test_damaged_proto_text_is_refused_or_read(file, data):
    text = repository_schema.proto(file)
    cut = data.draw(st.integers(0, len(text)))
    with suppress(Unreadable):
        parsed = proto_text.parse({"a": text[:cut] + data.draw(st.text('{}=;"<x1 ', max_size=3))})
        assert len(parsed.messages) <= len(file.message_type)


def test_maps_options_and_streams():
    parsed = proto_text.parse(
        {
            "a": """
            syntax = "proto3"; package p; option (x) = { a: "}" };
            message A { reserved 2, 4 to 5; message B {} map<string, B> by_name = 0x1 [deprecated = true]; }
            service S { rpc Call(stream A) returns (A.B); }
            """
        }
    )
    assert parsed.messages["p.A"] == {1: schema.Field("by_name", 1, "p.A.ByNameEntry", repeated=True)}
    assert parsed.messages["p.A.ByNameEntry"][2].type == "p.A.B"
    assert parsed.methods == {"/p.S/Call": schema.Method("p.A", "p.A.B", (True, False))}


@pytest.mark.parametrize("text", ["message A {", "message A { int32 a = b; }", "}", "message A { int32 a = 1 }"])
def test_bad_proto_text_names_its_file(text):
    with pytest.raises(Unreadable, match=r"bad\.proto"):
        proto_text.parse({"bad.proto": text})


@given(
    st.dictionaries(names.map(str.title), st.lists(st.sampled_from(["int", "float[]", "List<int>"]), max_size=3)),
    st.sampled_from([" ", "\n", " /* public int X; */ ", " // }\n"]),
)
def test_csharp_members_are_read_whatever_the_layout(methods, gap):
    members = (
        f"public{gap}void {name}({', '.join(f'{kind}{gap}p{n}' for n, kind in enumerate(kinds))}){gap}{{ }}"
        for name, kinds in methods.items()
    )
    [declared] = csharp_types.declared_in(f"namespace A.B;{gap}public class C{gap}{{ {gap.join(members)} }}")
    assert declared.namespace == "A.B"
    assert {member.name: list(member.parameters) for member in declared.members} == methods


@given(st.lists(st.sampled_from(["class", "enum", "A", "{", "}", ";", "(", ")", "\n#if X\n", "\n#endif\n", "é"])))
def test_any_csharp_is_refused_or_read(words):
    declared = csharp_types.declared_in(" ".join(words))
    assert declared is None or all(kind.name for kind in declared)
