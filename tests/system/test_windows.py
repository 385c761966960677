"""What Windows needs done differently. `scripts/test --wine` runs the tests that other systems skip."""

import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from compat_harness.cli.wiring import read_config
from compat_harness.system import cache, platforms
from compat_harness.trainers import installed, interpreters
from tests.support.systems import needs_socket_owners, needs_windows

WINDOWS = platforms.Windows()


def test_a_program_with_bytes_after_its_zip_gets_one_at_its_end(tmp_path):
    program, python = tmp_path / "Scripts/learn.exe", tmp_path / "Scripts/python.exe"
    program.parent.mkdir()
    python.write_bytes(b"MZ no zip")
    with zipfile.ZipFile(program, "w") as inner:
        inner.writestr("__main__.py", "print('started')")
    from_uv = b"MZ" + program.read_bytes() + bytes(300)
    program.write_bytes(from_uv)

    WINDOWS.mend_programs(tmp_path)
    mended = program.read_bytes()
    WINDOWS.mend_programs(tmp_path)

    # Python 3.7 looks for the zip's last record only here.
    assert mended[-22:-18] == b"PK\x05\x06"
    assert mended.startswith(from_uv)
    assert subprocess.check_output([sys.executable, program]).strip() == b"started"
    assert (program.read_bytes(), python.read_bytes()) == (mended, b"MZ no zip")


def test_env_args_keep_their_backslashes(tmp_path, monkeypatch):
    monkeypatch.setattr(platforms, "current", lambda: WINDOWS)
    (tmp_path / "compat.yaml").write_text(r"""env_args: -logFile C:\logs\a#1.txt "\\host\My Games\"""")
    words = read_config(tmp_path / "compat.yaml").settings["env_args"]
    assert words == ("-logFile", r"C:\logs\a#1.txt", "\\\\host\\My Games\\")


@needs_windows
def test_a_python_on_the_path_is_found_whatever_its_folder_is_called(monkeypatch):
    base = Path(sys.base_prefix, "python.exe").resolve()
    monkeypatch.setattr(sys, "executable", "gone.exe")
    monkeypatch.setenv("PATH", f"{base.parent};{os.environ['PATH']}")
    assert interpreters.find(f"=={sys.version.split()[0]}").path == base


@needs_windows
def test_a_pipe_gets_characters_that_the_code_page_lacks(harness):
    assert "día 犬" in harness("identify", "día 犬").stderr


@pytest.mark.skipif(sys.platform == "darwin", reason="only root may list every socket there")
@needs_socket_owners
def test_only_the_sockets_of_the_named_processes_are_listed():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert server.getsockname() in [each.laddr for each in WINDOWS.connections_of([os.getpid()])]
        assert WINDOWS.connections_of([]) == []


def test_a_cache_entry_may_hold_a_path_of_over_260_characters(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))
    entry = cache.Entry("toolchains", "deep")
    file = platforms.of_any_length(entry.path.joinpath(*["x" * 100] * 3, "file"))

    def build():
        file.parent.mkdir(parents=True)
        file.write_text("whole")
        return {}

    with entry.use(build):
        assert entry.damage_by_content() is None
    file.write_text("other")
    assert entry.damage_by_content().endswith("file has changed")
    assert entry.remove()
    assert not entry.path.exists()


def test_a_distribution_is_damaged_by_a_lost_module_and_not_by_the_path_of_its_program(tmp_path):
    info = tmp_path / "Lib/site-packages/toy-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "RECORD").write_text("../../Scripts/toy.exe,sha256=x,1\n")
    assert installed.damaged(tmp_path) == []
    (info / "RECORD").write_text("toy.py,sha256=x,1\n")
    assert installed.damaged(tmp_path) == ["toy"]


@needs_windows
@pytest.mark.parametrize(
    ("path", "long"),
    [("C:/a/../b", r"\\?\C:\b"), (r"\\host\share\a", r"\\?\UNC\host\share\a"), (r"\\?\C:\b", r"\\?\C:\b")],
)
def test_the_form_of_a_path_that_has_no_limit(path, long):
    assert str(platforms.of_any_length(Path(path))) == long
