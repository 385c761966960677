"""Known faults in logs, configs and models, and fixes that fit what the user has."""

import re

import pytest

from compat_harness.compatibility import editors, training_faults
from compat_harness.errors import Exit, SetupError
from compat_harness.formats.logs import diagnosis
from compat_harness.formats.models import onnx_graph
from compat_harness.system import platforms
from tests.support import held_files
from tests.support.repository import write

REGISTER = "TypeError: Invalid first argument to `register()`. typing.Dict is not a class."
NO_SAVER = "KeyError: \"The name 'save/Const:0' refers to a Tensor which does not exist.\""
NOT_FOUND = "ERROR: No matching distribution found for"
IN_PACKAGE = "Library/PackageCache/com.unity.ml-agents@12ab/Runtime/A.cs(1,2): error"


@pytest.mark.parametrize(
    ("log", "cause", "words"),
    [
        (
            "TrainerConfigError: The option ï»¿behaviors was specified in your YAML file",
            "byte-order-mark",
            "plain UTF-8",
        ),
        (
            "TrainerConfigError: The option 锘縝ehaviors was specified in your YAML file",
            "byte-order-mark",
            "plain UTF-8",
        ),
        ("TrainerConfigError: The option Dog was specified in your YAML", "trainer-config-invalid", "identify CONFIG"),
        (
            "The behavior name My Dog has not been specified in the trainer configuration",
            "behavior-not-in-config",
            "My Dog",
        ),
        (f'File "/usr/lib/python3.12/functools.py"\n{REGISTER}', "python-too-new", "env VERSION"),
        (f'File "C:\\Python39\\lib\\functools.py"\n{REGISTER}', "cattrs-too-old", "env VERSION"),
        (
            "Collecting mlagents==1.0.0\nnumpy-1.21.2.zip\nFailed building wheel for numpy",
            "numpy-has-no-wheel",
            "env 1.0.0",
        ),
        ("Collecting mlagents==1.1.0\nFailed building wheel for numpy", "numpy-has-no-wheel", "picks a Python"),
        ("a-cp310-macosx_11_0_arm64.whl\nFailed building wheel for grpcio", "grpcio-has-no-wheel", "later grpcio"),
        ("ERROR: Failed building wheel for h5py", "build-failed", "no wheel of h5py"),
        ("error: metadata-generation-failed", "build-failed", "env VERSION"),
        (
            "Package 'mlagents' requires a different Python: 3.12.1 not in '<=3.10.12'",
            "interpreter-out-of-bounds",
            "env",
        ),
        (f"{NOT_FOUND} mlagents==2.0.1", "no-such-trainer", "version of the C# package"),
        (f"{NOT_FOUND} torch<1.9.0,>=1.8.0", "library-has-no-build", "torch<1.9.0"),
        (f"NewConnectionError\n(from versions: none)\n{NOT_FOUND} mlagents", "index-unreachable", "network"),
        ("ERROR: ResolutionImpossible: for help visit", "requirements-conflict", "env VERSION"),
        ("mlagents 0.9 requires a<2, but you have a 3 which is incompatible.", "requirements-conflict", "you have a 3"),
        ("RuntimeError: Could not infer dtype of numpy.int32", "numpy-too-old", "numpy==1.23.5"),
        ("compiled using NumPy 1.x\nRuntimeError: Could not infer dtype of numpy.int32", "numpy-too-new", "numpy<1.24"),
        ("RuntimeError: CUDA error: no kernel image is available for execution on the device", "gpu-too-new", "CPU"),
        (
            f"{IN_PACKAGE} CS0234: The type or namespace name 'Sentis' does not exist",
            "sentis-replaced",
            "package 4.0.0",
        ),
        (f"{IN_PACKAGE} CS0619: 'Object.GetInstanceID()' is obsolete", "instance-id-removed", "package 4.0.3"),
        ("Assets/Dog.cs(1,2): error CS0619: 'Object.GetInstanceID()' is obsolete", "compile-error", "first error"),
        (f" ml-agents: 0.21.0,\n{NO_SAVER}", "self-play-not-resumed", "0.21.1 mends it"),
        (f" ml-agents: 0.21.1,\n{NO_SAVER}", None, "no known error"),
        (" ml-agents: 1.1.0,\nFailed building wheel for gym\nSuccessfully installed mlagents-1.1.0", None, "no known"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_log_gets_its_cause_and_a_fix_that_fits(identified, tmp_path, log, cause, words):
    write(tmp_path, {"a.log": f"{log}\n".encode()})
    found = identified(tmp_path / "a.log")
    assert found.details["cause"] == cause
    assert words in " ".join([dict(found.facts).get("cause", ""), *found.next])


def test_no_fix_for_a_users_own_log_speaks_of_the_harnesss_flags():
    of_the_trainer = {"--base-port", "--run-id", "--resume"}
    for row in diagnosis.rows():
        if set(row.log_kinds) - {"message"}:
            fix = row.fix_by_hand("1.0.0")
            assert set(re.findall(r"--[a-z-]+", fix)) <= of_the_trainer and "The harness" not in fix, row.cause


def test_every_known_fault_has_its_source():
    assert all(row.source.startswith("https://") for row in (*editors.rows(), *training_faults.rows()))


SOUND = "behaviors:\n  Dog:\n    max_steps: 9\n"


@pytest.mark.parametrize(
    ("encoding", "system", "status"),
    [("utf-8-sig", platforms.Linux, Exit.OK), ("utf-8-sig", platforms.Windows, 1), ("utf-16", platforms.Linux, 1)],
)
def test_a_config_with_a_byte_order_mark(identified, tmp_path, monkeypatch, encoding, system, status):
    write(tmp_path, {"a.yaml": SOUND.encode(encoding)})
    monkeypatch.setattr(platforms, "current", system)
    found = identified(tmp_path / "a.yaml")
    assert found.status == status
    assert "plain UTF-8" in (found.problem.fix if found.problem else found.next[0])


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("behaviors:\n  max_steps: 9\nDog:\n  batch_size: 8\n", "Move `Dog` under `behaviors`, and `max_steps` under"),
        ("behaviors:\nDog:\n  trainer_type: ppo\n", "Indent `Dog`"),
        (f"{SOUND}Cat:\n  max_steps: 9\n", "Indent `Cat`"),
        ("behaviors:\n  trainer_type: ppo\n", "Put the behaviour's name under `behaviors`"),
    ],
)
def test_a_section_on_the_wrong_level(identified, tmp_path, text, fix):
    write(tmp_path, {"a.yaml": text})
    found = identified(tmp_path / "a.yaml")
    assert found.status is Exit.INCOMPATIBLE and found.problem.fix.startswith(fix)


@pytest.mark.parametrize(("beside", "words"), [({}, "this copy has no weights"), ({"a-9.onnx.data": b"0"}, "not read")])
def test_a_model_whose_weights_are_in_another_file(identified, tmp_path, beside, words):
    model = onnx_graph.parse(held_files.onnx())
    model.graph.initializer.add(name="weight", external_data=[{"key": "location", "value": "a-9.onnx.data"}])
    write(tmp_path, {"a.onnx": model.SerializeToString(), **beside})
    with pytest.raises(SetupError, match=words) as raised:
        identified(tmp_path / "a.onnx")
    assert "torch before 2.9" in raised.value.fix


@pytest.mark.parametrize("kept", [(), ("version_number",)])
def test_a_policy_that_was_exported_by_hand_is_told_which_outputs_to_add(identified, tmp_path, kept):
    graph = {
        "input": [{"name": "obs_0"}],
        "initializer": [{"name": name, "data_type": 1, "float_data": [3]} for name in kept],
        "output": [{"name": name} for name in ("continuous_actions", *kept)],
    }
    write(tmp_path, {"a.onnx": onnx_graph.model_class()(graph=graph).SerializeToString()})
    with pytest.raises(SetupError) as raised:
        identified(tmp_path / "a.onnx")
    wanted = {"version_number", "memory_size", "continuous_action_output_shape"} - set(kept)
    assert set(re.findall(r"`(\w+)`", raised.value.fix)) == wanted
