"""Which parts of a scene the engine stand-in runs, which it may leave out, and which are beyond it."""

from collections.abc import Iterator

from compat_harness.formats.scenes import Scene, UnityObject
from compat_harness.players.dotnet.scene.document import SCRIPT

_SIMULATED = {"Transform", "RectTransform", "Rigidbody", "BoxCollider", "SphereCollider", SCRIPT}
# Components that affect only picture and sound. A script that uses one ends the player with a message.
_ONLY_SEEN = {
    "AudioListener",
    "AudioSource",
    "Behaviour",
    "Camera",
    "Canvas",
    "CanvasRenderer",
    "FlareLayer",
    "GUILayer",
    "Light",
    "LightProbeGroup",
    "LineRenderer",
    "MeshFilter",
    "MeshRenderer",
    "ReflectionProbe",
    "SkinnedMeshRenderer",
    "SpriteRenderer",
    "TextMesh",
    "TrailRenderer",
}
# Fields that only the scripts of Unity's user interface have, where they are not on a canvas.
_INTERFACE_FIELDS = {"m_FirstSelected", "m_SubmitButton"}
_SENSORS = {
    "CameraSensor": "rendering",
    "RenderTextureSensor": "rendering",
    "RayPerception": "ray casts",
    "GridSensor": "overlap queries",
}
_INFERENCE_ONLY = "2"


def is_only_seen(scene: Scene, part: UnityObject) -> bool:
    if part.kind != SCRIPT:
        return part.kind in _ONLY_SEEN
    if part.script and part.script.name:
        return False
    owner = scene.owner(part)
    transform = scene.transform(owner) if owner else None
    is_on_a_canvas = transform is not None and transform.kind == "RectTransform"
    return is_on_a_canvas or not _INTERFACE_FIELDS.isdisjoint(part.fields)


def beyond_the_engine(scene: Scene) -> list[str]:
    """Each thing that the scene needs and the stand-in lacks, with the first object that needs it."""
    first_owners: dict[str, str] = {}
    for owner in scene.game_objects():
        for part in scene.components(owner):
            if not is_only_seen(scene, part):
                for need in _unsupported_parts(scene, owner, part):
                    first_owners.setdefault(need, owner.name)
    missing = [f"{need} (on {owner})" for need, owner in first_owners.items()]
    return missing + [sentence.removesuffix(".") for sentence in scene.unread]


def _unsupported_parts(scene: Scene, owner: UnityObject, part: UnityObject) -> Iterator[str]:
    if part.kind not in _SIMULATED:
        yield part.kind
    elif part.kind == SCRIPT:
        yield from _unsupported_parts_of_script(part)
    elif part.fields.get("m_IsTrigger") == "1":
        yield "triggers"
    elif part.kind == "Rigidbody" and part.fields.get("m_IsKinematic") != "1":
        colliders = [other.kind for member in scene.family(owner) for other in scene.components(member)]
        if [kind for kind in colliders if kind.endswith("Collider")] not in ([], ["SphereCollider"]):
            yield "a moving body that is not a ball"
        if part.fields.get("m_Constraints", "0") != "0":
            yield "constraints on a body"


def _unsupported_parts_of_script(part: UnityObject) -> Iterator[str]:
    if part.script is None or part.script.name is None:
        yield "a script whose source is not in the project"
        return
    for sensor, need in _SENSORS.items():
        if part.script.name.startswith(sensor):
            yield f"{need} for {part.script.name}"
    if part.fields.get("m_BehaviorType") == _INFERENCE_ONLY:
        yield "inference"
