"""What a project's C# says about its behaviours: which scripts are sensors, and what is decided while it runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from compat_harness.formats.csharp import search, syntax, types
from compat_harness.formats.csharp.syntax import field, short_name, text
from compat_harness.formats.scenes.assets import PACKAGE_SCRIPTS, Asset, Assets, Script

AGENT = "Agent"
# The examples' script for loading a model, which acts only when the player is given one on its command line.
MODEL_LOADER = "ModelOverrider"
# What a script may set while the game runs, in place of the value that the scene holds.
NAME, TEAM, KIND, MODEL = "BehaviorName", "TeamId", "BehaviorType", "Model"
VECTOR_SIZE_SETTINGS = frozenset({"VectorObservationSize", "vectorObservationSize", "BrainParameters"})
ACTION_SETTINGS = frozenset(
    {"ActionSpec", "NumContinuousActions", "BranchSizes", "VectorActionSize", "vectorActionSize", "BrainParameters"}
)
_SENSOR_SETTINGS = frozenset(
    {"NumStackedVectorObservations", "RaysPerDirection", "DetectableTags", "MaxNumObservables", "ObservableSize"}
)
SHAPE_SETTINGS = VECTOR_SIZE_SETTINGS | ACTION_SETTINGS | _SENSOR_SETTINGS


@dataclass(frozen=True)
class Observable:
    """A field or property that has the `[Observable]` attribute. `stacks` is None when it is not a literal."""

    name: str
    type: str
    stacks: int | None


class ScriptClass:
    """The class that a file is named after. Newer Editors also take a class of another name."""

    def __init__(self, name: str, code: str) -> None:
        derived = [each for each, bases in search.possible_types(code) if bases]
        is_named_so = not derived or name in search.TYPE_NAME.findall(code)
        self.name = name if is_named_so else derived[0]
        self.text = code

    @cached_property
    def base(self) -> str | None:
        for declaration in self._nodes("class_declaration", "class"):
            if field(declaration, "name") == self.name and (bases := types.bases_of(declaration)):
                return short_name(bases[0])
        return None

    def models_set(self) -> list[str]:
        """The first argument of each call of `SetModel`, or before Release 1 `GiveModel`, as written."""
        calls = self._calls("SetModel") + self._calls("GiveModel")
        arguments = (call.child_by_field_name("arguments") for call in calls)
        return [text(found.named_children[0]) for found in arguments if found and found.named_child_count > 1]

    def first_value(self, variable: str) -> str:
        """What a field is set to where it is declared, as written."""
        for declarator in self._nodes("variable_declarator", variable):
            if field(declarator, "name") == variable and declarator.named_child_count > 1:
                return text(declarator.named_children[-1])
        return ""

    def settings_changed(self) -> list[str]:
        return self.assigned(NAME, TEAM, KIND, *SHAPE_SETTINGS)

    def assigned(self, *names: str) -> list[str]:
        """Those of these members that it sets on some object."""
        targets = (field(assignment, "left") for assignment in self._nodes("assignment_expression", *names))
        return sorted({short_name(target).partition("[")[0] for target in targets if "." in target} & set(names))

    def components_added(self) -> list[str]:
        called = (field(call, "function") for call in self._calls("AddComponent"))
        return sorted({short_name(name.rpartition("<")[2].rstrip(">")) for name in called if name.endswith(">")})

    def observables(self) -> list[Observable]:
        found: list[Observable] = []
        for attribute in self._nodes("attribute", "Observable"):
            member = attribute.parent and attribute.parent.parent
            if member and short_name(field(attribute, "name")) in ("Observable", "ObservableAttribute"):
                found += self._observed(member, attribute)
        return found

    def _observed(self, member: Node, attribute: Node) -> Iterator[Observable]:
        given = {}
        arguments = syntax.descendants(attribute, "attribute_argument")
        for position, argument in zip(("name", "numStackedObservations"), arguments, strict=False):
            given[field(argument, "name") or position] = text(argument.named_children[-1])
        stacks = given.get("numStackedObservations", "1")
        # A property has its type and name itself. A field has them in a declaration of one or more variables.
        declaration = next(iter(syntax.children(member, "variable_declaration")), member)
        for variable in syntax.children(declaration, "variable_declarator") or [member]:
            yield Observable(
                name=literal(given.get("name", "")) or f"ObservableAttribute:{self.name}.{field(variable, 'name')}",
                type=short_name(field(declaration, "type")),
                stacks=int(stacks) if stacks.isdecimal() else None,
            )

    def _calls(self, method: str) -> list[Node]:
        calls = self._nodes("invocation_expression", method)
        return [call for call in calls if short_name(field(call, "function")) == method]

    def _nodes(self, kind: str, *words: str) -> list[Node]:
        """The nodes of a kind. A file that has none of the words is not parsed."""
        if not any(word in self.text for word in words):
            return []
        return list(syntax.descendants(syntax.parse_leniently(self.text), kind))


class Code:
    """A project's own classes. Those of the package are known by name, and not read."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._sources: dict[Asset, ScriptClass] = {}

    def lineage(self, script: Script | None) -> list[ScriptClass]:
        """A script's class and its base classes, as far as they are the project's own."""
        if script is None or script.guid in PACKAGE_SCRIPTS:
            return []
        found: list[ScriptClass] = []
        name, file = script.name, script.file
        while name and file:
            if file not in self._sources:
                self._sources[file] = ScriptClass(name, file.text() or "")
            if self._sources[file] in found:
                break
            found.append(self._sources[file])
            name = found[-1].base
            is_outside = name in (None, AGENT, "MonoBehaviour", "SensorComponent", "ActuatorComponent")
            file = None if is_outside else self._assets.named(f"{name}.cs")
        return found

    def classes(self, script: Script | None) -> list[str]:
        """The names of a script's class and of its known base classes."""
        names = [script.name if script else None, *(source.base for source in self.lineage(script))]
        return [name for name in names if name]


def literal(expression: str) -> str | None:
    """The text of a plain string literal."""
    inner = expression[1:-1]
    return inner if expression == f'"{inner}"' and '"' not in inner and "\\" not in inner else None
