from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.diff.wire import schema, schema_changes
from compat_harness.formats.csharp import types as csharp_types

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


@given(descriptors())
def test_a_schema_does_not_differ_from_itself(file):
    assert schema_changes.changes(*(schema.from_descriptors({"a": file}) for _ in range(2))) == []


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
