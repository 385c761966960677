"""Gathers the models, has the player run them all, and comes to one verdict."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from compat_harness.checks import features, train
from compat_harness.checks.features import kinds
from compat_harness.checks.features.findings import Finding
from compat_harness.checks.features.survey import as_evidence, naming_the_kind
from compat_harness.checks.infer import assigned, cues, performance, scene, subject
from compat_harness.checks.infer.stage import Stage
from compat_harness.checks.infer.subject import Subject
from compat_harness.checks.infer.trial import IN_THE_EDITOR, Trial
from compat_harness.compatibility import faults, rule
from compat_harness.compatibility.features import Feature, Usage
from compat_harness.formats.models import exported
from compat_harness.projects import training
from compat_harness.results import Judgement, Verdict, passed, skipped, unproven
from compat_harness.session.setup import Outcome, Setup
from compat_harness.system import logs, process
from compat_harness.system.text import counted, listed

# The package's code for actions and memory differs between these. Other kinds add only a sensor or a network.
_RUN_IN_FULL = (kinds.DISCRETE, kinds.HYBRID, kinds.MEMORY, kinds.CONTINUOUS_MEMORY)
_OTHER_DEVICES = "inference on a GPU, or compiled by Burst"


def run(setup: Setup, stage: Stage) -> Outcome:
    assert setup.package is not None and setup.player.library is not None
    project = setup.package.project
    gathered = list(assigned.in_scenes(training.of(project, setup.settings.scene))) if project else []
    of_train = setup.made[train.CHECK.name]
    # A project whose agents only run their models has nothing to train.
    if of_train.trouble and (not gathered or of_train.trouble.judgement.verdict is Verdict.FAIL):
        return of_train.trouble
    gathered = [*_trained(setup), *gathered]
    findings = [Finding(None, each) for each in gathered if isinstance(each, Judgement)]
    subjects = [each for each in gathered if isinstance(each, Subject)]
    tried, cut_short = _performed(setup, subjects, stage) if subjects else ({}, None)
    findings += [Finding(None, cut_short)] if cut_short else []
    findings[:0] = [Finding(trial.subject.kind, trouble) for trial, trouble in tried.items() if trouble]
    outcome = _concluded(setup.player.library.label, list(tried), findings)
    own = {trial: trouble for trial, trouble in tried.items() if trial.subject.model.path in of_train.models}
    outcome = outcome.judged(outcome.judgement, of_train=None if cut_short else _in_a_word(own))
    if any(made.is_kept for made in setup.made.values()):
        outcome = outcome.noting("The models were kept from an earlier run with the same code and settings.")
    return replace(outcome, logs={"player": stage.log})


def _trained(setup: Setup) -> Iterator[Subject | Judgement]:
    assert setup.package is not None
    kind_of = kinds.by_behavior(kinds.EVERY)
    channels_first = setup.package.declared.channels_first.required()
    for check, made in setup.made.items():
        is_of_kinds = check == features.CHECK.name
        for path, behavior in made.models.items():
            if channels_first:
                behavior = replace(behavior, observations=tuple(map(subject.channels_last, behavior.observations)))
            kind = kind_of[behavior.name] if is_of_kinds else None
            if kind is kinds.RESNET and _is_known_to_fail(setup, Feature.RESNET):
                yield skipped(f"agents with {kind.name}, which this pair is known to fail")
            else:
                yield Subject(exported.read(path), behavior, kind)
        if made.trouble and not made.models and is_of_kinds and setup.settings.asks_for("infer"):
            why = made.trouble.judgement
            yield unproven(f"The features check made no models. {why.message}", fix="Run --check=features to see why.")
        elif made.trouble and not made.models:
            yield skipped(f"inference with the models of the {check} check, which made none")
    if features.CHECK.name not in setup.made and setup.package.project is None and not setup.settings.asks_for("infer"):
        yield skipped("inference with other kinds of agent, which --check=infer runs")


def _is_known_to_fail(setup: Setup, feature: Feature) -> bool:
    assert setup.package is not None
    return any(each.feature is feature for each in rule.in_inference(setup.trainer.release, setup.package.as_declared))


def _with_known_faults(setup: Setup) -> frozenset[str]:
    assert setup.package is not None
    return faults.left_out("infer", setup.trainer.release.version, setup.package.release.version)


def _performed(
    setup: Setup, subjects: list[Subject], stage: Stage
) -> tuple[dict[Trial, Judgement | None], Judgement | None]:
    """Each model's trouble, as far as the player came, and why it came no further."""
    player, seed, folder = setup.player, setup.settings.seed, stage.folder
    assert player.library is not None
    values = cues.values_for([each.behavior for each in subjects], seed)
    trials = []
    for number, each in enumerate(subjects):
        # The user's own agents may well stack none. Packages have done so since they have had this capability.
        stacks_images = each.kind is not None and player.schema.declares("Capabilities", "compressedChannelMapping")
        left_out = _with_known_faults(setup) | (set() if stacks_images else {cues.STACKED_IMAGES})
        is_brief = each.kind is not None and each.kind not in _RUN_IN_FULL
        script = cues.Script(each.behavior, values, seed, left_out, is_brief=is_brief)
        trials.append(Trial(each, script, folder / str(number), player.library.release, _advice(setup, each)))
    plays = [play for trial in trials for play in trial.plays]
    texts = scene.files(plays, seed)
    stage.begin({"values.bin": values.tobytes(), **{name: text.encode() for name, text in texts.items()}})
    for trial in trials:
        _ = trial.expected  # While the player runs.
    status = stage.player.wait(setup.settings.deadline)
    performances = dict(zip(plays, performance.read(folder), strict=False))
    tried = {}
    for trial in trials:
        tried[trial] = trial.trouble(performances)
        if unfinished := [play for play in trial.plays if play not in performances]:
            return tried, _cut_short(setup, unfinished[0], status, stage.log)
    return tried, None


