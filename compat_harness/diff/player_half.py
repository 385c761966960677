"""What a revision's C# declares, from its source or else from the catalogue."""

import re
from functools import lru_cache

from compat_harness.declarations import descriptors
from compat_harness.declarations.csharp import CSharpSource, without_comments
from compat_harness.diff import schema
from compat_harness.diff.halves import Channel, Half, declaration
from compat_harness.diff.reading import StrictTree, file_name
from compat_harness.releases import catalog
from compat_harness.releases.catalog import PackageRelease
from compat_harness.releases.versions import ProtocolVersion
from compat_harness.source import places
from compat_harness.source.repository import WorkingTree

_PROTOCOL_BEARING = re.compile(
    r"/((Communicator|Grpc|SideChannels?)/[^/]+|\w*Communicator|\w*Grpc\w*|Batcher|Academy|Agent"
    r"|BehaviorParameters|DecisionRequester|RemotePolicy|EpisodeIdCounter|StatsRecorder"
    r"|ObservationWriter|WriteAdapter)\.cs$"
)
_NOT_LOGIC = re.compile(
    r'\busing\s+[\w\s.=:]+;|\bnamespace\s+[\w.]+|\b(?:Unity\.)?MLAgents\.|\bk_\w*Version\s*=\s*"[^"]*"'
    r"|\b(?:public|internal|private|protected)\b"
)


class PlayerHalf(Half):
    language = "C#"
    role = "player"
    roots = places.CSHARP_ROOTS
    main_file = "Academy.cs"

    def __init__(self, tree: StrictTree) -> None:
        super().__init__(tree)
        self._source = _CachingSource(tree)

    @property
    def argument(self) -> str:
        return "local" if isinstance(self.tree.source, WorkingTree) else (self.tree.commit or "local")[:12]

    def mentions(self, text: str) -> bool:
        holders = (path for path in self._source.files if text in self.tree.code(path).lower())
        return any(text in self._code(path).lower() for path in holders)

    @declaration
    def protocol(self) -> ProtocolVersion | None:
        return self._source.protocol()

    @declaration
    def port_flag(self) -> str | None:
        return self._source.port_flag()

    @declaration
    def schema(self) -> schema.Schema | None:
        found = schema.from_descriptors(descriptors.in_csharp(self.tree))
        return found if found.messages else None

    @declaration
    def capabilities(self) -> frozenset[str] | None:
        if not any("Capabilities" in file_name(path) for path in self._source.files):  # Before Release 1.
            return frozenset()
        defaults = self._source.capabilities()
        return None if defaults is None else frozenset(name for name, on in defaults.items() if on)

    @declaration
    def channels(self) -> dict[str, Channel] | None:
        files = {path: self._code(path) for path in self._source.files if "/SideChannel" in path}
        found = {}
        for name, value in self._source.side_channels().items():
            path = next(path for path, code in files.items() if name in code and value in code.lower())
            code = "" if value.isdigit() else files[path]
            payload = tuple(re.findall(r"\.(?:Read|Write)(Boolean|Int32|Float32|FloatList|String)\(", code))
            found[name] = Channel(value, path, payload, _enum_values(code))
        return found if found or not files else None

    @declaration
    def answers_done_agents(self) -> bool | None:
        if rule := self._source.episode_end():
            return rule != "unanswered"
        # A communicator that never looks at `done` cannot treat those agents apart.
        code = self._source.code("RpcCommunicator.cs")
        return True if code and not re.search(r"\bdone\b", code, re.I) else None

    @declaration
    def channels_first(self) -> bool | None:
        """No declaration in C# gives the order."""
        return None

    @declaration
    def field_words(self) -> frozenset[str] | None:
        written = (path for path in self._source.files if "/CommunicatorObjects/" not in path)
        code = "\n".join(self._code(path) for path in written if "Proto" in self.tree.code(path))
        return frozenset(word.lower() for word in re.findall(r"\b[A-Z]\w*", code)) or None

    @declaration
    def logic_files(self) -> list[str] | None:
        return list(filter(_PROTOCOL_BEARING.search, self._source.files)) or None

    def essence(self, path: str) -> str:
        return "".join(_NOT_LOGIC.sub("", self._code(path)).split())

    @declaration
    def model_versions(self) -> tuple[int, int] | None:
        return self._source.model_versions()

    @declaration
    def tensor_names(self) -> frozenset[str] | None:
        return self._source.tensor_names()

    def _code(self, path: str) -> str:
        return _without_comments(self.tree.code(path))


class CataloguedPlayer(PlayerHalf):
    """The C# of a release whose source is not at hand. It was generated from its trainer's schema."""

    def __init__(self, tree: StrictTree, release: PackageRelease) -> None:
        super().__init__(tree)
        self.release = release
        self.protocol = release.protocol
        self.port_flag = release.port_flag
        self.channel_ids = release.side_channel_ids
        self.answers_done_agents = release.episode_end != "unanswered"
        self.channels_first = release.channels_first
        self.model_versions = release.model_versions
        self.schema = schema.from_descriptors(descriptors.in_python(tree))

    @property
    def argument(self) -> str:
        return self.release.tag

    def uses_field(self, name: str) -> bool | None:
        """The catalogue knows this of the action fields only."""
        hybrid = catalog.partner_of_package(self.release).hybrid_actions
        if name.startswith("vector_actions"):
            return not hybrid
        return hybrid if name in ("continuous_actions", "discrete_actions") else None


_without_comments = lru_cache(maxsize=512)(without_comments)


class _CachingSource(CSharpSource):
    """Two revisions share most files, and several readers ask for each."""

    def code(self, name: str) -> str:
        named = (path for path in self.files if file_name(path) == name)
        return "\n".join(_without_comments(self.tree.text(path) or "") for path in named)


def _enum_values(code: str) -> dict[str, int]:
    values = {}
    for enum, body in re.findall(r"\benum\s+(\w+)[^{;]*{([^}]*)}", code):
        number = -1
        for name, given in re.findall(r"([A-Za-z_]\w*)\s*(?:=\s*(-?\d{1,10}))?", body):
            number = int(given) if given else number + 1
            values[f"{enum}.{name}"] = number
    return values
