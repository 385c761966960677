"""The libraries that an assembly may not use, each with the reason.

The stand-ins share a few files between many of Unity's assemblies, so those are withheld by namespace.
"""

import re
from collections.abc import Mapping

from compat_harness.players.dotnet import stand_ins
from compat_harness.players.dotnet.definitions import Definition
from compat_harness.players.dotnet.imported import Imported

# Each is an assembly of one of Unity's packages, and its namespace too. Barracuda was a plug-in under its first name.
_OF_OTHER_PACKAGES = ("Unity.Barracuda", "Unity.Sentis", "Unity.InferenceEngine")
# Unity 6 is moving such libraries into the engine, which needs no reference.
_BEFORE_UNITY_6 = ("Unity.Mathematics",)
_NAMESPACE = re.compile(rb"^[ \t]*namespace[ \t]+([\w.]+)", re.MULTILINE)
# A library that we do not see may have these too.
_SHARED_NAMESPACE = re.compile(r"(System|Microsoft|UnityEngine|UnityEditor|Unity(?!\.MLAgents))\b")


def withheld_plugins(definition: Definition, files: Imported) -> dict[str, str]:
    if definition.fields.get("overrideReferences"):
        unlisted = [path for path in files.plugins if path.name not in definition.items("precompiledReferences")]
    else:
        unlisted = [path for path in files.plugins if files.setting(path, "isExplicitlyReferenced") == "1"]
    return {path.stem: _not_precompiled(definition, path.name) for path in unlisted}


def withheld_namespaces(definition: Definition, sources: Mapping[Definition, Mapping[str, bytes]]) -> dict[str, str]:
    """`sources` has every assembly of the package."""
    withheld: dict[str, str] = {}
    for other, scripts in sources.items():
        if other is not definition and not definition.refers_to(other):
            declared = sorted({name.decode() for script in scripts.values() for name in _NAMESPACE.findall(script)})
            own = (name for name in declared if not _SHARED_NAMESPACE.match(name))
            withheld |= dict.fromkeys(own, _not_referenced(definition, other.name))
    foreign = [name for name in definition.items("references") if not any(each.is_called(name) for each in sources)]
    # A GUID from another package may stand for any of them.
    if not any(name.upper().startswith("GUID:") for name in foreign):
        apart = _OF_OTHER_PACKAGES + (_BEFORE_UNITY_6 if definition.dialect.unity < (6000, 0) else ())
        withheld |= {name: _not_referenced(definition, name) for name in apart if name not in foreign}
    if definition.fields.get("noEngineReferences"):
        withheld[stand_ins.ENGINE] = f"{definition.path} sets noEngineReferences"
    if definition.fields.get("overrideReferences"):
        for name in (stand_ins.GRPC, stand_ins.PROTOBUF):
            if not any(listed.startswith(name) for listed in definition.items("precompiledReferences")):
                withheld[name] = _not_precompiled(definition, f"{name}.dll")
    return withheld


def _not_referenced(definition: Definition, assembly: str) -> str:
    return f"{definition.path} does not list {assembly} under references"


def _not_precompiled(definition: Definition, library: str) -> str:
    return f"{definition.path} does not take {library} through overrideReferences and precompiledReferences"
