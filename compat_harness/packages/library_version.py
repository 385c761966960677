"""Which inference library a package gets, and in which version."""

from dataclasses import replace

from compat_harness.compatibility import operators
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import numbers, precedence, resolved
from compat_harness.errors import SetupError
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.source import manifests


def as_asked(release: PackageRelease, dependencies: dict[str, str] | None, *, is_its_row: bool) -> PackageRelease:
    """`dependencies` are from the package's source. Without them, another release's row is only a lower bound."""
    for name in operators.libraries():
        version = manifests.text_at(dependencies or {}, name)
        if version and numbers(version):
            return replace(release, inference_package=name, inference_version=version, inference_version_known=True)
    return release if is_its_row else replace(release, inference_version_known=False)


def in_project(release: PackageRelease, project: ProjectFolder) -> PackageRelease:
    """Unity takes the highest of the versions that the package, the manifest and the lock file ask for."""
    name = release.inference_package
    try:
        locked = manifests.text_at(project.locked, name, "version")
        asked = resolved(manifests.text_at(project.dependencies, name), locked)
    except SetupError:
        return replace(release, inference_version_known=False)
    # An embedded copy, a folder or an address may be of any version.
    if any(project.root.glob(f"Packages/{name}*/package.json")) or (asked and not numbers(asked)):
        return replace(release, inference_version_known=False)
    if asked and precedence(asked) >= precedence(release.inference_version):
        return replace(release, inference_version=asked, inference_version_known=True)
    return release
