"""The C# half of a pair, and how a name becomes one."""

from dataclasses import dataclass
from functools import cached_property

from compat_harness.declarations.csharp import CSharpSource
from compat_harness.errors import SetupError, UsageError
from compat_harness.releases import catalog
from compat_harness.releases.catalog import EpisodeEnd, PackageRelease
from compat_harness.releases.names import PackageName
from compat_harness.releases.versions import PackageVersion, ProtocolVersion
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit, tagged_commit
from compat_harness.source.trees import Tree


@dataclass(frozen=True)
class Package:
    """What the source does not say is taken from `release`: its own row, or the one that it most resembles."""

    name: str
    release: PackageRelease
    catalogued: bool
    protocol: ProtocolVersion
    version: PackageVersion
    source: CSharpSource | None = None

    @property
    def tree(self) -> Tree | None:
        return self.source.tree if self.source else None

    @cached_property
    def identity(self) -> str:
        return self.tree.digest(*places.CSHARP_FOLDERS) if self.tree else self.release.tag

    @property
    def port_flag(self) -> str:
        return (self.source and self.source.port_flag()) or self.release.port_flag

    @property
    def episode_end(self) -> EpisodeEnd:
        return (self.source.episode_end() if self.source else None) or self.release.episode_end

    @property
    def model_versions(self) -> tuple[int, int]:
        return (self.source.model_versions() if self.source else None) or self.release.model_versions

    @property
    def override_flags(self) -> tuple[str, ...]:
        return (self.source.override_flags() if self.source else None) or self.release.override_flags


def resolve(name: PackageName, repository: Repository | None) -> Package:
    if repository is not None:
        if name.is_local:
            return _from_source(name.text, repository.working_tree, None)
        ref = name.ref or name.text
        commit = find_commit(repository, ref)
        is_release = name.release is not None and tagged_commit(repository, name.release) == commit
        return _from_source(name.text, repository.at(commit, ref), name.release if is_release else None)
    if name.release is None:
        raise UsageError(
            f"--csharp={name} is not a known release, and `local` or a ref needs an ML-Agents repository.",
            fix=f"{catalog.suggestion(name.text, catalog.package_names()[:-1])} For a repository, give --repo.",
        )
    return catalogued(name.release, name.text)


def catalogued(release: PackageRelease, name: str | None = None) -> Package:
    """A release whose source is not at hand."""
    return Package(name or release.tag, release, True, release.protocol, release.version)


def _from_source(name: str, tree: Tree, release: PackageRelease | None) -> Package:
    if tree.is_submodule(places.PACKAGE):
        raise SetupError(
            f"At {tree.label} {places.PACKAGE} is a submodule, so its files are not in this repository.",
            fix="Choose another revision, or run `git submodule update --init` and use --csharp=local.",
        )
    source = CSharpSource(tree)
    protocol, version = source.protocol(), source.package_version()
    if protocol is None:
        raise SetupError(f"{tree.label} holds no C# package: no Academy.cs there declares k_ApiVersion.")
    nearest = release or catalog.nearest_package(protocol, version)
    return Package(name, nearest, release is not None, protocol, version or nearest.version, source)
