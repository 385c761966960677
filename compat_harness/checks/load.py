"""The `load` check: the C# side can load the model that the trainer made."""

from dataclasses import replace

from compat_harness.checks import train
from compat_harness.checks.check import Check, Chosen
from compat_harness.compatibility import catalog, loading
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.declarations.fact import substitutions
from compat_harness.packages.package import Package
from compat_harness.results import Judgement, Reason, Verdict, failed, passed, skipped, unproven
from compat_harness.session.setup import Outcome, Setup

_DECLARED = "declared"
RUNNING = "running the model"


def run(setup: Setup) -> Outcome:
    trained, package = setup.earlier, setup.package
    assert trained is not None
    if not trained.passed:
        return trained
    if package is None:
        return trained.judged(_by_the_handshake(trained))

    declared = _by_declared_rules(package, trained)
    runner = setup.player.model_runner
    if runner is None or not runner.runs_the_model:
        trained = trained.leaving_out(RUNNING)
    if runner is None:
        return _decided(trained, replace(declared, message=f"{declared.message} No C# ran it."), _DECLARED)
    if declared.verdict is Verdict.FAIL and not runner.replaces_declared_rules:
        return _decided(trained, declared, _DECLARED)
    log = setup.folder / f"load-{setup.player.identity}.log"
    judgement = runner.run(trained.models, log)
    if judgement.verdict is Verdict.SKIP:
        why = f"The declared rules were used in place of the C#. {judgement.message}"
        return _decided(trained, declared, _DECLARED).noting(why).leaving_out(RUNNING)
    if judgement.verdict is Verdict.ERROR and declared.verdict is Verdict.FAIL:
        return _decided(trained, declared, _DECLARED)
    if judgement.verdict is Verdict.FAIL and declared.verdict is Verdict.FAIL:
        judgement = replace(judgement, cause=declared.cause, fix=declared.fix)
    # The package's own check is given an outline of the model, which no importer has seen.
    is_accepted_unimported = judgement.verdict is Verdict.PASS and not runner.runs_the_model
    if is_accepted_unimported and (of_the_import := _by_the_library(package.as_declared, trained)):
        return _decided(trained, of_the_import, _DECLARED)
    return replace(_decided(trained, judgement, runner.method), logs=trained.logs | {"player": log})


def _by_the_handshake(trained: Outcome) -> Judgement:
    """The announced release can show that a model does not load, but never that it does."""
    hello = trained.wire.hello
    release = catalog.package_with_version(hello.package or "") if hello else None
    # Its project may have asked for a later library than the package does.
    refusal = _refusal(replace(release, inference_version_known=False), trained) if release else None
    return refusal or skipped("A prebuilt player shows only its handshake, which does not say what models it loads.")


def _by_declared_rules(package: Package, trained: Outcome) -> Judgement:
    declared = package.declared
    facts = (declared.model_formats, declared.model_versions, declared.loads_version_2_memory, declared.tensor_names)
    if not package.catalogued and (unread := substitutions(*facts)):
        message = f"The package's rules for loading a model were not all read. {' '.join(unread)}"
        return unproven(
            message, fix="Only the package's own check can tell, which --player=dotnet runs where it finds one."
        )
    accepted = "The package declares that it loads the model's format and version, and knows its tensor names."
    return _refusal(package.as_declared, trained) or _by_the_library(package.as_declared, trained) or passed(accepted)


def _refusal(release: PackageRelease, trained: Outcome) -> Judgement | None:
    refusals = (each for model in trained.models.values() for each in loading.refusals(release, model.traits))
    return next(map(_failed, refusals), None)


def _by_the_library(release: PackageRelease, trained: Outcome) -> Judgement | None:
    """None if the package's inference library is known to have every operator of every model."""
    models = [model.traits for model in trained.models.values()]
    for model in models:
        if refusal := loading.import_refusal(release, model):
            return _failed(refusal)
    doubts = filter(None, (loading.doubt(release, model) for model in models))
    return next((unproven(doubt, fix=loading.TRY_IT) for doubt in doubts), None)


def _failed(refusal: Incompatibility) -> Judgement:
    return replace(failed(refusal.reason, refusal.message, None, fix=refusal.fix), cause=refusal.name)


def _decided(trained: Outcome, judgement: Judgement, method: str) -> Outcome:
    versions = {name: model.version for name, model in trained.models.items()}
    with_memory = [name for name, model in trained.models.items() if model.traits.has_memory]
    return trained.judged(judgement, load=method, model_versions=versions, models_with_memory=with_memory)


CHECK = Check(
    "load", run, train.CHECK.reasons | {Reason.MODEL_UNLOADABLE}, chosen=Chosen.BY_DEFAULT, builds_on=train.CHECK
)
