"""What the tree's C# has lost since the baseline, whether it was public or internal."""

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import short_name
from compat_harness.formats.csharp.types import Member, Type, declared_in
from compat_harness.projects.scripts.index import Index
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

_ASSETS = tuple(f"{project}/Assets" for project in places.PROJECTS)
_FOLDERS = (places.PACKAGE, places.EXTENSIONS, *_ASSETS)


class Changes:
    def __init__(self, old: SourceFiles, new: SourceFiles) -> None:
        self.old, self.new = _index(old), _index(new)
        # Members that are gone or altered, and abstract ones that are new, by the name of their type.
        self.lost: dict[str, list[Member]] = {}
        self.owed: dict[str, list[Member]] = {}
        # The short names of the types that are gone, or in another namespace.
        self.gone_types: set[str] = set()
        for path, code in self.new.sources.items():
            if code != self.old.sources.get(path):
                syntax.parsed_file(new, path)  # What it declares would otherwise look lost.
        for path, code in self.old.sources.items():
            if code != self.new.sources.get(path):
                for was in declared_in(code) or ():
                    self._compare(was)
        # A namespace with another name may be one of Unity's, which a script only added to.
        self.gone_namespaces = {
            name for name in self.old.namespaces if "MLAgents" in name and not self.new.has_namespace(name)
        }
        self.member_names = {short_name(member.name) for members in self.lost.values() for member in members}
        # An assembly definition, or an attribute that names Unity's default assembly, may open up the internals.
        has_assemblies = any(path.endswith((".asmdef", ".asmref")) for path in new.paths(*_ASSETS))
        self._assets_see_internals = has_assemblies or any("Assembly-CSharp" in c for c in self.new.sources.values())

    @property
    def words(self) -> set[str]:
        """A script that has none of these words is not affected."""
        built = [name for name, members in self.lost.items() if any(each.name in ("new", "this") for each in members)]
        types = self.new.with_descendants(map(short_name, [*built, *self.owed]))
        return (self.member_names - {"new", "this"}) | types | self.gone_types | self.gone_namespaces

    def sees_internals(self, script: str, owner: Type) -> bool:
        """Among the packages' own assemblies, this is taken for granted."""
        return self._assets_see_internals or not script.startswith(_ASSETS) or owner.where.startswith(_ASSETS)

    def _compare(self, was: Type) -> None:
        namesakes = [now for now in self.new.named(short_name(was.name)) if now.name == was.name]
        in_place = [now for now in namesakes if now.namespace == was.namespace]
        if not in_place:
            self.gone_types.add(short_name(was.name))
        members = [member for now in in_place or namesakes for member in now.members]
        # A member that overrode or hid another may leave one of Unity's or of .NET's behind it.
        if lost := [each for each in was.members if each not in members and not each.modifiers & {"override", "new"}]:
            self.lost.setdefault(was.name, []).extend(lost)
        before = [member for each in self.old.named(short_name(was.name)) for member in each.members]
        if owed := [each for each in members if "abstract" in each.modifiers and each not in before]:
            self.owed[was.name] = owed


def _index(files: SourceFiles) -> Index:
    return Index({path: files.code(path) for path in files.csharp_files(*_FOLDERS)})
