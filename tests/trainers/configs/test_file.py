"""Reading a trainer config, and what the catalogue of keys says of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.errors import UsageError
from compat_harness.trainers import configs
from tests.support.trainer_configs import CURRICULUM, FLAT, NESTED, RANDOMISED, TOO_NEW, read, rendered, trainer


def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path):
    clean = read(tmp_path, FLAT)
    (tmp_path / "mine.yaml").write_bytes(b"\xef\xbb\xbf" + FLAT.replace("\n", "\r\n").encode())
    assert configs.read(tmp_path / "mine.yaml") == clean


def test_a_flat_section_may_share_the_settings_of_another(tmp_path):
    sections = read(tmp_path, FLAT + "Twin: 3DBall\n").sections
    assert sections["Twin"] == sections["3DBall"]
    assert (sections["Twin"]["normalize"], sections["Twin"]["batch_size"]) == (True, 64)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("behaviors: {A: {hyperparameters: {batch_size: lots}}}", "`A.hyperparameters.batch_size` should be a number"),
        ("behaviors: {A: {time_horizon: .inf}}", "`A.time_horizon` should be a number"),
        ("behaviors: {A: {network_settings: 3}}", "`A.network_settings` should hold settings"),
        ("behaviors: [A]", "`behaviors` should hold settings"),
    ],
)
def test_a_value_that_cannot_be_shortened_is_kept_for_the_trainer_to_judge_and_refused_for_a_run(tmp_path, text, words):
    flawed = read(tmp_path, text)
    with pytest.raises(UsageError, match=words):
        flawed.require_no_flaws()


@pytest.mark.parametrize(
    ("text", "layout", "first", "last"),
    [
        (FLAT, "flat", "0.12.1", "0.16.1"),
        (CURRICULUM, "nested", "0.17.0", "0.17.0"),
        (RANDOMISED + "default_settings: {framework: pytorch}", "nested", "0.20.0", "0.23.0"),
        (TOO_NEW, "nested", "0.25.0", "1.1.0"),
    ],
)
def test_the_trainers_that_have_every_key(tmp_path, text, layout, first, last):
    read(tmp_path, text)
    found = configs.describe(configs.read(tmp_path / "mine.yaml"))
    assert (found.layout, found.trainers[0], found.trainers[-1], found.unknown_keys) == (layout, first, last, [])


def test_a_key_that_no_trainer_has_is_named(tmp_path):
    read(tmp_path, NESTED.replace("batch_size", "batchsize"))
    assert configs.describe(configs.read(tmp_path / "mine.yaml")).unknown_keys == ["hyperparameters.batchsize"]


KEYS = ["behaviors", "default", "default_settings", "A", "hyperparameters", "network_settings", "memory", "batch_size"]
KEYS += ["trainer", "trainer_type", "use_recurrent", "reward_signals", "gail", "demo_path", "init_path", "self_play"]
KEYS += ["checkpoint_settings", "initialize_from", "sequence_length", "buffer_size", "pretraining", "torch_settings", 7]
documents = st.recursive(
    st.sampled_from(["", "1e4", "sac", "A", "a\0b", -1, 0, 0.5, 64, None, True, []]),
    lambda inner: st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)


@given(st.sampled_from(["behaviors", "default", "default_settings"]), documents, documents)
def test_any_document_is_rendered_or_refused_cleanly(tmp_path_factory, top, settings, others):
    document = {top: {"A": settings} if top == "behaviors" else settings} | (others if type(others) is dict else {})
    written = read(tmp_path_factory.getbasetemp(), document)
    if written.flaws or written.without_settings(["A"], "0.29.0"):
        return
    for version in ("0.12.1", "0.17.0", "0.29.0"):
        ran = rendered(written, version, steps=99, agents={"A": 1})[1]
        assert ran.get("behaviors", ran)["A"]["max_steps"] == 99
        assert configs.to_keep(written, trainer(version), ["A"]).text
