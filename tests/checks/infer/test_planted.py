"""Small models on our own library, in our own package, which has a bug for each of their names."""

import pytest

from compat_harness.checks import infer
from compat_harness.compatibility.names import parse_trainer
from compat_harness.packages import package as packages
from compat_harness.players.dotnet.provider import DotnetProvider
from compat_harness.results import Reason, Verdict
from compat_harness.session.setup import Made, Setup
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress
from compat_harness.trainers import trainer
from tests.checks.infer import parts
from tests.support import working_package
from tests.support.repository import write

pytestmark = pytest.mark.dotnet

DIFFERS, UNLOADABLE = Reason.INFERENCE_DIFFERS, Reason.MODEL_UNLOADABLE
BUGS = {
    "Shared": (DIFFERS, "On step"),
    "Unmasked": (DIFFERS, "which it had masked"),
    "LosesMemory": (DIFFERS, "On step 1, agent 0"),
    "KeepsMemory": (DIFFERS, "On step 5, the first of an episode, agent 4"),
    "ChannelsLast": (DIFFERS, "and onnxruntime gives ["),
    "Noiseless": (DIFFERS, "draws, a continuous action was in the"),
    "ThrowLater": (DIFFERS, "step 1 throws"),
    "Throws": (UNLOADABLE, 'imports Throws.onnx, and the package cannot run it: "InvalidOperationException: No room'),
}


@pytest.fixture(scope="module")
def inferred(tmp_path_factory):
    root = working_package.with_project(tmp_path_factory.mktemp("ml-agents"))
    parts.add_inference(root)
    unitys_cache = tmp_path_factory.mktemp("upm")
    write(unitys_cache, parts.library_files("packages/packages.unity.com/com.unity.barracuda@3.0.0/"))
    repository = Repository(root)
    package = packages.from_source("local", repository.working_tree)
    published = trainer.published(parse_trainer(working_package.TRAINER).release)
    provider = DotnetProvider(Settings(), repository, Progress())

    def run(models):
        folder = tmp_path_factory.mktemp("run")
        write(folder, models)
        made = {"train": Made({folder / name: parts.DOG for name in models})}
        return infer.CHECK.run(Setup(published, None, player, package, Settings(), folder, made=made))

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UPM_CACHE_ROOT", str(unitys_cache))
        with provider.provide(package, infer.CHECK.scene) as player:
            patch.undo()
            yield run


def test_a_sound_package_passes(inferred):
    outcome = inferred({"Dog.onnx": parts.model()})
    assert outcome.judgement.message == (
        "The package ran 1 model on Barracuda 3.0.0. Every agent got the actions that onnxruntime gives."
    )
    assert outcome.evidence["of_train"] == "pass"


def test_each_bug_is_caught_and_stops_no_other_model(inferred):
    outcome = inferred({f"{name}.onnx": parts.model() for name in (*BUGS, "Sound")})
    troubles = outcome.evidence["troubles"]
    assert len(troubles) == len(BUGS)
    for trouble, (name, (reason, words)) in zip(troubles, BUGS.items(), strict=True):
        assert trouble["reason"] == reason
        assert f"{name}.onnx" in trouble["message"]
        assert words in trouble["message"]


def test_a_refused_import_is_unloadable(inferred):
    judgement = inferred({"Dog.onnx": parts.model(activation="Softsign")}).judgement
    assert judgement.reason is UNLOADABLE
    assert 'Barracuda 3.0.0 refuses to import Dog.onnx: "NotSupportedException: No step is called' in judgement.message


def test_a_stub_that_is_reached_is_no_verdict(inferred):
    judgement = inferred({"Dog.onnx": parts.model(activation="Relu")}).judgement
    assert judgement.verdict is Verdict.ERROR
    assert "stand-in lacks" in judgement.message
    assert "ComputeShader" in judgement.message


def test_a_failure_stands_though_a_stub_ends_the_player_later(inferred):
    outcome = inferred({"Unmasked.onnx": parts.model(), "Dog.onnx": parts.model(activation="Relu")})
    assert [each["verdict"] for each in outcome.evidence["troubles"]] == ["fail", "error"]
