"""The model readers, on small made-up files and, where they are at hand, on upstream's own."""

import struct
from contextlib import nullcontext
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.behaviors import BALL
from compat_harness.formats import models
from tests.support.players import ROOT

UPSTREAM = ROOT.parent / "shared/upstream/data"
needs_upstream = pytest.mark.skipif(not UPSTREAM.is_dir(), reason="upstream's sample files are not beside this clone")


def text(word):
    return struct.pack("<i", len(word)) + word.encode()


def ints(*values):
    return struct.pack(f"<i{len(values)}i", len(values), *values)


def barracuda(**changes):
    constants = {"version_number": 2, "is_continuous_control": 1, "action_output_shape": 2, "weight": 0.5} | changes
    tensors = b"".join(text(name) + ints(1) + struct.pack("<qii", n, 4, 1) for n, name in enumerate(constants))
    layer = (
        text("constants") + bytes(16) + ints() * 3 + bytes(16) + ints() + struct.pack("<i", len(constants)) + tensors
    )
    one = struct.pack("<i", 1)
    header = (
        struct.pack("<q", 16) + one + text("vector_observation") + ints(-1, 1, 1, 8) + one + text("action") + ints()
    )
    return header + one + layer + struct.pack(f"<{len(constants)}f", *constants.values())


def read(folder, content, behavior=BALL, suffix="nn"):
    (folder / f"model.{suffix}").write_bytes(content)
    return models.read(folder / f"model.{suffix}", behavior)


@pytest.mark.parametrize(
    ("changes", "behavior", "words"),
    [
        ({"weight": float("inf")}, BALL, "not finite"),
        ({"action_output_shape": 3}, BALL, "3 continuous"),
        ({"is_continuous_control": 0}, BALL, "0 continuous"),
        ({}, replace(BALL, observations=((9,),)), "observations"),
        ({}, replace(BALL, observations=((8,), (20, 20, 3))), "observations"),
    ],
)
def test_a_model_that_does_not_fit(tmp_path, changes, behavior, words):
    assert read(tmp_path, barracuda()).version == 2
    with pytest.raises(models.InvalidModel, match=words):
        read(tmp_path, barracuda(**changes), behavior)


@given(st.integers(0, len(barracuda()) - 1), st.sampled_from(["nn", "onnx"]))
def test_no_beginning_of_a_model_is_a_model(tmp_path_factory, length, suffix):
    with pytest.raises(models.InvalidModel):
        read(tmp_path_factory.getbasetemp(), barracuda()[:length], suffix=suffix)


@given(st.integers(0, len(barracuda()) - 4), st.binary(min_size=4, max_size=4))
def test_a_damaged_model_is_read_or_refused_cleanly(tmp_path_factory, position, junk):
    content = barracuda()
    try:
        assert read(tmp_path_factory.getbasetemp(), content[:position] + junk + content[position + 4 :]).constants
    except models.InvalidModel as error:
        assert str(error)


@needs_upstream
def test_upstreams_own_models():
    assert models.read(UPSTREAM / "models/3DBall.48bb6b8cc.nn", BALL).version == 2
    assert models.read(UPSTREAM / "models/3DBallHard.onnx", replace(BALL, observations=((45,),))).version == 2


@pytest.mark.parametrize(
    ("version", "widths", "words"),
    [
        (2, {"discrete_actions": 5}, None),
        (2, {"discrete_actions": 3}, "3 values in discrete_actions, and the player needs 5"),
        (3, {"discrete_actions": 2}, None),
        (3, {"discrete_actions": 5}, "5 values in discrete_actions, and the player needs 2"),
        (3, {"discrete_actions": 2, "deterministic_discrete_actions": 1}, "in deterministic_discrete_actions"),
        (3, {"discrete_actions": 2, "recurrent_out": 4}, "4 values in recurrent_out, and the player needs 8"),
    ],
)
def test_the_width_of_each_output(monkeypatch, tmp_path, version, widths, words):
    constants = {"version_number": (version,), "discrete_action_output_shape": (3, 2), "memory_size": (8,)}
    outputs = {name: (width,) for name, width in widths.items()}
    monkeypatch.setattr(
        models, "reader_for", lambda _: lambda path: models.Model(path, {"obs_0": (8,)}, outputs, constants)
    )
    with pytest.raises(models.InvalidModel, match=words) if words else nullcontext():
        assert read(tmp_path, b"", replace(BALL, continuous=0, discrete=(3, 2))).version == version


@pytest.mark.parametrize(("version", "inputs"), [(2, ("obs_0",)), (3, ("obs_0", "memories"))])
def test_the_package_never_sees_the_memory_input_of_a_version_2_model(tmp_path, version, inputs):
    model = models.Model(tmp_path / "a.onnx", {"obs_0": (8,), "memories": (1, 8)}, {}, {"version_number": (version,)})
    assert model.traits.inputs == inputs
