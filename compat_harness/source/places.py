"""Where things live in an ML-Agents repository. Each list has the newest layout first."""

from pathlib import Path

from compat_harness.source.trees import Tree

PACKAGE = "com.unity.ml-agents"
EXTENSIONS = f"{PACKAGE}.extensions"
CSHARP_ROOTS = (f"{PACKAGE}/Runtime", "UnitySDK/Assets/ML-Agents/Scripts")
PROJECTS = ("Project", "UnitySDK")
# What a build reads. Builds, recordings and logs that lie elsewhere in a project are neither hashed nor copied.
CSHARP_FOLDERS = (
    PACKAGE,
    EXTENSIONS,
    *(f"{project}/{folder}" for project in PROJECTS for folder in ("Assets", "Packages", "ProjectSettings")),
)
# A fork may rename the package, so it is recognised by these files.
PACKAGE_LANDMARKS = ("package.json", "Runtime/Academy.cs")

ENVS_DISTRIBUTION = "ml-agents-envs"
TRAINER_DISTRIBUTION = "ml-agents"
GYM_DISTRIBUTION = "gym-unity"
PYTHON_FOLDERS = (ENVS_DISTRIBUTION, TRAINER_DISTRIBUTION, GYM_DISTRIBUTION)
ENVS_ROOTS = (f"{ENVS_DISTRIBUTION}/mlagents_envs", f"{ENVS_DISTRIBUTION}/mlagents/envs")
TRAINERS_ROOT = f"{TRAINER_DISTRIBUTION}/mlagents/trainers"
TRAINER_CONFIGS = ("config/ppo/3DBall.yaml", "config/trainer_config.yaml")


def is_package_folder(folder: Path) -> bool:
    return all((folder / landmark).is_file() for landmark in PACKAGE_LANDMARKS)


def first_present(tree: Tree, places: tuple[str, ...]) -> str | None:
    return next((place for place in places if tree.paths(place)), None)


def files_named(tree: Tree, places: tuple[str, ...], name: str) -> list[str]:
    """Files are found by name, because upstream moves them between folders."""
    return [path for path in tree.paths(*places) if path.endswith(f"/{name}")]
