"""The types of a package's runtime that a comparison needs."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from compat_harness.diff.changed_files import with_relatives
from compat_harness.errors import SetupError
from compat_harness.formats.csharp import search
from compat_harness.formats.csharp.syntax import parsed_file, short_name
from compat_harness.formats.csharp.types import Type, declared_in, joined
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.source_files import SourceFiles, file_name

EXTENSIONS_ROOT = f"{EXTENSIONS}/Runtime"

_MAY_MATTER = re.compile(
    r"public\s+(?:\w+\s+){0,3}(?:class|interface|struct|enum|record|delegate)\b|partial\s|interface\s"
    r"|MonoBehaviour|ScriptableObject|Component\b"
)


@dataclass
class Runtime:
    files: SourceFiles
    # By namespace and name. The parts of a partial type are joined.
    types: dict[tuple[str, str], Type] = field(default_factory=dict)
    # Each file that could not be read, with the reason.
    unread: dict[str, str] = field(default_factory=dict)

    def outer(self, inner: Type) -> Type | None:
        return self.types.get((inner.namespace, inner.name.rpartition(".")[0]))

    def is_public(self, declared: Type) -> bool:
        outer = self.outer(declared)
        return reach(declared.modifiers) > 0 and (outer is None or self.is_public(outer))

    def lineage(self, start: Type) -> list[Type]:
        """The type, then those of its ancestors that the package declares."""
        found = [start]
        for known in found:
            bases = {base.partition("<")[0] for base in known.bases}
            for other in self.types.values():
                if short_name(other.name) in bases and other not in found:
                    found.append(other)
        return found

    def successor(self, was: Type, earlier: "Runtime") -> Type | None:
        """The same type here, in whatever namespace."""
        moved = (now for key, now in self.types.items() if now.name == was.name and key not in earlier.types)
        return self.types.get((was.namespace, was.name)) or next(moved, None)

    def may_have_lost(self, declared: Type) -> bool:
        """Whether the type, or a part of it, may be in an unread file. Files are named after their types."""
        return bool({declared.name, stem(declared.where)} & set(map(stem, self.unread)))


def reach(modifiers: frozenset[str]) -> int:
    """Who can use it: 2 for any code, 1 for subclasses only, 0 for nothing outside the package."""
    if "public" in modifiers:
        return 2
    return 1 if "protected" in modifiers and "private" not in modifiers else 0


def stem(path: str) -> str:
    return file_name(path).partition(".")[0]


def read_both(old: SourceFiles, new: SourceFiles, roots: Sequence[str]) -> tuple[Runtime, Runtime]:
    """Files that are the same in both, and that no changed type builds on, are left out."""
    listed = {*old.csharp_files(*roots), *new.csharp_files(*roots)}
    # The generated protobuf classes are compared in `diff/wire`.
    written = sorted(path for path in listed if "/CommunicatorObjects/" not in path)
    changed = [path for path in written if not (old.same(new, path) and old.same(new, f"{path}.meta"))]
    others = [path for path in written if path not in changed]
    paths = with_relatives(old, new, changed, others, _relatives, search.TYPE_NAME)
    before = _read(old, paths)
    return before, _read(new, paths, wanted={name for _, name in before.types})


def _relatives(code: str) -> set[str]:
    """The names of the base types, and of the types that may have further parts."""
    bases = {base for _, words in search.possible_types(code) for base in words}
    return bases | set(search.PARTIAL_TYPE_NAME.findall(code))


def _read(files: SourceFiles, paths: list[str], wanted: Collection[str] = ()) -> Runtime:
    """A file of internal classes is read only if one of them is wanted."""
    runtime = Runtime(files)
    for path in paths:
        try:
            code = files.code(path)
            if not _MAY_MATTER.search(code) and not any(name in wanted for name in search.TYPE_NAME.findall(code)):
                continue
            parsed_file(files, path)
        except SetupError as error:
            runtime.unread[path] = error.message
            continue
        for part in declared_in(code) or ():
            key = part.namespace, part.name
            runtime.types[key] = joined(runtime.types.get(key), part, path)
    return runtime
