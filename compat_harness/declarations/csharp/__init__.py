"""What a C# revision declares. Each reader gives None where the source does not say."""

import re
from functools import cached_property

from compat_harness.releases.catalog import EpisodeEnd, SideChannelIds
from compat_harness.releases.versions import PackageVersion, ProtocolVersion
from compat_harness.source import places
from compat_harness.source.trees import Tree

_STRING_OR_COMMENT = re.compile(r"""(@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|//.*|/\*[\s\S]*?\*/""")
_GUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_PROTOCOL_BEARING = re.compile(
    r"/(Communicator|Grpc|SideChannels?)/[^/]+\.cs$|/(Academy|Agent|DecisionRequester|RemotePolicy)\.cs$"
)


def without_comments(source: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda match: match[1] or " ", source)


class CSharpSource:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    @cached_property
    def files(self) -> list[str]:
        return [path for path in self.tree.paths(*places.CSHARP_ROOTS) if path.endswith(".cs")]

    def code(self, name: str) -> str:
        """The runtime's files of this name, without comments."""
        return self._code_of([path for path in self.files if path.endswith(f"/{name}")])

    def protocol(self) -> ProtocolVersion | None:
        found = _first(r'\bk_?K?ApiVersion\s*=\s*"([^"]+)"', self.code("Academy.cs"))
        return ProtocolVersion(found) if found else None

    def package_version(self) -> PackageVersion | None:
        manifest = self.tree.text(f"{places.PACKAGE}/package.json") or ""
        found = _first(r'\bk_PackageVersion\s*=\s*"([^"]+)"', self.code("Academy.cs"))
        found = found or _first(r'"version"\s*:\s*"([^"]+)"', manifest)
        return PackageVersion(found) if found else None

    def port_flag(self) -> str | None:
        academy = self.code("Academy.cs")
        named = _first(r'\bk_[pP]ortCommandLineFlag\s*=\s*"([^"]+)"', academy)
        return named or _first(r'"(--[\w-]*port)"', academy)

    def capabilities(self) -> dict[str, bool] | None:
        """Each capability's default, by its name in lower case."""
        defaults = re.findall(r"\bbool\s+(\w+)\s*=\s*(true|false)\b", self.code("UnityRLCapabilities.cs"))
        return {name.lower(): value == "true" for name, value in defaults} or None

    def side_channels(self) -> dict[str, str]:
        """Ids by the name of the constant that holds each: GUIDs, or whole numbers before 0.15."""
        code = self._code_of([path for path in self.files if "/SideChannel" in path])
        guids = re.findall(rf'(\w+)\s*=\s*(?:new\s+Guid\(\s*)?"({_GUID})"', code)
        numbered = re.findall(r"(\w+)\s*=\s*(\d+)", _first(r"enum\s+SideChannelType\s*{([^}]*)}", code) or "")
        return {name: value.lower() for name, value in guids or numbered}

    def side_channel_ids(self) -> SideChannelIds | None:
        ids = list(self.side_channels().values())
        return None if not ids else "int" if ids[0].isdigit() else "guid"

    def episode_end(self) -> EpisodeEnd | None:
        """Read from the logic, because the rule once changed while the protocol version did not."""
        code = self.code("RpcCommunicator.cs")
        queueing = r"m_OrderedAgentsRequestingDecisions\[\w+\]\s*\.Add\("
        if re.search(rf"if\s*\(\s*!\s*\w+\.done\s*\)\s*{{?\s*{queueing}", code):
            return "unanswered"
        if re.search(queueing, code):
            return "answered"
        return "flagged" if "m_CurrentAgents" in code else None

    def model_versions(self) -> tuple[int, int] | None:
        """The lowest and highest `version_number` that the package loads."""
        code = self._code_of([path for path in self.files if path.endswith("ModelParamLoader.cs")])
        constants = dict(re.findall(r"\b(\w+)\s*=\s*(?:\(\w+\)\s*)?(?:\w+\.)?(\w+)\s*[,;}]", code))
        bounds = [constants.get(f"{end}SupportedVersion") or constants.get("k_ApiVersion") for end in ("Min", "Max")]
        low, high = (constants.get(bound or "", bound or "") for bound in bounds)
        return (int(low), int(high)) if low.isdigit() and high.isdigit() else None

    def tensor_names(self) -> frozenset[str] | None:
        """A name that ends in `_` is a prefix, which a number follows."""
        return frozenset(re.findall(r'\bstring\s+\w+\s*=\s*"([^"]+)"', self.code("TensorNames.cs"))) or None

    def override_flags(self) -> tuple[str, ...] | None:
        """The flags with which the example scenes run a model, without `--mlagents-`."""
        code = self._code_of(places.files_named(self.tree, places.PROJECTS, "ModelOverrider.cs"))
        return tuple(re.findall(r'"--mlagents-([\w-]+)"', code)) or None

    def protocol_logic(self) -> dict[str, str]:
        """The hand-written code that decides what goes over the wire, by path, layout aside."""
        bearing = [path for path in self.files if _PROTOCOL_BEARING.search(path)]
        return {path: "".join(self._code_of([path]).split()) for path in bearing}

    def _code_of(self, paths: list[str]) -> str:
        return without_comments("\n".join(self.tree.text(path) or "" for path in paths))


def _first(pattern: str, text: str) -> str | None:
    match = re.search(pattern, text)
    return match[1] if match else None
