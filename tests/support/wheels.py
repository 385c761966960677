"""Tiny wheels and a toy trainer, for testing what is installed where a real trainer would add only time."""

import base64
import hashlib
import os
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from compat_harness.compatibility import catalog
from compat_harness.trainers.installed import site_packages

TOY = catalog.trainers()[-1].version
# Our pinned sets and dates are for the real trainers, so the toy is installed with these.
TOY_FLAGS = ("--deps=latest", f"--interpreter={sys.executable}")


def make(folder, name, version, files, *, requires=(), scripts=None):
    name = name.replace("-", "_")
    info = f"{name}-{version}.dist-info"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    files = files | {
        f"{info}/METADATA": "\n".join(metadata) + "\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": "[console_scripts]\n" + "".join(f"{k}={v}\n" for k, v in (scripts or {}).items()),
    }
    record = [f"{path},sha256={_digest(text)},{len(text)}" for path, text in files.items()]
    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, text in (files | {f"{info}/RECORD": "\n".join([*record, f"{info}/RECORD,,"])}).items():
            archive.writestr(path, text)
    return wheel


def toy_files(learn):
    return {
        "mlagents/__init__.py": "",
        "mlagents/trainers/__init__.py": f"__version__ = '{TOY}'\n",
        "mlagents/trainers/learn.py": learn,
    }


def toy_index(folder, learn="def main():\n    import helper\n"):
    """Gives the variables with which uv sees only these wheels, and keeps its downloads beside them."""
    scripts = {"mlagents-learn": "mlagents.trainers.learn:main"}
    make(folder, "mlagents", TOY, toy_files(learn), requires=["helper<3"], scripts=scripts)
    make(folder, "pip", "1", {"pip/__init__.py": ""})
    for version in "123":
        make(folder, "helper", version, {"helper/__init__.py": f"VERSION = {version}\n"})
    (folder / "uv.toml").write_text(f"no-index = true\nfind-links = [{str(folder)!r}]\n")
    return {
        "PIP_CONFIG_FILE": os.devnull,
        "UV_CONFIG_FILE": str(folder / "uv.toml"),
        "UV_CACHE_DIR": str(folder / "store"),
        "UV_FIND_LINKS": str(folder),
    }


@contextmanager
def serving(folder):
    """Gives the loopback address of a package index, whose projects are this folder's subfolders."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def project(folder, text):
    """A package whose build needs nothing from an index, and leaves a file in the folder that it is built in."""
    folder.mkdir(exist_ok=True)
    (folder / "plugin.py").write_text(text)
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    (folder / "backend.py").write_text(
        "import pathlib, zipfile\n"
        "def build_wheel(folder, *arguments, **options):\n"
        "    pathlib.Path('built-here').touch()\n"
        "    with zipfile.ZipFile(f'{folder}/plugin-1-py3-none-any.whl', 'w') as wheel:\n"
        "        wheel.write('plugin.py')\n"
        "        metadata = 'Metadata-Version: 2.1\\nName: plugin\\nVersion: 1\\n'\n"
        "        wheel.writestr('plugin-1.dist-info/METADATA', metadata)\n"
        "        wheel.writestr('plugin-1.dist-info/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n')\n"
        "        wheel.writestr('plugin-1.dist-info/RECORD', 'plugin.py,,\\n')\n"
        "    return 'plugin-1-py3-none-any.whl'\n"
    )
    return folder


def environment(folder, learn, installed=None, requires=()):
    """A virtualenv with the toy trainer, and with only the metadata of the other `installed` distributions."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    packages = site_packages(folder)[0]
    wheels = [make(folder / "wheels", "mlagents", TOY, toy_files(learn), requires=requires)]
    wheels += [make(folder / "wheels", name, version, {}) for name, version in (installed or {}).items()]
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(packages)
    return packages


def _digest(text):
    return base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")
