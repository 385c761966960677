"""Gives trained models to the package's own model check, in the scene that they were trained in."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from compat_harness.packages.package import Package
from compat_harness.players.dotnet import toolchain
from compat_harness.players.dotnet.build import GAP_LINE
from compat_harness.players.player import ModelRunner, TrainedModel
from compat_harness.results import Judgement, Reason, failed, passed, skipped, unproven
from compat_harness.system import logs, process, text

_MOST_OBJECTIONS = 3


@dataclass(frozen=True)
class ModelCheck(ModelRunner):
    method = "checked by the C#"
    replaces_declared_rules = True

    package: Package
    command: tuple[str, ...]
    files: Mapping[str, str]
    timeout: float

    def run(self, models: Mapping[str, TrainedModel], log: Path) -> Judgement:
        for model in models.values():
            if model.path.suffix[1:] not in self.package.declared.model_formats.required():
                return skipped(f"Unity's importer decides on a {model.path.suffix} file, and it does not run here.")
        with tempfile.TemporaryDirectory(dir=log.parent) as scratch:
            folder = Path(scratch)
            outlines = json.dumps({behavior: _outline(model) for behavior, model in models.items()})
            for name, content in {**self.files, "models.json": outlines}.items():
                (folder / name).write_text(content, encoding="utf-8")
            command = [*self.command, "--check-models", "models.json"]
            environment = process.loopback_environment() | toolchain.ENVIRONMENT
            status = process.run(command, log=log, cwd=folder, env=environment, timeout=self.timeout)
            if status != 0 or not (folder / "models.answer.json").is_file():
                why = _why_no_answer(status, log)
                # Only for a published package are the declared rules known to agree with its own check.
                return skipped(why) if self.package.catalogued else unproven(why, "player", fix="Use --player=unity.")
            answer = json.loads((folder / "models.answer.json").read_bytes())
        return self._judge(models, answer["check"], answer["findings"])

    def in_scene(self, files: Mapping[str, str]) -> "ModelCheck":
        return replace(self, files=files)

    def _judge(self, models: Mapping[str, TrainedModel], check: str, findings: dict[str, list[str]]) -> Judgement:
        for behavior, objections in findings.items():
            if objections:
                quoted = text.listed((f'"{text.one_line(each)}"' for each in objections), _MOST_OBJECTIONS)
                return failed(
                    Reason.MODEL_UNLOADABLE,
                    f"{check} of C# {self.package.name} refuses {models[behavior].path.name}: {quoted}",
                    None,
                    fix="Train with the trainer that this package shipped with, or change the package.",
                )
        return passed(
            f"The package's own {check} accepts the model's inputs, outputs and constants for the agents that ran. "
            "Unity's importer and the model's operators never ran."
        )


def _outline(model: TrainedModel) -> dict[str, object]:
    """As csharp/Engine/CompatHarness/ModelOutline.cs reads it."""
    is_onnx = model.path.suffix == ".onnx"
    outputs = [*model.outputs, *(model.constants if is_onnx else ())]
    inputs = dict(model.imported_inputs)
    return {"is_onnx": is_onnx, "inputs": inputs, "outputs": outputs, "constants": dict(model.constants)}


def _why_no_answer(status: int | None, log: Path) -> str:
    if gap := logs.first_match(log, GAP_LINE):
        return gap.string.strip()
    return f"The player {process.describe_exit(status)} before its model check had an answer; see {log}."
