"""The types that a set of C# files declares. A file is parsed only when one of its types is asked for."""

from collections.abc import Iterable, Sequence

from compat_harness.formats.csharp import search
from compat_harness.formats.csharp.syntax import short_name
from compat_harness.formats.csharp.types import Type, declared_in, joined
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles
from compat_harness.source.trees import Tree


class Index:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.namespaces = {name for code in sources.values() for name in search.NAMESPACE.findall(code)}
        self._files: dict[str, dict[str, None]] = {}
        self._bases: dict[str, set[str]] = {}
        self._types: dict[str, list[Type]] = {}
        for path, code in sources.items():
            for name, bases in search.possible_types(code):
                self._files.setdefault(name, {})[path] = None
                self._bases.setdefault(name, set()).update(bases)

    @classmethod
    def of_package(cls, tree: Tree, roots: Sequence[str] = places.CSHARP_ROOTS) -> "Index":
        files = SourceFiles.of(tree)
        paths = files.csharp_files(*roots)
        return cls({path: files.code(path) for path in paths if "/CommunicatorObjects/" not in path})

    def named(self, name: str) -> list[Type]:
        """In any namespace and inside any type. The parts of a partial type are joined."""
        if name not in self._types:
            found: dict[tuple[str, str], Type] = {}
            for path in self._files.get(name, ()):
                for part in declared_in(self.sources[path]) or ():
                    if short_name(part.name) == name:
                        key = part.namespace, part.name
                        found[key] = joined(found.get(key), part, path)
            self._types[name] = list(found.values())
        return self._types[name]

    def with_descendants(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        while more := {name for name, bases in self._bases.items() if bases & found} - found:
            found |= more
        return found

    def has_namespace(self, name: str) -> bool:
        return any(f"{known}.".startswith(f"{name}.") for known in self.namespaces)
