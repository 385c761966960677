"""Which inference library a package gets, and in which version."""

from dataclasses import replace

from compat_harness.compatibility import operators
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import numbers, precedence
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
        entries = (manifests.text_at(project.dependencies, name), manifests.text_at(project.locked, name, "version"))
    except SetupError:
        return replace(release, inference_version_known=False)
    asked = [each for each in entries if each]
    # An embedded copy, a folder or an address may be of any version.
    if any(project.root.glob(f"Packages/{name}*/package.json")) or not all(map(numbers, asked)):
        return replace(release, inference_version_known=False)
    highest = max(asked, key=precedence, default=None)
    if highest and precedence(highest) >= precedence(release.inference_version):
        return replace(release, inference_version=highest, inference_version_known=True)
    return release
