"""Installs programs from conda-forge."""

import os
from pathlib import Path

from compat_harness.system import cache, platforms, process, trust

VARIABLE = "COMPAT_HARNESS_CONDA_CHANNEL"
FIX = f"let this machine reach conda-forge, or a mirror that {VARIABLE} names"


def channel() -> str:
    return os.environ.get(VARIABLE) or "conda-forge"


def install(spec: str, prefix: Path, log: Path) -> bool:
    """Whether the package that `spec` matches is now in `prefix`, with all that it needs."""
    downloads = cache.Entry("downloads", "conda")
    with downloads.use(dict), trust.variables() as trusted:
        script = process.SCRIPTS / "conda_install.py"
        # A mirror's address may hold a password, which any user could read on a command line.
        variables = process.clean_environment() | trusted | {VARIABLE: channel()}
        scratch = platforms.of_any_length(downloads.path)
        return process.run_installer([*process.OUR_PYTHON, script, spec, prefix, scratch], log=log, env=variables)
