"""Downloads a published package from Unity's registry, which speaks the npm protocol."""

import base64
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import archives
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from compat_harness.system import cache, downloads
from compat_harness.system.progress import Progress
from compat_harness.system.secrets import redacted

VARIABLE = "COMPAT_HARNESS_UNITY_REGISTRY"
DEFAULT = "https://packages.unity.com"
MAX_LISTING_BYTES = 32 * 1024 * 1024
_OTHER_WAYS = f"Give --csharp the package's folder or .tgz, or --repo a clone that has its tag, or set {VARIABLE}."


def is_downloaded(version: str, name: str = places.PACKAGE) -> bool:
    return _entry(name, version).facts() is not None


def package(version: str, progress: Progress, name: str = places.PACKAGE) -> FolderTree:
    """Needs the network only the first time. Another `name` is that of an inference library."""

    def fill(folder: Path) -> None:
        archive = folder.with_name("package.tgz")
        with progress.stage("download", f"{name} {version}"):
            archive.write_bytes(_download(name, version))
            archives.unpack(archive, folder, f"The download of package {version}")
        archive.unlink()

    return archives.cached(_entry(name, version), version, fill)


def _address() -> str:
    return (os.environ.get(VARIABLE, "").strip() or DEFAULT).rstrip("/")


def _shown_address() -> str:
    return redacted(_address())


def _entry(name: str, version: str) -> cache.Entry:
    # Another registry may publish other files under the same version.
    label = version if name == places.PACKAGE else f"{name} {version}"
    return cache.Entry.keyed("packages", label, [name, version, _shown_address()])


def _download(name: str, version: str) -> bytes:
    try:
        published = _distribution(downloads.fetch(f"{_address()}/{name}", MAX_LISTING_BYTES), name, version)
        tarball = downloads.with_credentials_of(_address(), published["tarball"])
        archive = downloads.fetch(tarball, archives.MAX_ARCHIVE_BYTES)
    except downloads.DownloadError as error:
        raise _failed(f"{error}, so package {version} was not downloaded", error.fix) from error
    if not _digest_matches(archive, published):
        raise _failed(f"sent a package {version} that does not match a digest published for it")
    return archive


def _distribution(listing: bytes, name: str, version: str) -> dict[str, str]:
    """The `dist` of this version: where its archive is, and its digests."""
    try:
        versions: dict[str, Any] = json.loads(listing)["versions"]
        if version in versions:
            published = versions[version]["dist"]
            return {key: str(published[key]) for key in ("tarball", *published)}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise _failed("did not answer as an npm registry does") from error
    if name != places.PACKAGE or catalog.package_with_version(version):
        raise _failed(f"has no package {version}")
    raise UsageError(
        f"There is no package {version} in the catalogue or at {_shown_address()}.",
        fix=catalog.suggestion(version, [row.version for row in catalog.packages()]),
    )


def _digest_matches(archive: bytes, published: dict[str, str]) -> bool:
    """The strongest digest decides. Older entries have only `shasum`, which is SHA-1."""
    integrity = published.get("integrity", "").split()
    for algorithm in ("sha512", "sha384", "sha256", "sha1"):
        if any(word.startswith(f"{algorithm}-") for word in integrity):
            return f"{algorithm}-{base64.b64encode(hashlib.new(algorithm, archive).digest()).decode()}" in integrity
    return hashlib.sha1(archive).hexdigest() == published.get("shasum", "").lower()


def _failed(what: str, fix: str | None = None) -> SetupError:
    return SetupError(redacted(f"The registry at {_address()} {what}."), fix=fix or _OTHER_WAYS)
