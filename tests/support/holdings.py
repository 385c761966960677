"""Small packages and Unity projects, as people hold them."""

import json

from compat_harness.source import places
from tests.formats.scenes import unity
from tests.support.repository import write

ACADEMY = f"{places.PACKAGE}/Runtime/Academy.cs"


def package_files(version, under="", protocol="1.5.0", dependencies=None):
    manifest = {"name": places.PACKAGE, "version": version, "dependencies": dependencies or {}}
    constants = f'const string k_ApiVersion = "{protocol}"; const string k_PackageVersion = "{version}";'
    return {
        f"{under}package.json": json.dumps(manifest),
        f"{under}Runtime/Academy.cs": f"namespace Unity.MLAgents {{ public class Academy {{ {constants} }} }}",
    }


def project(root, package, files=None, unity="2020.3.17f1"):
    """`package` is the manifest's entry for ML-Agents, or None for no entry."""
    dependencies = {places.PACKAGE: package} if package else {}
    own = {
        "Packages/manifest.json": json.dumps({"dependencies": dependencies}),
        "ProjectSettings/ProjectVersion.txt": f"m_EditorVersion: {unity}\r\n",
    }
    write(root, own | (files or {}))
    return root


def lock_file(**entry):
    return {"Packages/packages-lock.json": json.dumps({"dependencies": {places.PACKAGE: entry}})}


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def scene_with_camera(*, compression):
    """The files of a scene whose one agent has a camera. Compression 0 is none, and 1 is PNG."""
    size = {"m_Width": 20, "m_Height": 20, "m_Grayscale": 0}
    camera = unity.script(14, 10, "CameraSensorComponent", m_SensorName="Eye", m_Compression=compression, **size)
    return {"Assets/Yard.unity": unity.HEADER + unity.agent() + camera}
