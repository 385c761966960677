"""Installs a package from conda-forge. A process of its own, so that it can be interrupted and its memory freed."""

import asyncio
import base64
import os
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

import rattler
from rattler.networking import AddHeadersMiddleware, Client, RetryMiddleware


def without_credentials(channel: str) -> tuple[str, Client | None]:
    """rattler stores the URLs that it asks for, so a password goes in a header instead, to that host alone."""
    url = urlsplit(channel)
    if url.username is None:
        return channel, None
    secret = base64.b64encode(unquote_to_bytes(f"{url.username}:{url.password or ''}")).decode()
    header = AddHeadersMiddleware(
        lambda host, _: {"Authorization": f"Basic {secret}"} if host == url.hostname else None
    )
    return url._replace(netloc=url.netloc.rpartition("@")[2]).geturl(), Client([RetryMiddleware(3), header])


async def install(spec: str, prefix: Path, downloads: Path) -> None:
    channel, client = without_credentials(os.environ["COMPAT_HARNESS_CONDA_CHANNEL"])
    records = await rattler.solve(
        [channel],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    # The prefix links to the unpacked packages. If they were kept, damage to it would come back with a rebuild.
    with tempfile.TemporaryDirectory(dir=downloads) as packages:
        await rattler.install(records, prefix, cache_dir=Path(packages), client=client, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
