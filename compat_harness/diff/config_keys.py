"""The keys that a trainer's config may hold, read from the code that takes them in."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.diff.reading import StrictTree, Unreadable, classes_in, strings_in
from compat_harness.source import places

_SETTINGS = f"{places.TRAINERS_ROOT}/settings.py"
_DICTIONARY = r"(?:trainer_param\w*|self_play_parameters)"
_LOOKUP = re.compile(rf"""{_DICTIONARY}(?:\[|\.get\()\s*["'](\w+)["'](\]\s*=(?!=))?""")
_REQUIRED = re.compile(r"param_keys\s*=\s*\[([^\]]*)\]")


@dataclass(frozen=True)
class Key:
    where: str
    # The class that declares it and its type, which tell a rename from a removal. Empty in flat configs.
    owner: str = ""
    annotation: str = ""
    # The classes that take it at this place, such as the settings of PPO but not those of SAC.
    variants: frozenset[str] = frozenset()
    values: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Keys:
    nested: bool
    # By dotted path, with `*` for a name that the user chooses.
    by_path: dict[str, Key]


def read(tree: StrictTree) -> Keys:
    tree.require(places.TRAINERS_ROOT)
    nested = "class RunOptions" in tree.code(_SETTINGS)
    if not nested and "trainers.settings import" in tree.code(f"{places.TRAINERS_ROOT}/learn.py"):
        raise Unreadable(f"{_SETTINGS} is missing, or does not declare RunOptions.")
    found = _Classes(tree).keys() if nested else _flat_keys(tree)
    if not found:
        raise Unreadable("The trainer takes its config in no known way.")
    return Keys(nested, found)


def _flat_keys(tree: StrictTree) -> dict[str, Key]:
    """Before 0.17 the trainers looked keys up in a dictionary, to which they added some of their own."""
    found, internal = {}, set()
    for path in tree.python_files(places.TRAINERS_ROOT):
        code = tree.code(path)
        for name, assigned in _LOOKUP.findall(code):
            found[name] = Key(path)
            if assigned:
                internal.add(name)
        for names in _REQUIRED.findall(code):
            found |= {name: Key(path) for name in re.findall(r"""["'](\w+)["']""", names)}
    return {name: key for name, key in found.items() if name not in internal}


class _Classes:
    """The attrs classes below `RunOptions`. Each field is a key."""

    def __init__(self, tree: StrictTree) -> None:
        self._classes: dict[str, tuple[str, ast.ClassDef]] = {}
        files = tree.python_files(places.TRAINERS_ROOT)
        for path in [*(p for p in files if p != _SETTINGS and "@attr." in tree.code(p)), _SETTINGS]:
            for node in classes_in(tree.syntax(path)):
                self._classes[node.name] = (path, node)

    def keys(self) -> dict[str, Key]:
        return dict(self._below("RunOptions", "", ())) if "RunOptions" in self._classes else {}

    def _below(self, name: str, prefix: str, above: tuple[str, ...]) -> Iterator[tuple[str, Key]]:
        variants = [other for other in self._classes if name in self._lineage(other)]
        fields: dict[str, tuple[str, ast.expr]] = {}
        takers: dict[str, set[str]] = {}
        for variant in variants:
            for field, owner, annotation in self._fields(variant):
                fields.setdefault(field, (owner, annotation))
                takers.setdefault(field, set()).add(variant)
        for field, (owner, annotation) in fields.items():
            text = ast.unparse(annotation)
            types = [word for word in re.findall(r"\w+", text) if word in self._classes]
            values = frozenset(value for kind in types for value in self._enum_values(kind))
            yield prefix + field, Key(self._classes[owner][0], owner, text, frozenset(takers[field]), values)
            inner = f"{prefix}{field}.{'*.' if re.search('Dict|List|Mapping|dict|list', text) else ''}"
            for kind in types:
                if kind not in (name, *above) and not self._enum_values(kind):
                    yield from self._below(kind, inner, (*above, name))

    def _lineage(self, name: str) -> list[str]:
        """The class and its ancestors, nearest first."""
        lineage = [name]
        for known in lineage:
            bases = (getattr(base, "attr", None) or getattr(base, "id", "") for base in self._classes[known][1].bases)
            lineage += [base for base in bases if base in self._classes and base not in lineage]
        return lineage

    def _fields(self, name: str) -> Iterator[tuple[str, str, ast.expr]]:
        for owner in self._lineage(name):
            for statement in self._classes[owner][1].body:
                match statement:
                    case ast.AnnAssign(target=ast.Name(id=field), annotation=annotation):
                        if not any(getattr(node, "id", "") == "ClassVar" for node in ast.walk(annotation)):
                            yield field, owner, annotation

    def _enum_values(self, name: str) -> list[str]:
        node = self._classes[name][1]
        if not any(getattr(base, "id", "").endswith("Enum") for base in node.bases):
            return []
        members = (member for member in node.body if isinstance(member, ast.Assign | ast.AnnAssign))
        return [value for member in members for value in strings_in(member)]
