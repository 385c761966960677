"""The harness's config, as people really write it."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.cli.wiring import read_config, settings_from
from compat_harness.errors import UsageError
from compat_harness.settings import config_file
from compat_harness.system import yamlfile

CLEAN = """\
player: simulated
checks: [train]
steps: 400
matrix:
  - {python: local, csharp: ">=1.0.0"}
  - {python: ["0.15.0", "0.20"], csharp: local}
expect:
  - {python: "<0.16", csharp: local, reason: handshake-refused, why: Protocol 1.0 replaced 0.15.}
"""


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / "compat.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_config(tmp_path / "compat.yaml")

    return run


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace("\n", "\r\n"),
        b"\xef\xbb\xbf" + CLEAN.encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace('"0.20"', "0.20").replace('"0.15.0"', "0.15.0"),
        CLEAN.replace("player: simulated", "Player: Simulated")
        .replace("[train]", "TRAIN")
        .replace("handshake-refused", "Handshake_Refused"),
        f"---\n{CLEAN}unity:\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, variant):
    assert read(variant) == read(CLEAN)
    assert read(variant).matrix[1].python == ("0.15.0", "0.20")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("playr: simulated", "unknown key `playr` .*`player`"),
        ("matrix:\n\t- {python: local}", r"That line is '\\t- {python: local}'"),
        ("steps: many", "`steps`: should be a valid integer"),
        ("timeout: .inf", "`timeout`"),
        ("checks: [train, fly]", r"`checks\[1\]`"),
        ("matrix: [{python: {a: b}}]", r"`matrix\[0\].python"),
        ("matrix: [{python: []}]", r"`matrix\[0\].python"),
        ("expect: [{python: local}]", r"`expect\[0\].reason`"),
        ("expect: [{python: '>=x', reason: no-update}]", "not a range"),
        ("expect: [{python: relase_3, reason: no-update}]", "release_3"),
        ("behaviors: [{name: A, observations: [3]}]", "needs `continuous` or `discrete`"),
        ("steps: 1\nSteps: 2", "given twice"),
        ("- a list", "should hold keys"),
        ("matrix:\n  - python: >=1.0", "quotes"),
        (b"why: caf\xe9 au lait", "UTF-8"),
        ("a: " + "[" * 100_000, "nest"),
        ("#" * (yamlfile.MAX_BYTES + 1), "larger than"),
        ("a: &a [*a]", "contains itself"),
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
            "more than the limit",
        ),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)), "nested deeper"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_config_names_the_cause(read, content, words):
    with pytest.raises(UsageError) as refusal:
        read(content)
    assert re.search(words, f"{refusal.value.message} {refusal.value.fix}")


documents = st.recursive(
    st.sampled_from(["", "1", "-1", "local", "train", "0.20", ">=1", "no-update", None, True]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["matrix", "expect", "python", "reason", "steps", "behaviors", "default", "batch_size"]),
            inner,
            max_size=3,
        )
    ),
)


@given(documents)
def test_any_document_is_read_or_refused_cleanly(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(yaml.safe_dump(document))
    try:
        assert isinstance(read_config(path), config_file.Config)
    except UsageError as error:
        assert error.message


def test_flags_override_the_file_and_its_paths_are_its_own(read, tmp_path):
    settings = settings_from(
        {"steps": 50, "seed": 0, "check": ()}, read("steps: 9\nseed: 4\nplayer: Build\nchecks: all")
    )
    assert (settings.steps, settings.seed, settings.player) == (50, 0, str(tmp_path / "Build"))
    assert settings.check == ("all",)
