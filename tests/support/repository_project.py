"""The Unity project of a generated repository: settings, build and override scripts, prefabs, scenes."""

import hashlib
import json
import struct

from tests.support import repository_csharp
from tests.support.repository_era import block

_EDITORS = {
    "0.12.1": "2017.4.32f1",
    "0.14.0": "2018.4.17f1",
    "release_17": "2019.4.25f1",
    "release_19": "2020.3.25f1",
    "release_20": "2021.3.11f1",
}
_BUILD_FLAGS = {
    "release_1": ["--mlagents-build-output-path", "--mlagents-build-scene-path"],
    "release_13": ["--mlagents-build-target"],
}
_OVERRIDE_FLAGS = {
    "0.14.0": ["--mlagents-quit-after-episodes"],
    "release_3": ["--mlagents-override-model-directory", "--mlagents-quit-on-load-failure"],
    "release_4": ["--mlagents-override-model-extension"],
    "release_13": ["--mlagents-quit-after-seconds"],
}
_HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"


def files(era):
    assets = f"{era.project}/Assets/ML-Agents"
    editor = era.latest(_EDITORS)
    dependencies = {name: f"file:../../{name}" for name in repository_csharp.packages(era)}
    found = {
        f"{era.project}/ProjectSettings/ProjectVersion.txt": f"m_EditorVersion: {editor}\n",
        f"{era.project}/Packages/manifest.json": json.dumps({"dependencies": dependencies}, indent=2),
        f"{assets}/Editor/Tests/StandaloneBuildTest.cs": era.csharp(_build_script(era)),
    }
    if era.since("0.14.0"):
        flags = era.all_of(_OVERRIDE_FLAGS) + ([] if era.since("release_8") else ["--mlagents-override-model"])
        loaders = ["NNModel m_Model;"]
        if "onnx" in era.release.override_formats:
            loaders.append("ONNXModelConverter m_Converter;")
        overrider = block("public class ModelOverrider : MonoBehaviour", *_constants(flags), *loaders)
        found[f"{assets}/Examples/SharedAssets/Scripts/ModelOverrider.cs"] = era.csharp(overrider)
        found[f"{assets}/Examples/SharedAssets/Scripts/ModelOverrider.cs.meta"] = (
            f"fileFormatVersion: 2\nguid: {_guid('ModelOverrider')}\n"
        )
    examples = {
        "3DBall": (12, _prefab(era, "3DBall", observations=8, continuous=2, max_step=5000)),
        "Basic": (1, _prefab(era, "Basic", observations=20, branches=(3,), max_step=0)),
    }
    for name, (instances, prefab) in examples.items():
        folder, guid = f"{assets}/Examples/{name}", _guid(name)
        found[f"{folder}/Prefabs/{name}.prefab"] = prefab
        found[f"{folder}/Prefabs/{name}.prefab.meta"] = f"fileFormatVersion: 2\nguid: {guid}\n"
        found[f"{folder}/Scenes/{name}.unity"] = _scene(era, guid, instances)
    return found


def _constants(flags):
    return [f'const string k_{flag.title().replace("-", "")}Flag = "{flag}";' for flag in flags]


def _build_script(era):
    return block(
        "public class StandaloneBuildTest",
        *_constants(era.all_of(_BUILD_FLAGS)),
        block(
            "public static void BuildStandalonePlayerOSX()",
            'string[] scenes = { "Assets/ML-Agents/Examples/3DBall/Scenes/3DBall.unity" };',
            'BuildPipeline.BuildPlayer(scenes, "testPlayer", BuildTarget.StandaloneOSX, BuildOptions.None);',
        ),
    )


def _prefab(era, name, *, observations, max_step, continuous=0, branches=()):
    brain = [
        f"VectorObservationSize: {observations}",
        "NumStackedVectorObservations: 1",
        f"VectorActionSize: {_packed(branches or (continuous,))}",
        f"VectorActionSpaceType: {0 if branches else 1}",
    ]
    if not era.since("release_8"):
        brain = [line[0].lower() + line[1:] for line in brain]
    if era.since("release_13"):
        brain += [
            "m_ActionSpec:",
            f"  m_NumContinuousActions: {continuous}",
            f"  BranchSizes: {_packed(branches)}",
        ]
    team = era.latest({"0.12.1": [], "0.14.0": ["m_TeamID: 0"], "release_8": ["TeamId: 0"]})
    agent = era.latest(
        {
            "0.12.1": ["agentParameters:", f"  maxStep: {max_step}", "  numberOfActionsBetweenDecisions: 5"],
            "0.14.0": [f"maxStep: {max_step}"],
            "release_8": ["agentParameters:", "  maxStep: 0", f"MaxStep: {max_step}"],
        }
    )
    scripts = {
        "BehaviorParameters": [
            "m_BrainParameters:",
            *(f"  {x}" for x in brain),
            f"m_BehaviorName: {name}",
            *team,
        ],
        f"{name}Agent": agent,
    }
    if era.since("0.14.0"):
        scripts["DecisionRequester"] = ["DecisionPeriod: 5"]
        scripts["ModelOverrider"] = []
    ids = {script: 11400001 + number for number, script in enumerate(scripts)}
    components = [f"- component: {{fileID: {file_id}}}" for file_id in ids.values()]
    documents = [_document(1, 1000, "GameObject", ["m_Component:", *components, "m_Name: Agent", "m_IsActive: 1"])]
    for script, lines in scripts.items():
        reference = f"m_Script: {{fileID: 11500000, guid: {_guid(script)}, type: 3}}"
        common = ["m_GameObject: {fileID: 1000}", "m_Enabled: 1", reference, "m_Name: "]
        documents.append(_document(114, ids[script], "MonoBehaviour", common + lines))
    return _HEADER + "".join(documents)


def _scene(era, guid, instances):
    # Unity 2017 has other names for a prefab instance and for its source.
    kind, source = era.latest({"0.12.1": ("Prefab", "m_ParentPrefab"), "0.14.0": ("PrefabInstance", "m_SourcePrefab")})
    lines = [
        "m_Modification:",
        "  m_Modifications:",
        f"  - target: {{fileID: 1000, guid: {guid}, type: 3}}",
        "    propertyPath: m_IsActive",
        "    value: 1",
        "    objectReference: {fileID: 0}",
        f"{source}: {{fileID: 100100000, guid: {guid}, type: 3}}",
    ]
    return _HEADER + "".join(_document(1001, 2000 + number, kind, lines) for number in range(instances))


def _document(class_id, file_id, kind, lines):
    return f"--- !u!{class_id} &{file_id}\n{kind}:\n" + "".join(f"  {line}\n" for line in lines)


def _packed(numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers).hex()


def _guid(name):
    return hashlib.sha256(name.encode()).hexdigest()[:32]
