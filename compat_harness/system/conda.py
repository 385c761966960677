"""Installs programs from conda-forge."""

import sys
from pathlib import Path

from compat_harness.system import cache, process


def install(spec: str, prefix: Path, log: Path) -> bool:
    """Whether the package that `spec` matches is now in `prefix`, with all that it needs."""
    downloads = cache.Entry("downloads", "conda")
    with downloads.use(dict):
        script = process.SCRIPTS / "conda_install.py"
        return process.run_installer([sys.executable, "-E", script, spec, prefix, downloads.path], log=log)
