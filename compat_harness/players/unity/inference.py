"""Runs trained models in a built example scene, through its `ModelOverrider`."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from compat_harness.declarations.package import PackageDeclarations
from compat_harness.errors import SetupError
from compat_harness.formats import scenes
from compat_harness.players import arguments
from compat_harness.players.player import ModelRunner, TrainedModel
from compat_harness.results import Judgement, Reason, failed, passed, skipped, unproven
from compat_harness.settings import Settings
from compat_harness.system import cache, logs, process

_LOAD_ERRORS = (
    "is not compatible with the Brain's version|Couldn't load (model )?file|Didn't find a model|"
    "Exception calling|UnityAgentsException|OnnxImportException|OnnxLayerImportException"
)
_OUT_OF_TIME = "^Deadline exceeded"
_MAX_RUN_SECONDS = 120


@dataclass(frozen=True)
class Inference(ModelRunner):
    method = "declared and run"
    replaces_declared_rules = False
    runs_the_model = True

    declared: PackageDeclarations
    scene: str  # Its path in the repository.
    executable: Path
    build: cache.Entry
    settings: Settings

    def run(self, models: Mapping[str, TrainedModel], log: Path) -> Judgement:
        extension = next(iter(models.values())).path.suffix[1:]
        if why_not := self._why_it_cannot_run(extension):
            return skipped(why_not)
        overrides = self._override_arguments(models, extension, log.parent / "override")
        headless = arguments.headless(self.settings) or ("-batchmode",)
        command = [str(self.executable), *headless, *overrides, *arguments.passed_on(self.settings)]
        # The player writes its timers inside the build, which other runs share.
        with cache.one_at_a_time(f"inference-{self.build.name}"):
            for stale in self.build.path.rglob("*timers.json"):
                stale.unlink()
            status = process.run(
                command, log=log, cwd=log.parent, env=process.loopback_environment(), timeout=self.settings.deadline
            )
            gauges = {gauge for path in self.build.path.rglob("*timers.json") for gauge in _gauges(path)}
        return self._judge(list(models), status, gauges, log)

    def _why_it_cannot_run(self, extension: str) -> str | None:
        """Why this player cannot run a model. If asked anyway, it would ignore the request and never quit."""
        flags, formats = self.declared.override_flags, self.declared.override_formats
        if unread := [fact for fact in (flags, formats) if fact.read is None]:
            return f"This revision's ModelOverrider could not be read. {unread[0].why}"
        if not {"override-model", "override-model-directory"} & set(flags.required()):
            return "This revision has no ModelOverrider, through which a player takes a model."
        if extension not in formats.required():
            return f"This revision's ModelOverrider cannot load .{extension} files."
        if self._lacks_overrider():
            return f"No agent in {self.scene} has a ModelOverrider, through which a player takes a model."
        return None

    def _lacks_overrider(self) -> bool:
        """False where a part of the scene cannot be read, since that part may hold one."""
        assert self.declared.tree is not None
        try:
            scene = scenes.SceneLoader.of(self.declared.tree).flatten(self.scene)
        except SetupError:
            return False
        active = [game_object for game_object in scene.game_objects() if scene.is_active(game_object)]
        scripts = {component.script.name for each in active for component in scene.components(each) if component.script}
        return "ModelOverrider" not in scripts and not scene.unread

    def _judge(self, behaviors: list[str], status: int | None, gauges: set[str], log: Path) -> Judgement:
        if error := logs.first_match(log, _LOAD_ERRORS):
            message = f"The player could not load the model: {error.string[:300]}"
            return failed(Reason.MODEL_UNLOADABLE, message, "player", shown_by=_LOAD_ERRORS)
        if status is None:
            message = f"The player still ran the model after {self.settings.deadline:.0f} s. Raise --timeout."
            return unproven(message, "player")
        if status != 0:
            message = f"Given the model, the player {process.describe_exit(status)}."
            return failed(Reason.MODEL_UNLOADABLE, message, "player")
        if not self.declared.writes_reward_gauge.required():
            return passed("The Unity player took it and exited 0; this revision writes no gauge to show that it ran.")
        if unused := [name for name in behaviors if f"Override_{name}.CumulativeReward" not in gauges]:
            if logs.first_match(log, _OUT_OF_TIME):
                return skipped("The player took the model, but its time ran out before an episode had ended.")
            message = f"The player exited 0 with no Override_{unused[0]} reward gauge, so it never used the model."
            return failed(Reason.MODEL_UNLOADABLE, message, "player")
        return passed("The Unity player ran it, and its Override reward gauge shows that.")

    def _override_arguments(self, models: Mapping[str, TrainedModel], extension: str, folder: Path) -> list[str]:
        flags = self.declared.override_flags.required()
        words = []
        if "override-model-directory" in flags:
            folder.mkdir(exist_ok=True)
            for model in models.values():
                shutil.copy(model.path, folder)
            words += ["--mlagents-override-model-directory", str(folder)]
        else:
            for name, model in models.items():
                words += ["--mlagents-override-model", name, str(model.path)]
        seconds = max(1, min(_MAX_RUN_SECONDS, int(self.settings.deadline * 0.8)))
        optional = {
            "override-model-extension": [extension],
            "quit-after-episodes": ["1"],
            "quit-after-seconds": [str(seconds)],
            "quit-on-load-failure": [],
        }
        for flag, values in optional.items():
            if flag in flags:
                words += [f"--mlagents-{flag}", *values]
        return words


def _gauges(timers: Path) -> list[str]:
    try:
        return list(json.loads(timers.read_bytes())["gauges"])
    except (KeyError, TypeError, ValueError):
        return []
