"""Assembles the small C# package in `package/`, which really trains, into repositories and folders.

It has the names of ML-Agents 2 and none of its code. Its protobuf classes are generated from the trainer's
descriptors. Every call makes the same content, so one build in the cache serves all tests.
"""

import hashlib
from functools import cache
from pathlib import Path, PurePosixPath
from string import Template

from compat_harness.compatibility import catalog
from compat_harness.declarations import descriptors
from compat_harness.source import places
from compat_harness.trainers import distributions
from tests.support import protobuf_csharp, repository, repository_python, repository_schema

TRAINER = "0.29.0"
VERSION = "2.3.0-exp.2"
RUNTIME = f"{places.PACKAGE}/Runtime"
EXAMPLE = "Project/Assets/ML-Agents/Examples/3DBall"
GAME_AGENT = f"{EXAMPLE}/Scripts/Ball3DAgent.cs"
AGENTS_IN_SCENE = 4

_SOURCE = Path(__file__).with_name("package")
_PREFAB = f"{EXAMPLE}/Prefabs/3DBall.prefab"
_COURT = """\
--- !u!1001 &{id}
PrefabInstance:
  m_Modification:
    m_TransformParent: {{fileID: 0}}
    m_Modifications:
    - target: {{fileID: 101, guid: {guid}, type: 3}}
      propertyPath: m_LocalPosition.x
      value: {x}
      objectReference: {{fileID: 0}}
  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}
"""


def with_project(root: Path) -> Path:
    """A repository shaped like ML-Agents: the package, a Project with 3DBall, and the trainer's sources."""
    return _committed(root, _all_files())


def alone(root: Path) -> Path:
    """A repository of the package alone, with `package.json` at the top."""
    return _committed(root, package_files())


def package_files() -> dict[str, bytes | str]:
    """The package's files, by their paths inside it."""
    folder = f"{places.PACKAGE}/"
    return {path.removeprefix(folder): text for path, text in _all_files().items() if path.startswith(folder)}


@cache
def schema():
    """The trainer's protobuf descriptors."""
    with distributions.unpacked(TRAINER, "mlagents-envs") as published:
        return list(descriptors.in_python(published).values())


def _committed(root, files):
    root.mkdir(parents=True, exist_ok=True)
    repository.git(root, "init", "--quiet", "--initial-branch=main")
    repository.write(root, files)
    repository.commit(root, "Add a package that trains")
    return root


@cache
def _all_files():
    trainer = catalog.find_trainer(TRAINER)
    with distributions.unpacked(TRAINER, "mlagents-envs", "mlagents") as published:
        python = repository_python.files(published, trainer)
    generated = protobuf_csharp.files(schema())
    paths = (path for path in _SOURCE.rglob("*") if path.is_file())
    unity = {path.relative_to(_SOURCE).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    unity |= {f"{RUNTIME}/Grpc/CommunicatorObjects/{name}": text for name, text in generated.items()}
    unity[f"{EXAMPLE}/Scenes/3DBall.unity"] = _scene()
    scripts = {PurePosixPath(path).stem: _guid(path) for path in unity if path.endswith(".cs")}
    unity[_PREFAB] = Template(unity[_PREFAB]).substitute(scripts)
    with_folders = {str(each) for path in map(PurePosixPath, unity) for each in (path, *path.parents)}
    assets = sorted(path for path in with_folders if path.startswith((RUNTIME, EXAMPLE)))
    return {
        **unity,
        **{f"{path}.meta": f"fileFormatVersion: 2\nguid: {_guid(path)}\n" for path in assets},
        **python,
        **repository_schema.proto_files(schema()),
        places.TRAINER_CONFIGS[0]: repository_python.config(trainer),
        ".gitignore": "*.egg-info/\n__pycache__/\n",
    }


def _scene():
    courts = (_COURT.format(id=1000 + n, guid=_guid(_PREFAB), x=20 * n) for n in range(AGENTS_IN_SCENE))
    return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(courts)


def _guid(path):
    return hashlib.sha256(path.encode()).hexdigest()[:32]
