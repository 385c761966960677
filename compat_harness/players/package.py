"""The C# half of a pair, and how a name becomes one."""

from dataclasses import dataclass
from functools import cached_property

from compat_harness.declarations.fact import substitutions
from compat_harness.declarations.package import PackageDeclarations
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
    name: str
    declared: PackageDeclarations
    # Its own row, or the row of the release that it most resembles.
    release: PackageRelease
    catalogued: bool
    # What was assumed in finding it.
    assumptions: tuple[str, ...] = ()

    @property
    def tree(self) -> Tree | None:
        return self.declared.tree

    @cached_property
    def identity(self) -> str:
        return self.tree.digest(*places.CSHARP_FOLDERS) if self.tree else self.release.tag

    @property
    def protocol(self) -> ProtocolVersion:
        return self.declared.protocol.required()

    @property
    def version(self) -> PackageVersion:
        return self.declared.version.required()

    @property
    def episode_end(self) -> EpisodeEnd:
        return self.declared.episode_end.required()

    @property
    def override_flags(self) -> tuple[str, ...]:
        return self.declared.override_flags.required()

    @property
    def notes(self) -> list[str]:
        """For every result. The tap counts actions by the rule for done agents, whatever the player."""
        return [*self.assumptions, *substitutions(self.declared.episode_end)]


def resolve(name: PackageName, repository: Repository | None) -> Package:
    if repository is not None:
        if name.is_local:
            return from_source(name.text, repository.working_tree, None)
        ref = name.ref or name.text
        commit = find_commit(repository, ref)
        is_release = name.release is not None and tagged_commit(repository, name.release) == commit
        return from_source(name.text, repository.at(commit, ref), name.release if is_release else None)
    if name.release is None:
        raise UsageError(
            f"--csharp={name} is not a known release, and `local` or a ref needs an ML-Agents repository.",
            fix=f"{catalog.suggestion(name.text, catalog.package_names()[:-1])} For a repository, give --repo.",
        )
    return catalogued(name.release, name.text)


def catalogued(release: PackageRelease, name: str | None = None) -> Package:
    """A release whose source is not at hand."""
    return Package(name or release.tag, PackageDeclarations(release=release), release, catalogued=True)


def from_source(name: str, tree: Tree, release: PackageRelease | None = None) -> Package:
    """`release` is given where the tree is known to be that release."""
    if tree.is_submodule(places.PACKAGE):
        raise SetupError(
            f"At {tree.label} {places.PACKAGE} is a submodule, so its files are not in this repository.",
            fix="Choose another revision, or run `git submodule update --init` and use --csharp=local.",
        )
    declared = PackageDeclarations(tree, release) if release else PackageDeclarations.with_nearest_release(tree)
    assert declared.release is not None
    return Package(name, declared, declared.release, catalogued=release is not None)
