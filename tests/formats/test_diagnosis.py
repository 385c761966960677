"""Causes that logs give away."""

import pytest

from compat_harness.formats.logs import diagnosis
from compat_harness.results import Reason


@pytest.mark.parametrize(
    ("log", "line", "reason", "cause", "is_setup"),
    [
        (
            "trainer",
            "The API number is not compatible between Unity and python.",
            "handshake-refused",
            "protocols-differ",
            False,
        ),
        (
            "player",
            "Version of the trainer (3) is not compatible with the Brain's version (2).",
            None,
            "model-too-new",
            False,
        ),
        ("trainer", "TypeError: Descriptors cannot not be created directly.", None, "protobuf-too-new", True),
        ("trainer", "ModuleNotFoundError: No module named 'onnxscript'", None, "onnxscript-missing", True),
        ("trainer", "OnnxExporterError: Module onnx is not installed!", None, "onnx-missing", True),
        (
            "trainer",
            "TypeError: Invalid first argument to `register()`. typing.Dict is not a class.",
            None,
            "cattrs-too-old",
            True,
        ),
        (
            "install",
            "ERROR: No matching distribution found for mlagents==1.0.0",
            None,
            "interpreter-out-of-bounds",
            True,
        ),
        ("install", "ERROR: Failed building wheel for numpy", None, "numpy-has-no-wheel", True),
        (
            "install",
            "No matching distribution found for mlagents_envs==0.31.0.dev0",
            None,
            "local-packages-apart",
            True,
        ),
        ("trainer", "The Unity environment took too long to respond.", "player-stalled", "no-decisions", False),
        ("trainer", "worker number 0 is still in use.", None, "port-taken", True),
        ("trainer", "Provided filename does not match any environments.", None, "player-not-found", True),
        ("trainer", "PermissionError: [Errno 13] Permission denied", None, "not-executable", True),
        ("player", "./run.sh: 2: exec: ./game.x86_64: Permission denied", None, "not-executable", True),
        (
            "trainer",
            "The option default was specified in your YAML file, but is invalid.",
            None,
            "trainer-config-invalid",
            True,
        ),
        ("player-1", "HTTP proxy returned response code 503", None, "proxy", True),
        ("player", "DllNotFoundException: grpc_csharp_ext", None, "grpc-wrong-architecture", True),
    ],
)
def test_known_causes(tmp_path, log, line, reason, cause, is_setup):
    (tmp_path / "log").write_bytes(b"\xff noise\r\n" + line.encode() + b"\r\n")
    found = diagnosis.in_logs({log: tmp_path / "log"}, reason=reason and Reason(reason))
    assert (found.cause, found.setup, bool(found.fix)) == (cause, is_setup, True)


def test_a_harmless_line_in_a_players_log_excuses_nothing(tmp_path):
    (tmp_path / "log").write_text("CreateDirectory '/.config' failed: Permission denied\n")
    assert diagnosis.in_logs({"player": tmp_path / "log"}) is None
