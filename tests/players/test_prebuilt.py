"""Players that the user already holds."""

import sys
from pathlib import Path

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.players.prebuilt import executable_in, locate
from tests.support.runs import LATE, outcome
from tests.support.systems import needs_unix

WINDOWS = b"MZ\x90\0"
SCRIPT = b"#!/bin/sh\n"


def build(name):
    return {f"{name}.x86_64": b"\x7fELF", f"{name}_Data/globalgamemanagers": b""}


def put(folder, files, mode=0o755):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        (folder / name).chmod(mode)


@pytest.mark.parametrize(
    ("files", "mode", "words"),
    [
        ({"game.x86_64": b"\x7fELF"}, 0o644, "execute bit"),
        ({"game.exe": WINDOWS}, 0o755, "built for Windows"),
        ({"Game.app/Contents/MacOS/Game": b"\xcf\xfa\xed\xfe"}, 0o755, "built for macOS"),
        ({"notes.txt": b"hello"}, 0o644, "not a program"),
        ({"w/Game.exe": WINDOWS, "w/UnityPlayer.dll": WINDOWS, "w/notes.txt": b"hi"}, 0o755, "built for Windows"),
        (build("two/a") | build("two/b"), 0o755, "several programs"),
        ({"repo/clean.sh": SCRIPT}, 0o755, "holds no player"),
        ({"repo/tool": b"\x7fELF"}, 0o755, "holds no player"),
        ({"none/notes.txt": b"hello"}, 0o755, "holds no player"),
    ],
)
@needs_unix
def test_what_cannot_start_here_is_refused_unlaunched(tmp_path, files, mode, words):
    put(tmp_path, files, mode)
    with pytest.raises(SetupError, match=words):
        executable_in(tmp_path / next(iter(files)).split("/")[0])


@needs_unix
def test_a_folder_gives_its_build_and_a_name_gives_any_program(tmp_path):
    put(tmp_path, build("game") | {"clean.x86_64": SCRIPT})
    assert executable_in(tmp_path) == locate(tmp_path / "game") == tmp_path / "game.x86_64"
    assert executable_in(locate(tmp_path / "clean.x86_64")) == tmp_path / "clean.x86_64"
    with pytest.raises(UsageError, match="no player"):
        locate(tmp_path / "absent")


@pytest.mark.trainer
@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x7fELF and no more", "could not be started"),
        (Path("/bin/sh").resolve().read_bytes()[:20_000] if sys.platform == "linux" else b"", "half-copied"),
        (b'#!/bin/sh\nexec ./gone "$@"\n', "could not be started"),
        (b'#!/bin/sh\n./gone "$@"\necho over\n', "names a program that is not there"),
    ],
    ids=["no-program", "half-copied", "wrapper", "wrapper-that-goes-on"],
)
def test_a_player_that_never_began_to_run_is_a_set_up_problem(judged, tmp_path, content, words):
    put(tmp_path, {"game.x86_64": content})
    run = judged(f"--python={LATE}", "--player=game.x86_64", "--check=llapi")
    assert outcome(run) == (125, "error", None)
    assert words in run.result["message"]
    assert run.result["fix"]
