"""What a revision's Python declares."""

import ast
import re
from collections.abc import Iterator

from compat_harness.declarations import descriptors
from compat_harness.declarations.python import PythonSource
from compat_harness.diff import exports, schema
from compat_harness.diff.halves import Channel, Half, declaration
from compat_harness.diff.reading import PublishedTree, StrictTree, classes_in, file_name, strings_in
from compat_harness.releases import versions
from compat_harness.releases.versions import ProtocolVersion
from compat_harness.source import places
from compat_harness.source.repository import WorkingTree

TRAINER_ROOT = f"{places.TRAINER_DISTRIBUTION}/mlagents"
_GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_PROTOCOL_BEARING = re.compile(
    r"/(environment|env_utils|rpc_utils|(rpc_)?communicator|brain|behavior_id_utils|\w+_pb2_grpc)\.py$"
    r"|/side_channel/[^_]|_side_channel\.py$"
)


class TrainerHalf(Half):
    language = "Python"
    role = "trainer"
    roots = places.ENVS_ROOTS
    main_file = "environment.py"

    def __init__(self, tree: StrictTree) -> None:
        super().__init__(tree)
        self._source = PythonSource(tree)

    @property
    def argument(self) -> str:
        if isinstance(self.tree.source, PublishedTree):
            return self._source.version() or self.tree.label
        in_git = self.tree.commit and not isinstance(self.tree.source, WorkingTree)
        return f"git:{self.tree.commit:.12}" if in_git else "local"

    def accepts(self, ours: ProtocolVersion, theirs: ProtocolVersion) -> bool:
        # Until it gained a compatibility check, shortly before 1.0.0, the trainer compared the strings.
        if ours.startswith("0.") and self.protocol and "_compatibility" not in self._text(self.main_file):
            return ours == theirs
        return versions.accepts(ours, theirs)

    def mentions(self, text: str) -> bool:
        files = self.tree.python_files(*self.roots, TRAINER_ROOT)
        holders = (path for path in files if text in self.tree.code(path).lower())
        return any(text == string.lower() for path in holders for string in strings_in(self.tree.syntax(path)))

    @declaration
    def protocol(self) -> ProtocolVersion | None:
        return self._source.protocol()

    @declaration
    def port_flag(self) -> str | None:
        return self._source.port_flag()

    @declaration
    def schema(self) -> schema.Schema | None:
        found = schema.from_descriptors(descriptors.in_python(self.tree))
        return found if found.messages else None

    @declaration
    def capabilities(self) -> frozenset[str] | None:
        code = self._text(self.main_file)
        flags = re.findall(r"^\s*capabilities\.(\w+)\s*=\s*(True|False)\b", code, re.M)
        if not code or (not flags and "CapabilitiesProto" in code):
            return None
        return frozenset(name.lower() for name, value in flags if value == "True")

    @declaration
    def channels(self) -> dict[str, Channel] | None:
        files = [path for path in self.tree.python_files(*self.roots, TRAINER_ROOT) if "side_channel" in path]
        found = {}
        for path in files:
            code = self.tree.code(path)
            if "class SideChannelType" not in code and not _GUID.search(code):
                continue
            module = self.tree.syntax(path)
            tags = dict(_enum_values(module))
            for name, number in tags.items():
                if name.startswith("SideChannelType."):
                    found[name.partition(".")[2]] = Channel(str(number), path, (), {})
            if guid := next(filter(_GUID.fullmatch, strings_in(module)), None):
                payload = tuple(re.findall(r"\.(?:read|write)_(bool|int32|float32|float32_list|string)\(", code))
                found[file_name(path).removesuffix(".py")] = Channel(guid.lower(), path, payload, tags)
        return found if found or not files else None

    @declaration
    def answers_done_agents(self) -> bool | None:
        """A trainer that sets terminal steps apart asks for no action for them."""
        code = self._text(self.main_file)
        if "TerminalSteps" in code:
            return False
        return True if re.search(r"BatchedStepResult|BrainInfo", code) else None

    @declaration
    def channels_first(self) -> bool | None:
        """PNGs decode with the channel last, so a trainer that wants it first has to move that axis."""
        code = self._text("rpc_utils.py") or self._text("brain.py")
        return bool(re.search(r"moveaxis\((?s:.){0,200}?-1,\s*0\s*\)", code)) if code else None

    @declaration
    def field_words(self) -> frozenset[str] | None:
        code = "\n".join(map(self.tree.code, self._bearing_files()))
        words = re.findall(r"(?<=\.)\w+|\b\w+(?==)", re.sub(r"(?m)^\s*#.*", "", code))
        return frozenset(word.replace("_", "").lower() for word in words) or None

    @declaration
    def logic_files(self) -> list[str] | None:
        return self._bearing_files() or None

    def essence(self, path: str) -> str:
        return repr(_without_prose(self.tree.syntax(path)))

    @declaration
    def model_versions(self) -> frozenset[int] | None:
        return exports.versions(self.tree) or None

    @declaration
    def tensors(self) -> dict[str, exports.Tensor] | None:
        return exports.tensors(self.tree) or None

    def _bearing_files(self) -> list[str]:
        return list(filter(_PROTOCOL_BEARING.search, self.tree.python_files(*self.roots, TRAINER_ROOT)))

    def _text(self, name: str) -> str:
        path = self.path_of(name)
        return self.tree.code(path) if path else ""


def _enum_values(module: ast.Module) -> Iterator[tuple[str, int]]:
    for node in classes_in(module):
        if any(ast.unparse(base).endswith("Enum") for base in node.bases):
            for statement in node.body:
                match statement:
                    case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=int(number))):
                        yield f"{node.name}.{name}", number


def _without_prose(node: object) -> object:
    """What code does, without its docstrings, imports, annotations and version constant."""
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
            return None
        case ast.Assign(targets=[ast.Name(id="API_VERSION")]):
            return None
        case ast.AST():
            parts = (part for name, part in ast.iter_fields(node) if name not in ("annotation", "returns"))
            return type(node).__name__, *map(_without_prose, parts)
        case list():
            return [part for part in map(_without_prose, node) if part is not None]
    return node
