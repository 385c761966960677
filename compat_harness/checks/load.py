"""The `load` check: the C# side can load the model that the trainer made."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.bench import Outcome
from compat_harness.checks.models import Model
from compat_harness.checks.session import run as session
from compat_harness.checks.session import verdict
from compat_harness.checks.session.verdict import Judgement
from compat_harness.config.settings import Settings
from compat_harness.players.package import Package
from compat_harness.players.player import Player
from compat_harness.releases import catalog
from compat_harness.results import Reason, Verdict
from compat_harness.system import cache, logs, process

_LOAD_ERRORS = (
    "is not compatible with the Brain's version|Couldn't load (model )?file|Didn't find a model|"
    "Exception calling|UnityAgentsException|OnnxImportException|OnnxLayerImportException"
)
_MAX_RUN_SECONDS = 120


def run(trained: Outcome, package: Package | None, player: Player, settings: Settings, folder: Path) -> Outcome:
    """`trained` is the outcome of the `train` check, and `folder` is where that ran."""
    if trained.judgement.verdict is not Verdict.PASS:
        return trained
    if package is None:
        return replace(trained, judgement=_by_handshake(trained))
    names = package.source.tensor_names() if package.source else None
    refusals = (_refusal(model, package.name, package.model_versions, names) for model in trained.models.values())
    if refusal := next(filter(None, refusals), None):
        return _with_method(trained, refusal, "declared")
    compared = f"The package declares that it loads the model's version{' and tensor names' if names else ''}."
    if player.build_folder is None:
        return _with_method(trained, verdict.passed(f"{compared} No C# ran it."), "declared")
    arguments = _override_arguments(package, trained.models, folder / "override", settings)
    if arguments is None:
        message = f"{compared} This revision's player has no flags that would run it."
        return _with_method(trained, verdict.passed(message), "declared")
    log = folder / f"inference-{player.identity}.log"
    judgement = _inference(
        trained, package, player, [*arguments, *session.log_arguments(settings.env_args)], settings, log
    )
    if judgement.verdict is Verdict.PASS:
        judgement = replace(judgement, message=f"{compared} {judgement.message}")
    return replace(_with_method(trained, judgement, "declared and run"), logs=trained.logs | {"player": log})


def _with_method(trained: Outcome, judgement: Judgement, method: str) -> Outcome:
    versions = {name: model.version for name, model in trained.models.items()}
    return replace(
        trained, judgement=judgement, evidence=trained.evidence | {"load": method, "model_versions": versions}
    )


def _by_handshake(trained: Outcome) -> Judgement:
    """A known release can rule a model out. Nothing in a handshake can show that it loads."""
    announced = trained.hello.package if trained.hello else None
    if release := catalog.package_with_version(announced or ""):
        for model in trained.models.values():
            if refusal := _refusal(model, release.version, release.model_versions, None):
                return refusal
    return verdict.skipped("A prebuilt player shows only its handshake, which does not say what models it loads.")


def _refusal(model: Model, package: str, versions: tuple[int, int], names: frozenset[str] | None) -> Judgement | None:
    low, high = versions
    if not low <= model.version <= high:
        loadable = f"version {low}" if low == high else f"versions {low} to {high}"
        message = f"{model.path.name} is a version {model.version} model, and C# {package} loads only model {loadable}."
        return Judgement(Verdict.FAIL, message, Reason.MODEL_UNLOADABLE)
    if names is None:
        return None
    # C# must fill every input, and may ignore outputs as long as it knows one that holds actions.
    unknown = [name for name in model.inputs if name not in names and re.sub(r"\d+$", "", name) not in names]
    actions = [name for name in model.outputs if name in ("action", "continuous_actions", "discrete_actions")]
    unknown += [] if names & set(actions) else actions
    unknown += [] if "version_number" in names else ["version_number"]
    if unknown:
        message = f"C# {package} knows no tensor called {', '.join(unknown)}, which {model.path.name} uses."
        return Judgement(Verdict.FAIL, message, Reason.MODEL_UNLOADABLE)
    return None


def _override_arguments(
    package: Package, models: dict[str, Model], folder: Path, settings: Settings
) -> list[str] | None:
    flags = package.override_flags
    extension = next(iter(models.values())).path.suffix[1:]
    if extension not in package.release.override_formats:
        return None
    if "override-model-directory" in flags:
        folder.mkdir(exist_ok=True)
        for model in models.values():
            shutil.copy(model.path, folder)
        arguments = ["--mlagents-override-model-directory", str(folder)]
    elif "override-model" in flags:
        arguments = [
            word for name, model in models.items() for word in ("--mlagents-override-model", name, str(model.path))
        ]
    else:
        return None
    optional = {
        "override-model-extension": [extension],
        "quit-after-episodes": ["1"],
        "quit-after-seconds": [str(max(1, min(_MAX_RUN_SECONDS, int(settings.deadline * 0.8))))],
        "quit-on-load-failure": [],
    }
    return arguments + [
        word for flag, values in optional.items() if flag in flags for word in (f"--mlagents-{flag}", *values)
    ]


def _inference(
    trained: Outcome, package: Package, player: Player, arguments: list[str], settings: Settings, log: Path
) -> Judgement:
    assert player.build_folder is not None
    command = [*player.command, "-batchmode", *([] if settings.graphics else ["-nographics"]), *arguments]
    # The player writes its timers inside the build, which other runs share.
    with cache.one_at_a_time(f"inference-{player.identity}"):
        for stale in player.build_folder.rglob("*timers.json"):
            stale.unlink()
        status = process.run(
            command, log=log, cwd=log.parent, env=process.loopback_environment(), timeout=settings.deadline
        )
        gauges = {gauge for path in player.build_folder.rglob("*timers.json") for gauge in _gauges(path)}
    if error := logs.first_match(log, _LOAD_ERRORS):
        return verdict.failed(
            Reason.MODEL_UNLOADABLE, f"The player could not load the model: {error.string[:300]}", "player"
        )
    if status is None:
        return verdict.unproven(
            f"The player still ran the model after {settings.deadline:.0f} s. Raise --timeout.", "player"
        )
    if status != 0:
        return verdict.failed(
            Reason.MODEL_UNLOADABLE, f"Given the model, the player {process.describe_exit(status)}.", "player"
        )
    if not package.release.writes_reward_gauge:
        return verdict.passed(
            "The Unity player took it and exited 0; this revision writes no gauge to show that it ran."
        )
    if unused := [name for name in trained.models if f"Override_{name}.CumulativeReward" not in gauges]:
        message = f"The player exited 0 with no Override_{unused[0]} reward gauge, so it never used the model."
        return verdict.failed(Reason.MODEL_UNLOADABLE, message, "player")
    return verdict.passed("The Unity player ran it, and its Override reward gauge shows that.")


def _gauges(timers: Path) -> list[str]:
    try:
        return list(json.loads(timers.read_bytes())["gauges"])
    except (KeyError, TypeError, ValueError):
        return []
