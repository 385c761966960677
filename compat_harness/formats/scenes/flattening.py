"""Unpacks the prefab instances of one file. A variant is a prefab that holds one instance and nothing else."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.formats.scenes import overrides, values
from compat_harness.formats.scenes.assets import Assets, Script
from compat_harness.formats.scenes.documents import Document
from compat_harness.formats.scenes.scene import GAME_OBJECT, TRANSFORMS, Scene, UnityObject

MAX_OBJECTS = 1_000_000
# Unity 2017 has the first name of each pair.
_INSTANCE_KINDS = ("Prefab", "PrefabInstance")
_SOURCE = ("ParentPrefab", "SourcePrefab")
_INSTANCE = ("PrefabInternal", "PrefabInstance")
_ORIGINAL = ("PrefabParentObject", "CorrespondingSourceObject")
_BOOKKEEPING = {f"m_{name}" for name in (*_INSTANCE, *_ORIGINAL, "PrefabAsset")}

Reference = dict[str, str] | None


def opaque_prefab(*unread: str) -> Scene:
    """A placeholder for a 3D model or an unreadable prefab, so that objects added to it have a parent."""
    game_object = UnityObject("object", GAME_OBJECT, {"m_Component": [{"ref": "transform"}], "m_IsActive": "1"})
    transform = UnityObject("transform", "Transform", {"m_GameObject": {"ref": "object"}, "m_Father": None})
    return Scene({"object": game_object, "transform": transform}, unread)


class Flattening:
    def __init__(self, path: str, documents: list[Document], assets: Assets, prefab: Callable[[str], Scene]) -> None:
        self._path = path
        self._assets = assets
        self._stripped = [document for document in documents if document.stripped]
        whole = [document for document in documents if not document.stripped]
        self._own = [document for document in whole if document.kind not in _INSTANCE_KINDS]
        # Old editors could save an instance's objects in full, and then there is nothing to unpack.
        saved_in_full = {_file_id(document.fields, *_INSTANCE) for document in self._own}
        self._instances: dict[str, tuple[Document, Scene]] = {}
        for document in whole:
            guid = values.text(values.field(document.fields, *_SOURCE), "guid")
            if document.kind in _INSTANCE_KINDS and guid and document.file_id not in saved_in_full:
                self._instances[document.file_id] = (document, prefab(guid))
        self._scene = Scene({})
        self._unread: list[str] = []
        self._removed: list[UnityObject] = []

    def result(self) -> Scene:
        if len(self._own) + sum(len(source.objects) for _, source in self._instances.values()) > MAX_OBJECTS:
            raise SetupError(f"{self._path} holds more than the limit of {MAX_OBJECTS:,} objects.")
        self._number_objects()
        for document in self._own:
            self._add_own(document)
        for document, source in self._instances.values():
            self._unpack(document, source)
        self._list_members("m_Component", pointing_back="m_GameObject")
        self._list_members("m_Children", pointing_back="m_Father")
        self._drop_removed()
        return Scene(self._scene.objects, tuple(dict.fromkeys(self._unread)), self._scene.ids_by_file_id)

    def _number_objects(self) -> None:
        ids = self._scene.ids_by_file_id
        for instance, (_, source) in self._instances.items():
            for file_id, inner in source.ids_by_file_id.items():
                # Unity derives the number of an object in an instance from these two, and does not write it down.
                ids[str((int(instance) ^ int(file_id)) & (2**63 - 1))] = f"{instance}/{inner}"
        for document in self._stripped:
            instance = _file_id(document.fields, *_INSTANCE)
            if instance in self._instances:
                source = self._instances[instance][1]
                original = source.ids_by_file_id.get(_file_id(document.fields, *_ORIGINAL))
                if found := original or _root(source, document.kind):
                    ids[document.file_id] = f"{instance}/{found}"
        ids |= {document.file_id: document.file_id for document in self._own}

    def _add_own(self, document: Document) -> None:
        saved = {key: value for key, value in document.fields.items() if key not in _BOOKKEEPING}
        fields = {key: _converted(value, "fileID", self._reference) for key, value in saved.items()}
        if document.kind == GAME_OBJECT:
            # Each entry is a mapping with one key: `component`, or in old files the number of the type.
            entries = map(values.mapping, values.items(fields.get("m_Component")))
            fields["m_Component"] = [reference for entry in entries for reference in entry.values()]
        guid = values.text(fields.get("m_Script"), "guid")
        script = Script(guid, self._assets) if guid else None
        self._scene.objects[document.file_id] = UnityObject(document.file_id, document.kind, fields, script)

    def _reference(self, saved: Any) -> Reference:
        file_id, guid = values.text(saved, "fileID"), values.text(saved, "guid")
        if guid:
            return {"guid": guid, "fileID": file_id}
        found = self._scene.ids_by_file_id.get(file_id)
        return {"ref": found} if found else None

    def _unpack(self, instance: Document, source: Scene) -> None:
        def inside(reference: dict[str, str]) -> Reference:
            return {"ref": f"{instance.file_id}/{reference['ref']}"}

        copies = {}
        for thing in source.objects.values():
            fields = {key: _converted(value, "ref", inside) for key, value in thing.fields.items()}
            copies[thing.id] = UnityObject(f"{instance.file_id}/{thing.id}", thing.kind, fields, thing.script)
        self._scene.objects |= {copy.id: copy for copy in copies.values()}
        self._unread += source.unread

        def target(reference: Any) -> UnityObject | None:
            return copies.get(source.ids_by_file_id.get(values.text(reference, "fileID"), ""))

        changes = values.field(instance.fields, "Modification")
        if root := _root(source, "Transform"):
            copies[root].fields["m_Father"] = self._reference(values.field(changes, "TransformParent"))
        modifications = values.items(values.field(changes, "Modifications"))
        for modification in sorted(modifications, key=_old_names_first):
            # Unity keeps, and ignores, overrides of objects that the prefab no longer has.
            if changed := target(values.field(modification, "target")):
                self._override(changed, modification)
        for key in ("RemovedComponents", "RemovedGameObjects"):
            self._removed += filter(None, map(target, values.items(values.field(changes, key))))

    def _override(self, target: UnityObject, modification: Any) -> None:
        path = values.text(modification, "propertyPath")
        reference = self._reference(values.field(modification, "objectReference"))
        try:
            overrides.apply(target.fields, path, values.text(modification, "value"), reference)
        except ValueError:
            self._unread.append(f"An override of {path} in {self._path} was not read.")
        if path == "m_Script" and reference and "guid" in reference:
            target.script = Script(reference["guid"], self._assets)

    def _list_members(self, key: str, *, pointing_back: str) -> None:
        """A component or child that was added to an instance names its owner, but the owner does not list it."""
        members: dict[UnityObject, list[UnityObject]] = defaultdict(list)
        for thing in self._scene.objects.values():
            if owner := self._scene.follow(thing.fields.get(pointing_back)):
                members[owner].append(thing)
        for owner, found in members.items():
            listed = map(self._scene.follow, values.items(owner.fields.get(key)))
            in_order = dict.fromkeys([*filter(None, listed), *found])
            owner.fields[key] = [{"ref": member.id} for member in in_order]

    def _drop_removed(self) -> None:
        scene = self._scene
        gone = {thing.id for thing in self._removed}
        for game_object in (thing for thing in self._removed if thing.kind == GAME_OBJECT):
            for member in scene.family(game_object):
                gone |= {member.id, *(component.id for component in scene.components(member))}
        if not gone:
            return

        def unless_gone(reference: dict[str, str]) -> Reference:
            return None if reference["ref"] in gone else reference

        scene.objects = {key: thing for key, thing in scene.objects.items() if key not in gone}
        for thing in scene.objects.values():
            thing.fields = {key: _converted(value, "ref", unless_gone) for key, value in thing.fields.items()}
            for key in thing.fields.keys() & {"m_Component", "m_Children"}:
                thing.fields[key] = list(filter(None, values.items(thing.fields[key])))


def _file_id(fields: dict[str, Any], *names: str) -> str:
    return values.text(values.field(fields, *names), "fileID")


def _old_names_first(modification: Any) -> int:
    return 0 if overrides.is_old_style(values.text(modification, "propertyPath")) else 1


def _root(prefab: Scene, kind: str) -> str | None:
    """The id of a prefab's topmost GameObject or transform."""
    transforms = (thing for thing in prefab.objects.values() if thing.kind in TRANSFORMS)
    top = next((transform for transform in transforms if not transform.fields.get("m_Father")), None)
    if top and kind == GAME_OBJECT:
        owner = prefab.owner(top)
        return owner.id if owner else None
    return top.id if top and kind in TRANSFORMS else None


def _converted(value: Any, marker: str, convert: Callable[[dict[str, str]], Reference]) -> Any:
    """A copy of a field's value with each reference converted. A reference is a mapping that has the marker."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return [_converted(item, marker, convert) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get(marker), str):
        return convert(value)
    return {key: _converted(item, marker, convert) for key, item in value.items()}
