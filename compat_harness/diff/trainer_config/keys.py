"""The keys that a trainer's config may hold, read from the code that takes them in."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from compat_harness.declarations.python.syntax import classes_in, last_name, parsed_file, strings_in
from compat_harness.diff import defaults
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles

_SETTINGS = f"{places.TRAINERS_ROOT}/settings.py"
_DICTIONARY = r"(?:trainer_param\w*|self_play_parameters)"
_LOOKUP = re.compile(rf"""{_DICTIONARY}(?:\[|\.get\()\s*["'](\w+)["'](\]\s*=(?!=))?""")
_REQUIRED = re.compile(r"param_keys\s*=\s*\[([^\]]*)\]")


@dataclass(frozen=True)
class DeclaredKey:
    where: str
    # The class that declares it and its type, which tell a rename from a removal. Empty in flat configs.
    owner: str = ""
    annotation: str = ""
    # The classes that take it at this place, such as the settings of PPO but not those of SAC.
    variants: frozenset[str] = frozenset()
    values: frozenset[str] = frozenset()
    # By variant, where the source states it plainly.
    defaults: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Keys:
    nested: bool
    # By dotted path, with `*` for a name that the user chooses.
    by_path: dict[str, DeclaredKey]


def read(files: SourceFiles) -> Keys:
    files.require(places.TRAINERS_ROOT)
    nested = "class RunOptions" in files.code(_SETTINGS)
    if not nested and "trainers.settings import" in files.code(f"{places.TRAINERS_ROOT}/learn.py"):
        raise Unreadable(f"{_SETTINGS} is missing, or does not declare RunOptions.")
    found = _Classes(files).keys() if nested else _flat_keys(files)
    if not found:
        raise Unreadable("No config keys were found in the trainer's source.")
    return Keys(nested, found)


def _flat_keys(files: SourceFiles) -> dict[str, DeclaredKey]:
    """Before 0.17 the trainers looked keys up in a dictionary, to which they added some of their own."""
    found, internal = {}, set()
    for path in files.python_files(places.TRAINERS_ROOT):
        code = files.code(path)
        for name, assigned in _LOOKUP.findall(code):
            found[name] = DeclaredKey(path)
            if assigned:
                internal.add(name)
        for names in _REQUIRED.findall(code):
            found |= {name: DeclaredKey(path) for name in re.findall(r"""["'](\w+)["']""", names)}
    return {name: key for name, key in found.items() if name not in internal}


@dataclass(frozen=True)
class _Field:
    name: str
    owner: str
    annotation: str
    default: str | None


class _Classes:
    """The attrs classes below `RunOptions`. Each field is a key."""

    def __init__(self, files: SourceFiles) -> None:
        self._classes: dict[str, tuple[str, ast.ClassDef]] = {}
        self._files = files
        with_attrs = [path for path in files.python_files(places.TRAINERS_ROOT) if "@attr." in files.code(path)]
        # The settings come last, so that their classes win where names clash.
        for path in [*with_attrs, _SETTINGS]:
            for node in classes_in(parsed_file(files, path)):
                self._classes[node.name] = (path, node)

    def keys(self) -> dict[str, DeclaredKey]:
        return dict(self._below("RunOptions", "", ())) if "RunOptions" in self._classes else {}

    def _below(self, name: str, prefix: str, above: tuple[str, ...]) -> Iterator[tuple[str, DeclaredKey]]:
        variants = [other for other in self._classes if name in self._lineage(other)]
        by_key: dict[str, dict[str, _Field]] = {}
        for variant in variants:
            for declared in self._fields(variant):
                # A class's own field comes first, and overrides its ancestors'.
                by_key.setdefault(declared.name, {}).setdefault(variant, declared)
        for key, by_variant in by_key.items():
            first = next(iter(by_variant.values()))
            types = [word for word in re.findall(r"\w+", first.annotation) if word in self._classes]
            yield (
                prefix + key,
                DeclaredKey(
                    where=self._classes[first.owner][0],
                    owner=first.owner,
                    annotation=first.annotation,
                    variants=frozenset(by_variant),
                    values=frozenset(value for kind in types for value in self._enum_values(kind)),
                    defaults={variant: each.default for variant, each in by_variant.items() if each.default},
                ),
            )
            holds_several = re.search("Dict|List|Mapping|dict|list", first.annotation)
            inner = f"{prefix}{key}.*." if holds_several else f"{prefix}{key}."
            for kind in types:
                if kind not in (name, *above) and not self._enum_values(kind):
                    yield from self._below(kind, inner, (*above, name))

    def _lineage(self, name: str) -> list[str]:
        """The class and its ancestors, nearest first."""
        lineage = [name]
        for known in lineage:
            bases = map(last_name, self._classes[known][1].bases)
            lineage += [base for base in bases if base in self._classes and base not in lineage]
        return lineage

    def _fields(self, name: str) -> Iterator[_Field]:
        for owner in self._lineage(name):
            for statement in self._classes[owner][1].body:
                if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                    annotation = ast.unparse(statement.annotation)
                    if "ClassVar" not in annotation:
                        yield _Field(statement.target.id, owner, annotation, self._default(statement.value))

    def _default(self, value: ast.expr | None) -> str | None:
        if isinstance(value, ast.Call) and last_name(value.func) == "ib":
            value = next((keyword.value for keyword in value.keywords if keyword.arg == "default"), None)
        return defaults.stated(self._files, value)

    def _enum_values(self, name: str) -> list[str]:
        node = self._classes[name][1]
        if not any(last_name(base).endswith("Enum") for base in node.bases):
            return []
        members = (member for member in node.body if isinstance(member, ast.Assign | ast.AnnAssign))
        return [value for member in members for value in strings_in(member)]
