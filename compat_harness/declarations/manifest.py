"""What a Unity package's `package.json` declares."""

from typing import Any

from compat_harness.compatibility.versions import PackageVersion
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.source import manifests, places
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
    content = files.read(path)
    if content is None:
        raise Unreadable(f"There is no {path}.")
    value = manifests.parse(content, path).get(key, default)
    if not isinstance(value, kind):
        raise Unreadable(f'{path} has no usable "{key}".')
    return value, path
