"""A name is parsed once, into `local`, a release, a ref or a path."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.compatibility.names import parse_package, parse_trainer


def meanings(name):
    return {field for field in ("is_local", "ref", "release", "path") if getattr(name, field)}


@pytest.mark.parametrize(
    ("text", "as_trainer", "as_package"),
    [
        (" Local ", {"is_local"}, {"is_local"}),
        ("Release 19", {"release"}, {"ref", "release"}),
        ("git:topic", {"ref"}, {"ref"}),
        ("0.99.0", set(), {"ref"}),
        ("folder", {"path"}, {"ref", "path"}),
        ("./release_19", {"path"}, {"path"}),
        ("origin/main", {"path"}, {"ref"}),
    ],
)
def test_what_a_name_may_mean(tmp_path, monkeypatch, text, as_trainer, as_package):
    (tmp_path / "folder").mkdir()
    monkeypatch.chdir(tmp_path)
    assert (meanings(parse_trainer(text)), meanings(parse_package(text))) == (as_trainer, as_package)


@given(st.text(st.characters(exclude_characters="\0"), max_size=20) | st.just("x" * 5000))
def test_any_text_parses_and_is_shown_as_typed(text):
    assert (str(parse_trainer(text)), str(parse_package(text))) == (text, text)
    assert len(meanings(parse_trainer(text))) <= 1
