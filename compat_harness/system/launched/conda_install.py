"""Installs a package from conda-forge. A process of its own, so that it can be interrupted and its memory freed."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path, downloads: Path) -> None:
    records = await rattler.solve(
        [os.environ["COMPAT_HARNESS_CONDA_CHANNEL"]],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    # The prefix links to the unpacked packages. If they were kept, damage to it would come back with a rebuild.
    with tempfile.TemporaryDirectory(dir=downloads) as packages:
        await rattler.install(records, prefix, cache_dir=Path(packages), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
