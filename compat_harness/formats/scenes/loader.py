"""Loads the scenes and prefabs of a Unity project, and parses each file once."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePosixPath

from compat_harness.errors import SetupError
from compat_harness.formats.scenes import documents
from compat_harness.formats.scenes.assets import Asset, Assets
from compat_harness.formats.scenes.code import Code
from compat_harness.formats.scenes.flattening import Flattening, opaque_prefab
from compat_harness.formats.scenes.scene import Scene
from compat_harness.source import places
from compat_harness.source.trees import Tree

MAX_PREFAB_DEPTH = 32
ABSENT = "is not in the project, so it was not read."
_PACKAGES = (places.PACKAGE, places.EXTENSIONS)
_MODEL_SUFFIXES = (".fbx", ".FBX", ".obj", ".blend")


class SceneLoader:
    def __init__(self, tree: Tree, folder: str = "", others: Sequence[Tree] = (), *, in_outline: bool = False) -> None:
        """`folder` holds `Assets`. `others` are packages that the project uses, or repositories that hold them."""
        self.tree = tree
        self.folder = folder
        self._in_outline = in_outline
        folders = [(tree, self._inside(name)) for name in ("Assets", "Packages")]
        folders += [(tree, package) for package in _PACKAGES]
        folders += [(other, name) for other in others for name in ("Runtime", *_PACKAGES)]
        self.assets = Assets([*folders, (tree, self._inside("Library/PackageCache"))])
        self.code = Code(self.assets)
        self._flat: dict[Asset, Scene] = {}
        self._open: list[Asset] = []
        # What `spawning.py` has found each file to refer to.
        self.leads: dict[Asset, set[Asset] | None] = {}

    @cached_property
    def resources(self) -> dict[str, Asset]:
        """The prefabs that a script can load by name, by their GUIDs."""
        return self.assets.inside("Resources", ".prefab")

    @classmethod
    def of(cls, repository: Tree) -> "SceneLoader":
        """The project of examples in an ML-Agents repository."""
        return cls(repository, places.first_present(repository, places.PROJECTS) or places.PROJECTS[0])

    def scenes(self) -> list[str]:
        return [path for path in self.tree.paths(self._inside("Assets")) if path.endswith(".unity")]

    def flatten(self, path: str) -> Scene:
        """Raises SetupError when this file cannot be read. A prefab in it that cannot is named in `unread`."""
        return self._flatten(Asset(self.tree, path))

    def prefab(self, guid: str) -> Scene:
        """The flattened prefab with this GUID."""
        asset = self.assets.find(guid, ".prefab")
        if asset is None:
            if any(self.assets.find(guid, suffix) for suffix in (*_MODEL_SUFFIXES, "")):
                return opaque_prefab()
            return opaque_prefab(f"The prefab or model with the GUID {guid} {ABSENT}")
        try:
            return self._flatten(asset)
        except documents.UnreadableFile as error:
            return opaque_prefab(f"A prefab was not read: {error.message}")

    def _flatten(self, asset: Asset) -> Scene:
        if asset in self._flat:
            return self._flat[asset]
        if asset in self._open:
            raise SetupError(f"The prefab {asset.path} contains itself.")
        if len(self._open) > MAX_PREFAB_DEPTH:
            raise SetupError(f"The prefabs of {self._open[0].path} nest deeper than {MAX_PREFAB_DEPTH} levels.")
        self._open.append(asset)
        try:
            parsed = documents.parse(asset.text(), asset.path, in_outline=self._in_outline)
            self._flat[asset] = Flattening(asset.path, parsed, self.assets, self.prefab).result()
        finally:
            self._open.pop()
        return self._flat[asset]

    def _inside(self, name: str) -> str:
        return str(PurePosixPath(self.folder, name))
