"""Files as people save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.formats.csharp import syntax
from compat_harness.system.decoding import decoded


@pytest.mark.parametrize("fields", [0, 200], ids=["short", "long"])
@pytest.mark.parametrize(
    ("member", "encoding"),
    [
        ('string s = "表";', "shift_jis"),  # Its second byte is a backslash.
        ("float 速度; // 報酬を与える", "shift_jis"),
        ("float año;", "cp1252"),
        ('string s = "café"; // 5 €', "cp1252"),
        ("float año; // 🙂", "utf-8"),
        ("float año;", "utf-8-sig"),
        ("float año;", "utf-16"),
        ("int a = b +AGE- c; // coding: cp1252 ñ", "utf-8"),
    ],
)
def test_a_script_reads_as_it_was_written(member, encoding, fields):
    script = "class Dog {\n" + "  public float speed = 1.0f;\n" * fields + member + "\n}\n"
    assert decoded(script.encode(encoding)) == script


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_one_bad_byte_leaves_the_code_whole(mark):
    text = decoded(mark + 'class Dog { string s = "año"; // '.encode() + b"\xff\n int legs; }")
    assert syntax.identifiers(syntax.parse(text)) == {"Dog", "s", "legs"}


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode()) == text


@given(st.binary())
def test_any_bytes_give_their_text(junk):
    assert decoded(b"start " + junk).startswith("start ")


def test_every_line_ending_becomes_a_line_feed():
    assert decoded(b"a\r\nb\rc\n") == "a\nb\nc\n"
