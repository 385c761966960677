"""The `load` check: the C# side can load the model that the trainer made."""

from dataclasses import replace

from compat_harness.checks import loadable, train
from compat_harness.checks.check import Check, Outcome, Setup
from compat_harness.results import Judgement, Reason, Verdict, passed, skipped

_DECLARED = "declared"


def run(setup: Setup) -> Outcome:
    trained = setup.earlier
    assert trained is not None
    if not trained.passed:
        return trained
    refusal = loadable.refusal(setup.package, trained)
    if setup.package is None:
        # A known release can rule a model out. Nothing in a handshake can show that it loads.
        unknown = skipped("A prebuilt player shows only its handshake, which does not say what models it loads.")
        return trained.judged(refusal or unknown)

    declared = refusal or passed(loadable.what_was_compared(setup.package))
    by_declared_rules = _decided(trained, declared, _DECLARED).noting(*loadable.what_was_unread(setup.package))
    runner = setup.player.model_runner
    if runner is None:
        return by_declared_rules.judged(replace(declared, message=f"{declared.message} No C# ran it."))
    if refusal and not runner.replaces_declared_rules:
        return by_declared_rules
    log = setup.folder / f"load-{setup.player.identity}.log"
    judgement = runner.run(trained.models, log)
    if judgement.verdict is Verdict.SKIP:
        return by_declared_rules.noting(f"The declared rules were used in place of the C#. {judgement.message}")
    return replace(_decided(trained, judgement, runner.method), logs=trained.logs | {"player": log})


def _decided(trained: Outcome, judgement: Judgement, method: str) -> Outcome:
    versions = {name: model.version for name, model in trained.models.items()}
    return trained.judged(judgement, load=method, model_versions=versions)


CHECK = Check("load", run, train.CHECK.reasons | {Reason.MODEL_UNLOADABLE}, builds_on=train.CHECK)