def _advice(setup: Setup, failing: Subject) -> str:
    assert setup.package is not None
    partner = setup.package.release.trainer
    if not (setup.package.catalogued and (failing.asset or setup.trainer.catalogued)):
        return "Look at the package's inference code or the trainer's export, whichever was changed."
    if failing.asset or setup.trainer.version != partner:
        return f"Train with trainer {partner}, which shipped with this package."
    return "Try a later release of both halves."


def _in_a_word(tried: dict[Trial, Judgement | None]) -> str | None:
    """For pairs/inference.py: a failure's reason, or `pass` if every action was compared."""
    if trouble := next(filter(None, tried.values()), None):
        return trouble.reason.value if trouble.reason else None
    return Verdict.PASS.value if tried and all(trial.expected for trial in tried) else None


def _cut_short(setup: Setup, play: scene.Play, status: int | None, log: Path) -> Judgement:
    limit = setup.player.own_limit
    if limit and (gap := logs.first_match(log, limit)):
        message = f"{gap.string.strip()} That stopped {play.model.name}."
        return unproven(message, "player", fix=IN_THE_EDITOR, shown_by=limit)
    message = f"The player {process.describe_exit(status)} before it had run {play.model.name}."
    return unproven(message, "player", fix=IN_THE_EDITOR)


def _concluded(library: str, trials: list[Trial], findings: list[Finding]) -> Outcome:
    """The first failure decides. As for `features`, the evidence has each trouble with its kind of agent."""
    unread = [each.judgement.message for each in findings if each.judgement.verdict is Verdict.SKIP]
    found = [each for each in findings if each.judgement.verdict is not Verdict.SKIP]
    found.sort(key=lambda each: (each.judgement.verdict is not Verdict.FAIL, each.kind is not None))
    troubles = [(each.kind, naming_the_kind(each)) for each in found]
    compared = [trial.subject.name for trial in trials if isinstance(trial.expected, list)]
    others = [trial.subject.name for trial in trials if trial.expected is None]
    used = Usage.of(trial.subject.behavior for trial in trials).used.union(
        *(trial.subject.model.usage.used & {Feature.RESNET} for trial in trials)
    )
    evidence = {
        "library": library,
        "features": sorted(each.value for each in used),
        "compared": compared,
        "run_without_a_reference": others,
        "troubles": [as_evidence(kind, judgement) for kind, judgement in troubles],
    }
    if others:
        unread.append(f"the values of the actions from {listed(others, 3)}, for which onnxruntime is no reference")
    outcome = Outcome(_pass(library, compared, others), evidence, not_tested=(*unread, _OTHER_DEVICES))
    if not trials and not troubles:
        return outcome.judged(unproven(f"There is no model to run. Left out: {listed(unread)}.", fix=IN_THE_EDITOR))
    if not troubles:
        return outcome
    kind, judgement = troubles[0]
    further = [each.message for _, each in troubles[1:] if kind or trials[0].subject.asset] if trials else []
    return outcome.judged(judgement, **({"feature": kind.name} if kind else {})).noting(*further)


def _pass(library: str, compared: list[str], others: list[str]) -> Judgement:
    sentences = [f"The package ran {counted(len(compared) + len(others), 'model')} on {library}."]
    if compared:
        which = f" from {listed(compared, 3)}" if others else ""
        sentences.append(f"Every agent got the actions that onnxruntime gives{which}.")
    if others:
        sentences.append(f"From {listed(others, 3)}, every agent got well-formed actions that it had not masked.")
    return passed(" ".join(sentences))
