"""A printed command, pasted into a real shell, gives a program the words that were meant."""

import json
import shutil
import subprocess
import sys

import pytest

from compat_harness.system import shells

WORDS = ["--with=numpy<1.24", "a&b|c>d^e", "C:\\My Games\\", "O'Brien\u2019s", "$HOME `x`", "a,b;(c)", "@x", "-x.y", ""]
CMD, POWERSHELL = shells.CommandPrompt(), shells.PowerShell()


@pytest.mark.parametrize(
    ("shell", "program", "flags"),
    [(shells.Shell(), "sh", ["-c"]), (POWERSHELL, "pwsh", ["-NoProfile", "-Command"]), (CMD, "cmd", [])],
)
def test_words_arrive_as_they_were(tmp_path, shell, program, flags):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    words = [*WORDS, 'say "hi"', "%PATH%", "a\\%%"]
    line = shell.command_line([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *words])
    # cmd does not undo the quoting of a list.
    command = f'cmd /s /c "{line}"' if shell is CMD else [program, *flags, line]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path, stdin=subprocess.DEVNULL)) == words
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        (CMD, r'"C:\A B\python.exe" -m x "--with=numpy<1.24" "C:\A B\\" "a"%"b"'),
        (POWERSHELL, r"& 'C:\A B\python.exe' -m x '--with=numpy<1.24' 'C:\A B\' 'a%b'"),
    ],
)
def test_the_lines_for_windows(shell, line):
    assert shell.command_line([r"C:\A B\python.exe", "-m", "x", "--with=numpy<1.24", "C:\\A B\\", "a%b"]) == line


def test_each_shell_gets_its_own_activation_script(tmp_path):
    assert POWERSHELL.activation(tmp_path / "A B") == f"& '{tmp_path / 'A B/activate.ps1'}'"
    assert CMD.activation(tmp_path / "A B") == f'"{tmp_path / "A B/activate.bat"}"'


@pytest.mark.parametrize(
    ("ancestors", "expected"),
    [
        ([["python.exe"], [r"C:\Windows\cmd.exe", "/c", "run.cmd"], [r"C:\x\PowerShell.exe"]], shells.PowerShell),
        ([["python.exe"], [r"C:\Windows\cmd.exe"], ["pwsh.exe"]], shells.CommandPrompt),
        ([[], [r"C:\Git\bash.exe"]], shells.Shell),
        ([["explorer.exe"]], shells.CommandPrompt),
    ],
)
def test_the_shell_is_the_nearest_one_that_a_person_types_in(ancestors, expected):
    assert type(shells.nearest(ancestors)) is expected
