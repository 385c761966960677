"""`identify` on models, demos, runs, configs, logs, packages and environments."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import demos
from compat_harness.formats.models import exported
from compat_harness.system import platforms, yamlfile
from tests.formats.models.test_models import barracuda
from tests.support import held_files, holdings, registry, wheels
from tests.support.repository import write
from tests.support.systems import needs_unix
from tests.support.trainer_configs import FLAT, NESTED, write_demo


def ends(versions):
    return versions[0], versions[-1]


@pytest.mark.parametrize(
    ("name", "content", "makers", "loaders"),
    [
        ("old.NN", barracuda(), ("0.12.1", "0.23.0"), ("0.12.1", "2.3.0-exp.3")),
        ("memory.nn", barracuda(memory_size=16), ("0.12.1", "0.23.0"), ("0.12.1", "1.9.1-preview")),
        ("split.onnx", held_files.onnx(2), ("0.23.0", "0.25.1"), ("1.7.0-preview", "4.2.0")),
        ("new.onnx", held_files.onnx(3, memory=16), ("0.26.0", "0.27.0"), ("2.0.0-exp.1", "4.2.0")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_model_names_its_makers_and_loaders(identified, tmp_path, name, content, makers, loaders):
    write(tmp_path, {name: content})
    found = identified(tmp_path / name)
    assert (found.kind, ends(found.trainers), ends(found.packages)) == ("model", makers, loaders)
    assert found.behaviors[0].describe() == "observations 8; actions 2 continuous"


def test_a_model_is_not_offered_for_a_library_that_is_known_to_misread_it(identified, tmp_path):
    write(tmp_path, {"a.onnx": held_files.onnx(3, inputs={"obs_0": (8,), "obs_1": (5, 4)})})
    found = identified(tmp_path / "a.onnx")
    assert ends(found.packages) == ("2.0.0-exp.1", "2.3.0-exp.3")
    assert "Not in 3.0.0-exp.1 to 4.2.0. The trainer's models read a buffer sensor" in " ".join(found.notes)


def test_a_model_loads_only_where_the_library_has_its_operators(identified, tmp_path):
    write(tmp_path, {"a.onnx": held_files.onnx(2, outputs=("action",), steps=["Gemm", "LSTM"])})
    found = identified(tmp_path / "a.onnx")
    assert (found.details["model"]["operators"], found.packages[0]) == (["Gemm", "LSTM"], "0.15.0-preview")
    assert "Not in 0.12.1 to 0.13.1. " in " ".join(found.notes)
    assert "Perhaps in 0.14.0-preview, 0.14.1-preview. a.onnx uses LSTM" in " ".join(found.notes)


@pytest.mark.parametrize(("version", "first"), [(2, "1.7.0-preview"), (3, "2.2.1-exp.1")])
def test_the_steps_before_an_old_models_first_state_do_not_count(identified, tmp_path, version, first):
    steps = [
        {"op_type": "Erf", "input": ["recurrent_in"], "output": ["a"]},
        {"op_type": "Slice", "input": ["a"], "output": ["state"]},
        {"op_type": "LSTM", "input": ["x", "w", "r", "b", "", "state", "state"]},
    ]
    write(tmp_path, {"a.onnx": held_files.onnx(version, memory=8, steps=steps)})
    assert identified(tmp_path / "a.onnx").packages[0] == first


@pytest.mark.parametrize(
    ("shape", "readers"),
    [((8,), ("0.12.1", "1.1.0")), ((20, 20, 3), ("0.12.1", "0.30.0")), ((3, 20, 20), ("1.0.0", "1.1.0"))],
)
def test_a_demo_is_read_by_the_trainers_that_order_its_images_alike(identified, tmp_path, shape, readers):
    found = identified(write_demo(tmp_path / "a.demo", [shape], continuous=2))
    assert (found.kind, found.details["demo"]["steps"], ends(found.trainers)) == ("demo", 40, readers)


def test_stray_bytes_after_a_demos_last_step_are_ignored_as_the_trainer_does(identified, tmp_path):
    path = write_demo(tmp_path / "a.demo", [(8,)], continuous=2)
    path.write_bytes(path.read_bytes() + b"\x7fleft over")
    assert identified(path).details["demo"]["steps"] == 40


def test_a_run_names_its_writer_and_those_that_resume_it_from_any_of_its_paths(identified, tmp_path):
    write(tmp_path, held_files.run_files("results/first", "0.25.0"))
    for path in ("", "results", "results/first", "results/first/Dog", "results/first/Dog/checkpoint.pt"):
        found = identified(tmp_path / path)
        assert (found.kind, found.details["trainer"]) == ("results", "0.25.0")
        assert ends(found.trainers) == ("0.25.0", "0.27.0")


def test_a_run_with_no_record_promises_no_trainer_that_might_not_resume_it(identified, tmp_path):
    write(tmp_path, held_files.run_files("first"))
    assert identified(tmp_path / "first").trainers == []


@pytest.mark.parametrize(
    ("text", "layout", "trainers"),
    [(FLAT, "flat", ("0.12.1", "0.16.1")), ("\ufeff" + NESTED.replace("\n", "\r\n"), "nested", ("0.17.0", "1.1.0"))],
    ids=["flat", "nested"],
)
def test_a_config_names_its_layout_and_trainers(identified, tmp_path, text, layout, trainers):
    write(tmp_path, {"mine.yml": text})
    found = identified(tmp_path / "mine.yml")
    assert (found.kind, found.details["layout"], ends(found.trainers)) == ("config", layout, trainers)


BANNER = """ Version information:
  ml-agents: 0.22.0,
  Communicator API: 1.2.0,
  PyTorch: 1.7.0
