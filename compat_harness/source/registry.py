"""Downloads a published package from Unity's registry, which speaks the npm protocol."""

import base64
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import archives, places
from compat_harness.source.trees import FolderTree, file_digest
from compat_harness.system import cache, process
from compat_harness.system.progress import Progress

if TYPE_CHECKING:
    import httpx

VARIABLE = "COMPAT_HARNESS_UNITY_REGISTRY"
DEFAULT = "https://packages.unity.com"
MAX_LISTING_BYTES = 32 * 1024 * 1024
_SILENCE_SECONDS = 20
_OTHER_WAYS = f"Give --csharp the package's folder or .tgz, or --repo a clone that has its tag, or set {VARIABLE}."


def is_downloaded(version: str) -> bool:
    return _entry(version).facts() is not None


def package(version: str, progress: Progress) -> FolderTree:
    """Needs the network only the first time."""

    def fill(folder: Path) -> None:
        archive = folder.with_name("package.tgz")
        with progress.stage("download", f"{places.PACKAGE} {version}"):
            _download(version, archive)
            archives.unpack(archive, folder, f"The download of package {version}")
        archive.unlink()

    return archives.cached(_entry(version), version, fill)


def _address() -> str:
    return (os.environ.get(VARIABLE, "").strip() or DEFAULT).rstrip("/")


def _shown_address() -> str:
    """Without a user name or password."""
    scheme, separator, rest = _address().partition("://")
    return scheme + separator + rest.rpartition("@")[2]


def _entry(version: str) -> cache.Entry:
    # Another registry may publish other files under the same version.
    return cache.Entry.keyed("packages", version, [version, _shown_address()])


def _download(version: str, archive: Path) -> None:
    import httpx

    try:
        # A proxy cannot reach a registry on this machine.
        use_proxy = urlsplit(_address()).hostname not in ("localhost", "127.0.0.1", "::1")
        with httpx.Client(follow_redirects=True, timeout=_SILENCE_SECONDS, trust_env=use_proxy) as client:
            listing = b"".join(_body(client, f"{_address()}/{places.PACKAGE}", MAX_LISTING_BYTES))
            published = _distribution(listing, version)
            with archive.open("wb") as file:
                file.writelines(_body(client, published["tarball"], archives.MAX_ARCHIVE_BYTES))
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise _failed(f"could not be reached for package {version} ({str(error) or 'no answer'})") from error
    if not _digest_matches(archive, published):
        raise _failed(f"sent a package {version} that does not match a digest published for it")


def _body(client: "httpx.Client", url: str, limit: int) -> Iterator[bytes]:
    with client.stream("GET", url) as response:
        if not response.is_success:
            raise _failed(f"answered {response.status_code} {response.reason_phrase} for {response.url.path}")
        size = 0
        for piece in response.iter_bytes():
            process.stop_if_interrupted()
            size += len(piece)
            if size > limit:
                raise _failed(f"sent more than the limit, {limit >> 20} MiB, for {response.url.path}")
            yield piece


def _distribution(listing: bytes, version: str) -> dict[str, str]:
    """The `dist` of this version: where its archive is, and its digests."""
    try:
        versions: dict[str, Any] = json.loads(listing)["versions"]
        if version in versions:
            published = versions[version]["dist"]
            return {"tarball": published["tarball"]} | {key: str(value) for key, value in published.items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _failed("did not answer as an npm registry does") from error
    if catalog.package_with_version(version):
        raise _failed(f"has no package {version}")
    raise UsageError(
        f"There is no package {version} in the catalogue or at {_shown_address()}.",
        fix=catalog.suggestion(version, [row.version for row in catalog.packages()]),
    )


def _digest_matches(archive: Path, published: dict[str, str]) -> bool:
    """The strongest digest decides. Older entries have only `shasum`, which is SHA-1."""
    integrity = published.get("integrity", "").split()
    for algorithm in ("sha512", "sha384", "sha256", "sha1"):
        if any(word.startswith(f"{algorithm}-") for word in integrity):
            return f"{algorithm}-{base64.b64encode(file_digest(archive, algorithm)).decode()}" in integrity
    return file_digest(archive, "sha1").hex() == published.get("shasum", "").lower()


def _failed(what: str) -> SetupError:
    return SetupError(f"The registry at {_shown_address()} {what}.", fix=_OTHER_WAYS)
