"""Players that the user already holds."""

import pytest

from tests.support.runs import LATE, outcome

pytestmark = pytest.mark.trainer


@pytest.mark.parametrize(
    ("name", "content", "mode", "words"),
    [
        ("game.x86_64", b"\x7fELF", 0o644, "execute bit"),
        ("game.exe", b"MZ\x90\0", 0o755, "built for Windows"),
        ("Game.app/Contents/MacOS/Game", b"\xcf\xfa\xed\xfe", 0o755, "built for macOS"),
        ("notes.txt", b"hello", 0o644, "not a program"),
        ("broken.x86_64", b"\x7fELF and no more", 0o755, "could not be started"),
    ],
)
def test_a_player_that_cannot_start_is_a_set_up_problem(judged, tmp_path, name, content, mode, words):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(content)
    (tmp_path / name).chmod(mode)
    run = judged(f"--python={LATE}", f"--player={name.split('/')[0]}")
    assert outcome(run) == (125, "error", None)
    assert words in run.result["message"]
