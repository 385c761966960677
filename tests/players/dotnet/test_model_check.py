"""The package's own model check decides on a model. The small package is given one of ours, with ML-Agents' names."""

from pathlib import Path

import pytest

from compat_harness.formats.models import Model
from compat_harness.packages import package as packages
from compat_harness.players.dotnet.provider import DotnetProvider
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.results import Reason, Verdict
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress
from tests.support import working_package
from tests.support.repository import write
from tests.support.working_package import RUNTIME, TRAINER

pytestmark = pytest.mark.dotnet

LOADER = """\
using System.Collections.Generic;
using System.Linq;
using Unity.Barracuda;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;

namespace Unity.MLAgents.Inference
{
    class BarracudaModelParamLoader
    {
        // It is declared, and never used. Only running shows what the check takes.
        const long k_ApiVersion = 2;

        public class FailedCheck
        {
            public string CheckType, Message;
        }

        public static IEnumerable<FailedCheck> CheckModel(
            Model model, BrainParameters brainParameters, ISensor[] sensors)
        {
            yield return new FailedCheck { CheckType = "Info", Message = "Only a remark." };
            var version = (int)model.GetTensorByName("version_number")[0];
            if (version == 4) yield return new FailedCheck { CheckType = "Error", Message = "Too new." };
            if (version == 5) throw new System.InvalidOperationException("No such layout.");
            if (version == 6) UnityEngine.Microphone.End(null);
            var size = model.inputs.First().shape.Last();
            if (size != brainParameters.VectorObservationSize)
            {
                var message = $"{size} for {sensors.Length} sensor.";
                yield return new FailedCheck { CheckType = "Warning", Message = message };
            }
        }
    }
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = working_package.with_project(tmp_path_factory.mktemp("ml-agents"))
    write(root, {f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs": LOADER})
    return root


def judgement_of(project, log, *, version=3, observations=8, behavior="3DBall"):
    repository = Repository(project)
    provider = DotnetProvider(Settings(), repository, Progress())
    model = Model(Path("3DBall.onnx"), {"obs_0": (observations,)}, {}, {"version_number": (version,)})
    with provider.provide(packages.from_source("local", repository.working_tree), CHOSEN_SCENE) as player:
        return player.model_runner.run({behavior: model}, log)


@pytest.mark.parametrize(
    ("model", "verdict", "words"),
    [
        ({}, Verdict.PASS, "BarracudaModelParamLoader.CheckModel accepts"),
        ({"version": 4}, Verdict.FAIL, 'refuses 3DBall.onnx: "Too new."'),
        ({"observations": 9}, Verdict.FAIL, '"9 for 1 sensor."'),
        ({"version": 5}, Verdict.FAIL, "It throws InvalidOperationException: No such layout."),
        ({"version": 6}, Verdict.ERROR, "lacks UnityEngine.Microphone"),
        ({"behavior": "Other"}, Verdict.ERROR, "an agent of Other"),
    ],
)
def test_what_the_check_says_is_the_judgement(project, tmp_path, model, verdict, words):
    judgement = judgement_of(project, tmp_path / "load.log", **model)
    assert judgement.verdict is verdict
    assert judgement.reason is (Reason.MODEL_UNLOADABLE if verdict is Verdict.FAIL else None)
    assert words in judgement.message


@pytest.mark.trainer
def test_the_real_check_outranks_what_the_package_declares(judged, project):
    run = judged(f"--python={TRAINER}", "--player=dotnet", "--check=load", cwd=project)
    assert (run.returncode, run.result["evidence"]["load"]) == (0, "checked by the C#")


@pytest.mark.trainer
def test_a_package_with_neither_a_check_nor_declared_rules_gets_no_verdict(judged, tmp_path):
    project = working_package.with_project(tmp_path / "ml-agents")
    (project / RUNTIME / "Inference/BarracudaModelParamLoader.cs").unlink()
    run = judged(f"--python={TRAINER}", "--player=dotnet", "--check=load", cwd=project)
    assert (run.returncode, run.answer["verdict"]) == (125, "error")
