"""The check from the command line: in a checkout with a real trainer, and in a project with models of its own."""

import uuid

import pytest

from compat_harness.behaviors import Behavior
from tests.checks.infer import parts
from tests.formats.scenes import unity
from tests.support import games, registry, working_package
from tests.support.repository import write
from tests.support.runs import LATE, outcome

pytestmark = [pytest.mark.trainer, pytest.mark.dotnet]

BARRACUDA = "com.unity.barracuda"
DOG = Behavior("Dog", ((3,),), continuous=2)


def test_naming_the_check_downloads_the_library_and_a_second_run_needs_no_training(judged, tmp_path):
    package = working_package.alone(tmp_path / "package")
    parts.add_inference(package, "Runtime")
    # The name is new to the cache, as the registry's port is.
    write(tmp_path, {"own.yaml": f"behaviors: [{{name: B{uuid.uuid4().hex}, observations: [4], continuous: 2}}]"})
    arguments = (f"--python={LATE}", "--player=dotnet", f"--config={tmp_path / 'own.yaml'}", "--check=infer")
    with registry.serving() as served:
        served.publish("3.0.0", parts.library_files(), BARRACUDA)
        first, second = (judged(*arguments, cwd=package, env=served.env) for _ in range(2))
    assert outcome(first) == outcome(second) == (0, "pass", None)
    assert "Inference works" in first.answer["summary"]
    for words in ("Downloading Barracuda 3.0.0. Your use of it is under the Unity Companion License", "train    "):
        assert words in first.output
        assert words not in second.output


def test_a_project_runs_the_models_of_its_scenes_on_its_own_library(judged, tmp_path):
    def played(name):
        only_runs = games.dog(m_Model=unity.ref(1, name), m_BehaviorType=2)
        games.game(root, {name: parts.model(DOG), "Yard.unity": only_runs}, package="file:agents", with_source=False)
        return judged(f"--python={LATE}", "--player=dotnet", "--check=infer", cwd=root)

    root = tmp_path / "game"
    write(root / "Packages/agents", working_package.package_files())
    parts.add_inference(root / "Packages/agents", "Runtime")
    write(root, parts.library_files(f"Library/PackageCache/{BARRACUDA}@0a1b2c/"))
    sound = played("Dog.onnx")
    assert outcome(sound) == (0, "pass", None)
    assert sound.result["evidence"]["compared"] == ["Assets/Dog.onnx"]
    assert "Downloading" not in sound.output
    broken = played("LosesMemory.onnx")
    assert outcome(broken) == (1, "fail", "inference-differs")
    assert "Assets/LosesMemory.onnx" in broken.result["message"]
