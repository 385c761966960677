"""Chooses the kinds of agent for a pair, trains them together, and finds those that fail."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from compat_harness.checks.features import config, kinds, trial
from compat_harness.checks.features.findings import Finding
from compat_harness.checks.features.kinds import Kind, Kinds
from compat_harness.checks.features.trial import Allowances, Trial
from compat_harness.compatibility import faults, rule
from compat_harness.results import Judgement, Reason, Verdict, passed
from compat_harness.session.setup import Outcome, Setup
from compat_harness.system.text import listed

# These happen before any agent matters, or would cost a minute's wait in every further session.
_NOT_NARROWED_DOWN = (Reason.HANDSHAKE_REFUSED, Reason.NEVER_CONNECTED, Reason.PLAYER_STALLED)
_ALL = len(kinds.EVERY)


@dataclass
class _Search:
    """Runs sessions with ever fewer kinds, each in a folder of its own."""

    setup: Setup
    allowances: Allowances
    _numbers: Iterator[int] = field(default_factory=lambda: count(2))

    def narrowed(self, whole: Trial) -> list[Trial]:
        """Trials that cover every kind. One that failed has as few kinds as still make it fail."""
        if not _is_worth_narrowing(whole):
            return [whole]
        plain = self._run(())
        return self._split(whole) if plain.outcome.passed else [plain]

    def _split(self, whole: Trial) -> list[Trial]:
        if not _is_worth_narrowing(whole) or len(whole.kinds) == 1:
            return [whole]
        middle = len(whole.kinds) // 2
        parts = [each for half in (whole.kinds[:middle], whole.kinds[middle:]) for each in self._split(self._run(half))]
        return [whole] if all(each.outcome.passed for each in parts) else parts

    def _run(self, chosen: Kinds) -> Trial:
        folder = self.setup.folder / f"session-{next(self._numbers)}"
        folder.mkdir()
        return trial.run(replace(self.setup, folder=folder), chosen, self.allowances)


def _is_worth_narrowing(tried: Trial) -> bool:
    judgement = tried.outcome.judgement
    return bool(tried.kinds) and judgement.verdict is Verdict.FAIL and judgement.reason not in _NOT_NARROWED_DOWN


def run(setup: Setup) -> Outcome:
    assert setup.package is not None
    # What other checks report is left out, so that it stops nothing here and is reported once.
    known = [each for each in rule.between(setup.trainer.as_declared, setup.package.as_declared) if not each.source]
    # What goes wrong only in inference stops nothing here, and `infer` needs those models.
    broken = {each.feature for each in known if each.check != "infer"}
    allowances = Allowances(_with_known_faults(setup), loads=None not in broken)
    possible = tuple(kind for kind in kinds.EVERY if _both_have(setup, kind))
    playable = tuple(kind for kind in possible if not (kind.needs_csharp and setup.player.simulating))
    chosen = tuple(kind for kind in playable if kind.feature not in broken and kind.name not in allowances.left_out)

    first = trial.run(setup, chosen, allowances)
    outcome = _concluded(_Search(setup, allowances).narrowed(first), allowances.loads)
    left_out = {
        "which a half lacks": [k for k in kinds.EVERY if k not in possible or (k in chosen and k not in first.kinds)],
        "which only the dotnet player has": [kind for kind in possible if kind not in playable],
        "with which this pair is known to fail": [kind for kind in playable if kind.feature in broken],
    }
    phrases = [f"{_agents_with(each)}, {why}" for why, each in left_out.items() if each]
    return outcome.leaving_out(*phrases, *([] if allowances.loads else ["loading the models of other kinds of agent"]))


def _with_known_faults(setup: Setup) -> frozenset[str]:
    assert setup.package is not None
    return faults.left_out("features", setup.trainer.release.version, setup.package.release.version)


def _both_have(setup: Setup, kind: Kind) -> bool:
    assert setup.package is not None
    if kind is kinds.CURRICULUM:
        return config.knows_the_curriculums_form(setup.trainer.version)
    if kind is kinds.SELF_PLAY and not setup.package.declared.team_in_name.required():
        return False
    is_sendable = kind.on_the_wire is None or setup.player.schema.declares(*kind.on_the_wire)
    return is_sendable and kind.is_in_trainer(setup.trainer.version)


def _concluded(trials: list[Trial], loads: bool) -> Outcome:
    """The first failure decides. The evidence has one for each kind."""
    troubles: dict[Kind | None, tuple[Judgement, Outcome]] = {}
    unread = []
    for tried in trials:
        for finding in _findings(tried):
            if finding.judgement.verdict is Verdict.SKIP:
                unread.append(finding.judgement.message)
            else:
                troubles.setdefault(finding.kind, (naming_the_kind(finding), tried.outcome))
    trained = [kind for tried in trials if tried.outcome.passed for kind in tried.kinds if kind not in troubles]
    in_order = sorted(troubles, key=lambda kind: (troubles[kind][0].verdict is not Verdict.FAIL, kind is not None))
    evidence = {
        "kinds": [kind.name for kind in trained],
        "troubles": [as_evidence(kind, troubles[kind][0]) for kind in in_order],
    }
    if not troubles:
        loaded = ", and each model loads" if loads else ""
        judgement = passed(f"Trained {_agents_with(trained)}{loaded}.")
        return trials[0].outcome.judged(judgement, **evidence).leaving_out(*dict.fromkeys(unread))
    kind = in_order[0]
    judgement, outcome = troubles[kind]
    others = [each.message for other, (each, _) in troubles.items() if other is not kind and kind]
    return outcome.judged(judgement, **evidence, **({"feature": kind.name} if kind else {})).noting(*others)


def as_evidence(kind: Kind | None, judgement: Judgement) -> dict[str, str | None]:
    return {
        "kind": kind.name if kind else None,
        "feature": kind.feature.value if kind else None,
        "verdict": judgement.verdict.value,
        "reason": judgement.reason.value if judgement.reason else None,
        "message": judgement.message,
        "fix": judgement.fix,
    }


def _findings(tried: Trial) -> tuple[Finding, ...]:
    if tried.outcome.passed:
        return tried.findings
    return (Finding(tried.kinds[0] if len(tried.kinds) == 1 else None, tried.outcome.judgement),)


def naming_the_kind(finding: Finding) -> Judgement:
    if finding.kind is None:
        return finding.judgement
    return replace(finding.judgement, message=f"For agents with {finding.kind.name}: {finding.judgement.message}")


def _agents_with(chosen: list[Kind]) -> str:
    return f"agents with {listed((kind.name for kind in chosen), _ALL)}"
