"""Writes small Unity projects in Unity's text format."""

import hashlib

import yaml

from compat_harness.formats import scenes
from compat_harness.formats.scenes.assets import PACKAGE_SCRIPTS
from compat_harness.source.trees import FolderTree

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"


def guid(name):
    known = {script: guid for guid, script in PACKAGE_SCRIPTS.items()}
    return known.get(name.removesuffix(".cs")) or hashlib.sha256(name.encode()).hexdigest()[:32]


def ref(file_id, asset=None):
    return {"fileID": file_id, **({"guid": guid(asset), "type": 3} if asset else {})}


def document(file_id, kind, suffix="", **fields):
    body = yaml.safe_dump({kind: fields}, default_flow_style=None, sort_keys=False)
    # Unity writes its hex arrays without quotes.
    return f"--- !u!1 &{file_id}{suffix}\n" + body.replace("'", "")


def game_object(file_id, name, *, father=0, active=1):
    """Its transform has the next number."""
    listed = [{"component": ref(file_id + 1)}]
    return document(file_id, "GameObject", m_Component=listed, m_Name=name, m_IsActive=active) + document(
        file_id + 1, "Transform", m_GameObject=ref(file_id), m_Children=[], m_Father=ref(father)
    )


def script(file_id, owner, name, **fields):
    source = ref(11500000, f"{name}.cs")
    return document(file_id, "MonoBehaviour", m_GameObject=ref(owner), m_Enabled=1, m_Script=source, **fields)


def agent(name="Dog", *, agent_script="Agent", brain=(), **parameters):
    """GameObject 10, with its transform 11, Behavior Parameters 12 and Agent 13."""
    usual = {"VectorObservationSize": 3, "m_ActionSpec": {"m_NumContinuousActions": 1, "BranchSizes": "03000000"}}
    return (
        game_object(10, "Agent")
        + script(12, 10, "BehaviorParameters", m_BrainParameters=usual | dict(brain), m_BehaviorName=name, **parameters)
        + script(13, 10, agent_script, agentParameters={"maxStep": 0}, MaxStep=70)
    )


def instance(file_id, prefab, *changes, parent=0, old=False, **removed):
    """Each change is the number of an object in the prefab, a property path, and a value or a reference."""
    modifications = [
        {
            "target": ref(target, prefab),
            "propertyPath": path,
            "value": "" if isinstance(value, dict) else value,
            "objectReference": value if isinstance(value, dict) else ref(0),
        }
        for target, path, value in changes
    ]
    modification = {"m_TransformParent": ref(parent), "m_Modifications": modifications}
    modification |= {key: [ref(target, prefab) for target in targets] for key, targets in removed.items()}
    kind, source = ("Prefab", "m_ParentPrefab") if old else ("PrefabInstance", "m_SourcePrefab")
    return document(file_id, kind, m_Modification=modification, **{source: ref(100100000, prefab)})


def stripped(file_id, kind, instance_id, original, prefab, *, old=False):
    keys = ("m_PrefabParentObject", "m_PrefabInternal") if old else ("m_CorrespondingSourceObject", "m_PrefabInstance")
    return document(file_id, kind, " stripped", **{keys[0]: ref(original, prefab), keys[1]: ref(instance_id)})


def project(folder, files):
    """A project in `folder`/Project, with a `.meta` for each file."""
    assets = folder / "Project/Assets"
    assets.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (assets / name).write_text(HEADER + text if text.startswith("---") else text, encoding="utf-8")
        (assets / f"{name}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid(name)}\n")
    return scenes.SceneLoader(FolderTree(folder / "Project", "the project"))
