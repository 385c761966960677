"""Finds a project's files by the GUIDs in their `.meta` files. Reads no more of them than it must."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from compat_harness.source.trees import Tree

# These are the same in every release, and a project names them even when the package is not beside it.
PACKAGE_SCRIPTS = {
    "88b6042bc9a5d4aa58d931eae49442e5": "Agent",
    "5d1c4e0b1822b495aa52bc52839ecb30": "BehaviorParameters",
    "3a5c9d521e5ef4759a8246a07d52221e": "DecisionRequester",
    "50f710d360a49461cad67ff5e6bcefe1": "DemonstrationRecorder",
    "f2902496c0120472b90269f94a0aec7e": "DemonstrationRecorder",
    "e57a788acd5e049c6aa9642b450ca318": "ArticulationBodySensorComponent",
    "dd8012d5925524537b27131fef517017": "BufferSensorComponent",
    "282f342c2ab144bf38be65d4d0c4e07d": "CameraSensorComponent",
    "2a501962d056745d1a30e99146ee39fe": "GridSensorComponent",
    "33005b124d7f841a191249baf2bacb2a": "InputActuatorComponent",
    "08e4b0da54cb4d56bfcbae22dd49ab8d": "Match3ActuatorComponent",
    "530d2f105aa145bd8a00e021bdd925fd": "Match3SensorComponent",
    "f67c7e722ba14acd9153bb4488bff6e4": "RayPerceptionSensorComponent2D",
    "6bb6b867a41448888c1cd4f99643ad71": "RayPerceptionSensorComponent3D",
    "132e1194facb64429b007ea1edf562d0": "RenderTextureSensorComponent",
    "df0f8be9a37d6486498061e2cbc4cd94": "RigidBodySensorComponent",
    "38b7cc1f5819445aa85e9a9b054552dc": "VectorSensorComponent",
}


@dataclass(frozen=True)
class Asset:
    tree: Tree
    path: str

    def text(self) -> str | None:
        return self.tree.text(self.path)


class Assets:
    def __init__(self, folders: Sequence[tuple[Tree, str]]) -> None:
        self._folders = folders
        self._listings: dict[tuple[Tree, str], list[Asset]] = {}
        self._by_guid: dict[str, Asset] = {}
        self._unopened: dict[str, Iterator[Asset]] = {}

    def find(self, guid: str, suffix: str = "") -> Asset | None:
        """The file with this GUID, if its name ends so."""
        candidates = self._unopened.setdefault(suffix, self._ending_in(f"{suffix}.meta"))
        while guid not in self._by_guid and (meta := next(candidates, None)):
            self._open(meta)
        found = self._by_guid.get(guid)
        return found if found and found.path.endswith(suffix) else None

    def inside(self, folder: str, suffix: str) -> dict[str, Asset]:
        """The files of a kind below any folder of this name, by their GUIDs."""
        guids = (self._open(meta) for meta in self._ending_in(f"{suffix}.meta") if f"/{folder}/" in meta.path)
        return {guid: self._by_guid[guid] for guid in guids if guid}

    def _open(self, meta: Asset) -> str | None:
        declared = re.search(r"^guid: *(\w+)", meta.text() or "", re.M)
        if declared:
            self._by_guid.setdefault(declared[1], Asset(meta.tree, meta.path.removesuffix(".meta")))
        return declared[1] if declared else None

    def named(self, file_name: str) -> Asset | None:
        return next(self._ending_in(f"/{file_name}"), None)

    def _ending_in(self, ending: str) -> Iterator[Asset]:
        for tree, folder in self._folders:
            if (tree, folder) not in self._listings:
                self._listings[tree, folder] = [Asset(tree, path) for path in tree.paths(folder)]
            yield from (asset for asset in self._listings[tree, folder] if asset.path.endswith(ending))


class Script:
    """The C# file behind a MonoBehaviour. It is looked for only when asked about."""

    def __init__(self, guid: str, assets: Assets) -> None:
        self.guid = guid
        self._assets = assets

    @cached_property
    def file(self) -> Asset | None:
        return self._assets.find(self.guid, ".cs")

    @property
    def path(self) -> str | None:
        return self.file.path if self.file else None

    @property
    def name(self) -> str | None:
        """The class, which Unity requires to be named as its file is."""
        if self.guid in PACKAGE_SCRIPTS:
            return PACKAGE_SCRIPTS[self.guid]
        return PurePosixPath(self.path).stem if self.path else None
