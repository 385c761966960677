"""A scene or prefab with every prefab instance unpacked: plain objects, their fields and their references."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from compat_harness.formats.scenes import values
from compat_harness.formats.scenes.assets import Script

GAME_OBJECT = "GameObject"
TRANSFORMS = ("Transform", "RectTransform")


@dataclass(eq=False)
class UnityObject:
    """Fields have Unity's own names, and every scalar is text.

    A reference is None, `{"ref": id}` for an object of the same scene, or `{"guid": ..., "fileID": ...}` for an asset.
    """

    id: str
    kind: str
    fields: dict[str, Any]
    script: Script | None = None

    @property
    def name(self) -> str:
        return values.text(self.fields, "Name")


@dataclass
class Scene:
    objects: dict[str, UnityObject]
    # Sentences about prefabs and overrides that are not in `objects`.
    unread: tuple[str, ...] = ()
    # The numbers by which another file refers to these objects.
    ids_by_file_id: dict[str, str] = field(default_factory=dict)
    _components: dict[UnityObject, list[UnityObject]] = field(default_factory=dict, init=False, repr=False)

    def follow(self, reference: Any) -> UnityObject | None:
        return self.objects.get(str(values.mapping(reference).get("ref")))

    def script_paths(self) -> set[str]:
        return {thing.script.path for thing in self.objects.values() if thing.script and thing.script.path}

    def game_objects(self) -> list[UnityObject]:
        return [thing for thing in self.objects.values() if thing.kind == GAME_OBJECT]

    def owner(self, component: UnityObject) -> UnityObject | None:
        return self.follow(component.fields.get("m_GameObject"))

    def components(self, game_object: UnityObject) -> list[UnityObject]:
        if game_object not in self._components:
            self._components[game_object] = self._follow_all(game_object.fields.get("m_Component"))
        return self._components[game_object]

    def transform(self, game_object: UnityObject) -> UnityObject | None:
        return next((component for component in self.components(game_object) if component.kind in TRANSFORMS), None)

    def parent(self, game_object: UnityObject) -> UnityObject | None:
        transform = self.transform(game_object)
        father = self.follow(transform.fields.get("m_Father")) if transform else None
        return self.owner(father) if father else None

    def children(self, game_object: UnityObject) -> list[UnityObject]:
        transform = self.transform(game_object)
        transforms = self._follow_all(transform.fields.get("m_Children")) if transform else []
        return [owner for child in transforms if (owner := self.owner(child))]

    def family(self, game_object: UnityObject, *, only_active: bool = False) -> Iterator[UnityObject]:
        """An object and all below it, in the order of Unity's `GetComponentsInChildren`."""
        waiting, visited = [game_object], set()
        while waiting:
            member = waiting.pop()
            switched_off = member.fields.get("m_IsActive") == "0"
            if member not in visited and not (only_active and switched_off):
                visited.add(member)
                yield member
                waiting += reversed(self.children(member))

    def when_switched_on(self, game_object: UnityObject) -> list[UnityObject]:
        """An object, and what is active below it whenever it is."""
        children = self.children(game_object)
        return [game_object, *(member for child in children for member in self.family(child, only_active=True))]

    def is_active(self, game_object: UnityObject) -> bool:
        """Whether it and everything above it is switched on."""
        return game_object in self._active

    def to_json(self) -> dict[str, Any]:
        def plain(thing: UnityObject) -> dict[str, Any]:
            script = thing.script and {"guid": thing.script.guid, "name": thing.script.name, "path": thing.script.path}
            return {"id": thing.id, "kind": thing.kind, "script": script, "fields": thing.fields}

        return {"objects": [plain(thing) for thing in self.objects.values()]}

    @cached_property
    def _active(self) -> set[UnityObject]:
        roots = [game_object for game_object in self.game_objects() if self.parent(game_object) is None]
        return {member for root in roots for member in self.family(root, only_active=True)}

    def _follow_all(self, references: Any) -> list[UnityObject]:
        return [thing for reference in values.items(references) if (thing := self.follow(reference))]
