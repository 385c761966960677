"""The C# half of a pair."""

from dataclasses import dataclass, replace
from functools import cached_property

from compat_harness.compatibility.catalog import EpisodeEnd, PackageRelease
from compat_harness.compatibility.versions import PackageVersion, ProtocolVersion
from compat_harness.declarations.fact import substitutions
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.errors import SetupError
from compat_harness.packages import library_version
from compat_harness.packages.unity_project import LOCK_FILE, MANIFEST, ProjectFolder
from compat_harness.source import places
from compat_harness.source.trees import Tree

# The files of a project that decide how its package is compiled.
_COMPILER_SETTINGS = ("ProjectSettings", "Assets/csc.rsp", MANIFEST, LOCK_FILE)


@dataclass(frozen=True)
class Package:
    name: str
    declared: PackageDeclarations
    # Its own row, or the row of the release that it most resembles.
    release: PackageRelease
    catalogued: bool
    # What was assumed in finding it.
    assumptions: tuple[str, ...] = ()
    # For a package without files: the published version whose source it is, if that is not its release's.
    uncatalogued_version: str | None = None
    # The Unity project that holds it.
    project: ProjectFolder | None = None

    @property
    def tree(self) -> Tree | None:
        return self.declared.tree

    @cached_property
    def identity(self) -> str:
        own = self.tree.digest(*places.CSHARP_FOLDERS) if self.tree else self.release.tag
        return f"{own}+{self.project.tree.digest(*_COMPILER_SETTINGS)}" if self.project else own

    @property
    def protocol(self) -> ProtocolVersion:
        return self.declared.protocol.required()

    @property
    def version(self) -> PackageVersion:
        return self.declared.version.required()

    @property
    def episode_end(self) -> EpisodeEnd:
        return self.declared.episode_end.required()

    @cached_property
    def as_declared(self) -> PackageRelease:
        """Its catalogue row, with each value replaced by the one in its source where that can be read."""
        declared = self.declared
        is_its_row = self.catalogued and self.uncatalogued_version is None
        release = library_version.as_asked(self.release, declared.dependencies.value, is_its_row=is_its_row)
        return replace(
            library_version.in_project(release, self.project) if self.project else release,
            version=PackageVersion(self.own_version),
            protocol=self.protocol,
            port_flag=declared.port_flag.required(),
            refuses_trainers_above=declared.refuses_trainers_above.required(),  # type: ignore[arg-type]
            channels_first=declared.channels_first.required(),
            model_formats=declared.model_formats.required(),
            model_versions=declared.model_versions.required(),
            loads_version_2_memory=declared.loads_version_2_memory.required(),
            tensor_names=declared.tensor_names.required(),
        )

    def as_held_by(self, project: ProjectFolder) -> PackageRelease:
        """`as_declared`, with the inference library that it would get in this project."""
        return replace(self, project=project).as_declared

    @property
    def unread_channel_order(self) -> str | None:
        """Why the order of image axes could not be read from its source, if it could not."""
        return None if self.catalogued else next(iter(substitutions(self.declared.channels_first)), None)

    @property
    def own_version(self) -> str:
        """Its version, as a project's manifest would give it."""
        return self.uncatalogued_version or self.declared.manifest_version.value or self.release.version

    @property
    def notes(self) -> list[str]:
        """Notes for every result. The rule for done agents is among them, since the tap uses it for any player."""
        about_the_files = self.tree.notes if self.tree else ()
        return [*self.assumptions, *about_the_files, *substitutions(self.declared.episode_end)]


def catalogued(release: PackageRelease, name: str | None = None) -> Package:
    """A release known only from the catalogue, without its source."""
    return Package(name or release.tag, PackageDeclarations(release=release), release, catalogued=True)


def from_source(name: str, tree: Tree, release: PackageRelease | None = None) -> Package:
    """`release` is given where the tree is known to be that release."""
    if tree.is_submodule(places.PACKAGE):
        raise SetupError(
            f"At {tree.label} {places.PACKAGE} is a submodule, so its files are not in this repository.",
            fix="Choose another revision, or run `git submodule update --init` and use --csharp=local.",
        )
    tree.require_read(*places.CSHARP_ROOTS)
    declared = PackageDeclarations(tree, release) if release else PackageDeclarations.with_nearest_release(tree)
    assert declared.release is not None
    return Package(name, declared, declared.release, catalogued=release is not None)
