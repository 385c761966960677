"""One of a project's scripts, and the types that its names mean."""

from collections.abc import Mapping

from tree_sitter import Node

from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.syntax import short_name
from compat_harness.formats.csharp.types import Member, Type, declared_in
from compat_harness.projects.scripts.index import Index

TYPE_DECLARATIONS = ("class_declaration", "struct_declaration", "interface_declaration", "record_declaration")


class UserScript:
    def __init__(
        self, where: str, root: Node, project: Index, package: Index, former: Mapping[str, set[str]] | None = None
    ) -> None:
        """`former` gives, for a namespace of a later package, those of `package` that its types came from."""
        self._former = former or {}
        self.where = where
        self.root = root
        self._project = project
        self._package = package
        self._code = project.sources[where]
        self.sees_the_package = any(namespace in self._code for namespace in package.namespaces)

    def project_has(self, namespace: str) -> bool:
        return self._project.has_namespace(namespace)

    def imports(self, namespace: str) -> bool:
        return namespace in namespaces.visible_in(self._code)

    def find(self, written: str, seen_from: str | None = None) -> Type | None:
        """The type that a name means in this script or in another file. None for one of Unity's or of .NET's."""
        where = seen_from or self.where
        code = self._project.sources.get(where) or self._package.sources.get(where, "")
        written = namespaces.aliases_in(code).get(written, written).removeprefix("global::").removesuffix("?")
        if written.endswith("]"):
            return None
        name = short_name(written)
        # The project's own types hide the package's.
        indexes = (self._project, self._package) if where in self._project.sources else (self._package,)
        candidates = [found for index in indexes for found in index.named(name)]
        if "." in (plain := written.partition("<")[0]):
            return next((found for found in candidates if f".{_in_full(found)}".endswith(f".{plain}")), None)
        visible = namespaces.visible_in(code)
        visible |= {earlier for later in visible & self._former.keys() for earlier in self._former[later]}
        return next((found for found in candidates if found.namespace in visible or _in_full(found) in code), None)

    def is_own(self, declared: Type) -> bool:
        return declared.where in self._project.sources

    def is_the_packages(self, where: str | None) -> bool:
        return where in self._package.sources

    def lineage(self, start: Type | None) -> list[Type]:
        """The type, and then its ancestors in the project and in the package."""
        found = [start] if start else []
        for known in found:
            bases = (self.find(base, known.where) for base in known.bases)
            found += [base for base in bases if base and base not in found]
        return found

    def members(self, start: Type | None, name: str) -> list[tuple[Type, Member]]:
        """Each with the type that declares it, the nearest first."""
        return [
            (owner, each) for owner in self.lineage(start) for each in owner.members if short_name(each.name) == name
        ]

    def enclosing(self, node: Node) -> Type | None:
        """The type that this node declares, or lies in."""
        for outer in (node, *syntax.ancestors(node)):
            if outer.type in TYPE_DECLARATIONS:
                namesakes = self._project.named(syntax.field(outer, "name"))
                here = [found for found in namesakes if found.where == self.where]
                return next((found for found in here or namesakes if self.imports(found.namespace)), None)
        return None

    def members_declared_by(self, declaration: Node) -> list[Member]:
        """Without those of a partial type's other parts."""
        name = declaration.child_by_field_name("name") or declaration
        parts = (part for part in declared_in(self._code) or () if short_name(part.name) == syntax.text(name))
        return [member for part in parts if part.line == syntax.line(name) for member in part.members]


def _in_full(declared: Type) -> str:
    return f"{declared.namespace}.{declared.name.partition('<')[0]}".lstrip(".")
