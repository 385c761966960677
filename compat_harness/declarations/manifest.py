"""What a Unity package's `package.json` declares."""

import json
from typing import Any

from compat_harness.compatibility.versions import PackageVersion
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles


def version(files: SourceFiles, package: str = places.PACKAGE) -> Found[PackageVersion]:
    value, path = _entry(files, package, "version", str)
    return PackageVersion(value), path


def minimum_unity(files: SourceFiles, package: str = places.PACKAGE) -> Found[str]:
    return _entry(files, package, "unity", str)


def dependencies(files: SourceFiles, package: str = places.PACKAGE) -> Found[dict[str, str]]:
    return _entry(files, package, "dependencies", dict, default={})


def _entry(files: SourceFiles, package: str, key: str, kind: type, default: object = None) -> Found[Any]:
    path = f"{package}/package.json"
    if not files.paths(path):
        raise Unreadable(f"There is no {path}.")
    try:
        manifest = json.loads(files.code(path))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{path} is not valid JSON: {error}.") from error
    value = manifest.get(key, default) if isinstance(manifest, dict) else None
    if not isinstance(value, kind):
        raise Unreadable(f'{path} has no usable "{key}".')
    return value, path
