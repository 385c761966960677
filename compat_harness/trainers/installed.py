"""The distributions in an environment, read from its files."""

import base64
import csv
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from compat_harness.source.trees import file_digest
from compat_harness.system import platforms

_REPORTED = (
    "mlagents", "mlagents-envs", "gym-unity", "gym", "gymnasium",
    "tensorflow", "torch", "onnx", "numpy", "protobuf", "grpcio",
)  # fmt: skip
# Some published wheels record their own metadata and scripts wrongly, and Python rewrites bytecode.
_UNRELIABLE = re.compile(r"/site-packages/[^/]+\.(data|dist-info)/|\.pyc$")


def name_in(requirement: str) -> str:
    """The distribution that a requirement or a pin is for, spelt as in the pinned sets."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def site_packages(environment: Path) -> list[Path]:
    return [*environment.glob("lib/*/site-packages"), *environment.glob("Lib/site-packages")]


def versions(environment: Path) -> dict[str, str]:
    return dict(_name_and_version(info) for info in _dist_infos(environment))


def reported(everything: dict[str, str], also: Iterable[str] = ()) -> dict[str, str]:
    """The few that explain most failures, for a result's `installed`."""
    return {name: everything[name] for name in (*_REPORTED, *also) if name in everything}


def recorded_files(environment: Path) -> Iterator[tuple[str, Path, int | None]]:
    """The distribution, path and size of each file that an installer says it has put here."""
    for name, file, _, size in _records(environment):
        yield name, file, int(size) if size.isdecimal() else None


def damaged(environment: Path, *, began: float = math.inf) -> list[str]:
    """The distributions that lack a file, or have one with other content than it was published with.

    A link to a file that was unpacked since the install `began` is not read. A copy's time says nothing of its source.
    """
    owners: dict[Path, str] = {}
    # Two distributions may bring the same file, and the one that was installed last wins.
    digests: dict[Path, set[str]] = defaultdict(set)
    for name, file, digest, _ in _records(environment):
        is_reliable = "site-packages" in file.parts and not _UNRELIABLE.search(file.as_posix())
        if is_reliable and digest.startswith("sha256="):
            file = platforms.of_any_length(file)
            owners[file] = name
            digests[file].add(digest.removeprefix("sha256=").rstrip("="))
    return sorted({owners[file] for file in digests if not _is_whole(file, digests[file], began)})


def _records(environment: Path) -> Iterator[tuple[str, Path, str, str]]:
    for info in _dist_infos(environment):
        record = info / "RECORD"
        text = record.read_text(encoding="utf-8", errors="replace") if record.is_file() else ""
        for row in csv.reader(text.splitlines()):
            if len(row) == 3:
                path, digest, size = row
                yield _name_and_version(info)[0], Path(os.path.normpath(info.parent / path)), digest, size


def _is_whole(file: Path, digests: set[str], began: float) -> bool:
    if not file.is_file():
        return False
    status = file.stat()
    is_fresh = status.st_nlink > 1 and status.st_mtime > began
    return is_fresh or base64.urlsafe_b64encode(file_digest(file)).decode().rstrip("=") in digests


def _dist_infos(environment: Path) -> list[Path]:
    return [info for folder in site_packages(environment) for info in folder.glob("*.dist-info")]


def _name_and_version(dist_info: Path) -> tuple[str, str]:
    name, _, version = dist_info.stem.partition("-")
    return name_in(name), version
