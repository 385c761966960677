"""Runs uv, with its downloads kept in our cache and the user's package index respected."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path

from compat_harness.system import cache, process

# uv reads none of pip's settings, and many machines name their index only there.
_FROM_PIP = {
    "PIP_INDEX_URL": ("UV_DEFAULT_INDEX", "UV_INDEX_URL"),
    "PIP_EXTRA_INDEX_URL": ("UV_EXTRA_INDEX_URL", "UV_INDEX"),
    "PIP_FIND_LINKS": ("UV_FIND_LINKS",),
    "PIP_TRUSTED_HOST": ("UV_INSECURE_HOST",),
    "PIP_CERT": ("SSL_CERT_FILE",),
}
# These would change which versions are installed.
_IGNORED = ("UV_EXCLUDE_NEWER", "UV_CONSTRAINT", "UV_OVERRIDE", "UV_BUILD_CONSTRAINT", "UV_RESOLUTION")
# Finding uv reads sysconfig, whose first use is not safe from two threads.
_FINDING = threading.Lock()


def environment() -> dict[str, str]:
    variables = {name: value for name, value in process.clean_environment().items() if name not in _IGNORED}
    for pip_name, uv_names in _FROM_PIP.items():
        if variables.get(pip_name) and not any(name in variables for name in uv_names):
            separator = "," if pip_name == "PIP_FIND_LINKS" else " "
            variables[uv_names[0]] = separator.join(variables[pip_name].split())
    # pip weighs every index together; by default uv stops at the first that knows a name.
    if "PIP_EXTRA_INDEX_URL" in variables:
        variables.setdefault("UV_INDEX_STRATEGY", "unsafe-best-match")
    return variables | {"UV_NO_PROGRESS": "1", "NO_COLOR": "1", "UV_PYTHON_DOWNLOADS": "never"}


def pip(arguments: Sequence[str | Path], *, log: Path, index: str | None = None) -> bool:
    """`index` is asked before the user's."""
    return _run(["pip", *arguments], log, {"UV_INDEX": index} if index else {})


def build(arguments: Sequence[str | Path], *, log: Path) -> bool:
    return _run(["build", *arguments], log, {})


def forget(distributions: Sequence[str], *, log: Path) -> None:
    """Drop these from uv's downloads, so that the next install fetches them anew."""
    _run(["cache", "clean", *distributions], log, {})


def _run(arguments: Sequence[str | Path], log: Path, added: dict[str, str]) -> bool:
    """In the log's folder, so that no project's settings apply."""
    from uv import find_uv_bin

    with _FINDING:
        program = find_uv_bin()
    downloads = cache.Entry("downloads", "uv")
    with downloads.use(dict):
        variables = environment() | {"UV_CACHE_DIR": os.environ.get("UV_CACHE_DIR", str(downloads.path / "store"))}
        return process.run_installer([program, *arguments], log=log, cwd=log.parent, env=variables | added)