INFO [environment.py:110] Connected to Unity environment with package version 2.0.1 and communication version 1.5.0
"""


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_with_no_error_still_shows_a_pair_that_does_not_fit(identified, tmp_path, encoding, ending):
    write(tmp_path, {"output": BANNER.replace("\n", ending).encode(encoding)})
    found = identified(tmp_path / "output")
    assert (found.kind, found.details["trainer"], found.package, found.api) == ("log", "0.22.0", "2.0.1", "1.5.0")
    assert "ignores every action" in dict(found.facts)["mismatch"]
    assert found.recommended == "0.26.0"


def test_a_log_names_a_known_cause(identified, tmp_path):
    write(tmp_path, {"a.log": "TypeError: Descriptors cannot be created directly.\n"})
    assert identified(tmp_path / "a.log").details["cause"] == "protobuf-too-new"


def test_a_package_is_read_from_its_folder_or_its_archive(identified, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    files = holdings.package_files("2.0.7")
    write(tmp_path / "folder", files)
    write(tmp_path, {"a.tgz": registry.tgz(files)})
    for name in ("folder", "a.tgz"):
        found = identified(tmp_path / name)
        assert (found.kind, found.package, found.recommended) == ("package", "2.0.7", "0.26.0")
        assert "2.0.7 is not in the catalogue" in found.notes[0]


def test_a_broken_environment_ends_with_the_command_that_mends_it(judged, tmp_path):
    wheels.environment(tmp_path / "env", "raise TypeError('Descriptors cannot be created directly.')", {"pip": "23"})
    run = judged("identify", tmp_path / "env")
    assert (run.returncode, run.report["kind"], run.report["starts"]) == (125, "environment", False)
    assert platforms.current().command_line(["pip", "install", "protobuf<3.21"]) in run.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.onnx", held_files.onnx()[:40], "cut short"),
        ("a.onnx", b"", "is empty"),
        ("a.onnx", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.onnx", held_files.onnx(version=None), "not an ML-Agents model"),
        ("a.nn", held_files.onnx(), "Barracuda format"),
        ("a.nn", barracuda()[:-1], "cut short"),
        ("a.demo", barracuda(), "not a demonstration"),
        ("a.yaml", "services: {web: {image: x}}", "not a trainer config"),
        ("a.yaml", "behaviors: {a: [", "not valid YAML"),
        ("a.log", "Nothing of note.", "holds no version"),
        ("a_timers.json", '{"metadata": {', "cut short"),
        ("a.tgz", b"PK\3\4", "a.tgz"),
        ("alone.pt", b"\x80\x02", "never opened"),
        ("a.zip", b"PK\3\4\0\0", "not of a kind that identify reads"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(identified, tmp_path, name, content, words):
    write(tmp_path, {name: content})
    with pytest.raises(SetupError, match=words):
        identified(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "limit"), [("a.onnx", exported.MAX_BYTES), ("a.demo", demos.MAX_BYTES), ("a.yaml", yamlfile.MAX_BYTES)]
)
def test_a_file_over_the_limit_is_not_read(identified, tmp_path, name, limit):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate(limit + 1)
    with pytest.raises(SetupError, match=f"larger than the limit .* {limit >> 20} MiB"):
        identified(tmp_path / name)


@pytest.mark.parametrize("name", ["a.onnx", "a.demo", "a.yaml", "a.log", "a"])
@needs_unix
def test_a_pipe_is_never_waited_on(identified, tmp_path, name):
    os.mkfifo(tmp_path / name)
    with pytest.raises(SetupError):
        identified(tmp_path / name)


def test_nothing_at_the_path_is_bad_usage(identified, tmp_path):
    with pytest.raises(UsageError, match="There is nothing at"):
        identified(tmp_path / "absent")


@given(st.sampled_from(["onnx", "nn", "demo"]), st.integers(0, 250), st.binary(min_size=1, max_size=4), st.booleans())
def test_a_damaged_file_is_read_or_refused_cleanly(identified, tmp_path_factory, suffix, position, junk, is_cut):
    path = tmp_path_factory.getbasetemp() / f"damaged.{suffix}"
    whole = {"onnx": held_files.onnx(), "nn": barracuda()}.get(suffix) or write_demo(
        path, [(8,)], continuous=2
    ).read_bytes()
    path.write_bytes(whole[:position] + junk + (b"" if is_cut else whole[position + len(junk) :]))
    try:
        assert identified(path).next
    except SetupError as error:
        assert error.message.startswith(str(path))
