"""What `setup`, `run` and `test` in this folder do, on every system. It needs only the standard library.

setup [dev]     Installs this clone into .venv, unless it is there already. `dev` adds the test tools.
run ARGUMENTS   `python -m compat_harness`, after setting it up.
test ARGUMENTS  The test suite, after setting it up. Arguments go to pytest. --quick leaves out all that needs a
                trainer or .NET, --every-trainer adds the long tests, and --wine runs the Windows job under Wine.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

# One more than the cores, since some tests wait for a deadline or a download.
WORKERS = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 4)}", "--dist=worksteal"]

CLONE = Path(__file__).resolve().parent.parent
VENV = CLONE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UV = PYTHON.with_name(f"uv{PYTHON.suffix}")
COULD_NOT_TEST = 125


def setup(extra: str = "") -> None:
    wanted = (CLONE / "pyproject.toml").read_bytes()
    stamp = VENV / (f"installed-{extra}.toml" if extra else "installed.toml")
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv, once.", file=sys.stderr, flush=True)
    if not UV.exists():
        if sys.version_info < (3, 10):  # noqa: UP036
            fail(f"{sys.executable} is Python {sys.version.split()[0]}. Put Python 3.10 or later on the PATH.")
        step(sys.executable, "-m", "venv", VENV)
        step(PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", "install", "--no-compile", "uv")
    # Python compiles each library when it is first imported, so those that few commands use cost only their download.
    project = f".[{extra}]" if extra else "."
    quickly = [str(UV), "pip", "install", "--quiet", "--python", str(PYTHON), "--editable", project]
    if subprocess.call(quickly, cwd=CLONE, env=with_pips_index(), stdout=sys.stderr) != 0:
        # pip fetched uv, so it has the proxy and the certificates that this network needs.
        print("Trying pip in place of uv.", file=sys.stderr, flush=True)
        step(PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", "install", "--editable", project)
    # uv writes this clone's path in UTF-8, and before 3.13 Python on Windows reads it in the legacy code page.
    for pointer in VENV.glob("Lib/site-packages/*compat_harness.pth"):
        pointer.write_text(f"import sys; sys.path.append({str(CLONE)!a})\n", encoding="ascii")
    stamp.write_bytes(wanted)


def with_pips_index() -> dict[str, str]:
    """uv reads none of pip's settings, and many machines name their index only there."""
    named = filter(None, map(os.environ.get, ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")))
    asking = [str(PYTHON), "-m", "pip", "config", "get", "global.index-url"]
    index = next(named, "") or subprocess.run(asking, capture_output=True, text=True, check=False).stdout.strip()
    return {**os.environ, "UV_DEFAULT_INDEX": index} if index else {**os.environ}


def run(*arguments: str) -> NoReturn:
    setup()
    become_python("-m", "compat_harness", *arguments)


def test(*arguments: str) -> NoReturn:
    setup("dev")
    os.chdir(CLONE)
    if "--wine" in arguments:
        become_python("scripts/wine.py", *(word for word in arguments if word != "--wine"))
    become_python("-m", "pytest", *WORKERS, *arguments)


def step(*command: str | Path) -> None:
    """Standard output is left to the harness, whose JSON may go there."""
    if subprocess.call(command, cwd=CLONE, stdout=sys.stderr) != 0:
        fail("Could not set up .venv. Mend what the lines above name, and run this again.")


def fail(message: str) -> NoReturn:
    """Exit 1 would say that the pair does not work."""
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(COULD_NOT_TEST)


def become_python(*arguments: str) -> NoReturn:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Setup leaves compiling to the first import.
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    # Windows cannot replace a process. Ctrl-C reaches both, and the child decides when to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


if __name__ == "__main__":
    {"setup": setup, "run": run, "test": test}[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
