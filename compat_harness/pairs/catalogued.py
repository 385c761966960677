"""Brings a pair's results in line with the catalogue and with the user's agents, so that every player answers alike.

A check that ran outranks the catalogue, for the features that it exercised.
"""

from dataclasses import asdict, replace
from typing import NamedTuple

from compat_harness.checks import features, infer, table
from compat_harness.compatibility import catalog, faults, rule
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import Feature, Usage
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.pairs import agents, inference
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import blank_result
from compat_harness.results import NO_PLAYER, Reason, Result, Verdict
from compat_harness.system import text

_STATE_THE_SHAPES = "Give the agents' shapes under `behaviors` in the config, or a build of them as --player."
_NARROW_THE_QUESTION = "If they do not, name the other checks with --check."


class _Known(NamedTuple):
    problem: Incompatibility
    # Why it may not hold for these very halves.
    doubt: str | None = None


def applied(pair: Pair, results: list[Result], resolver: Resolver) -> list[Result]:
    """A check that only reads files ran no pair, so its result stands as it is."""
    read = [result for result in results if result.player == NO_PLAYER]
    ran = [result for result in results if result.player != NO_PLAYER]
    ran = inference.applied(pair, [_for_these_kinds(pair, result, ran, resolver) for result in ran], resolver)
    return [*read, *_with_caveats(pair, _with_breaks(pair, ran, resolver), resolver)]


def _for_these_kinds(pair: Pair, result: Result, results: list[Result], resolver: Resolver) -> Result:
    """`features` and `infer` try every kind of agent. The first trouble with a kind that the user has decides."""
    troubles = result.evidence.get("troubles")
    if not troubles or troubles[0]["feature"] is None:
        return result
    usage = agents.usage_of_every_kind(pair, results, resolver)
    by_trouble = [(each, Feature(each["feature"]) if each["feature"] else None) for each in troubles]
    if usage.includes(by_trouble[0][1]):
        return result
    evidence = {key: value for key, value in result.evidence.items() if key != "feature"}
    notes = [*result.notes, result.message]
    result = replace(result, reason=None, cause=None, fix=None, excerpt=None, evidence=evidence, notes=notes)
    for trouble, feature in by_trouble:
        if usage.includes(feature):
            reason = Reason(trouble["reason"]) if trouble["reason"] else None
            evidence = evidence | ({"feature": trouble["kind"]} if feature else {})
            result = replace(result, verdict=Verdict(trouble["verdict"]), reason=reason, evidence=evidence)
            return replace(result, message=trouble["message"], fix=trouble["fix"])
    for trouble, feature in by_trouble:
        if feature in usage.unread:
            message = f"{trouble['message']} Whether your agents have {trouble['feature']} could not be read."
            return replace(result, verdict=Verdict.ERROR, message=message, fix=_NARROW_THE_QUESTION)
    phrase = f"agents with {text.listed(each['kind'] for each in troubles)}, which fail, and which yours are not"
    message = "Every kind of agent that you have works."
    return replace(result, verdict=Verdict.PASS, stage=None, message=message, not_tested=[*result.not_tested, phrase])


def _with_caveats(pair: Pair, results: list[Result], resolver: Resolver) -> list[Result]:
    """The first pass names the faults of each half that the checks leave out, on every player."""
    first = next((result for result in results if result.verdict is Verdict.PASS), None)
    if first is None:
        return results
    announced = catalog.package_with_version(first.csharp or "")
    package = resolver.package_to_run(pair.csharp).release if pair.csharp else announced
    halves: dict[faults.Half, str] = {"package": package.version} if package else {}
    halves["trainer"] = resolver.trainer(pair.python).release.version
    # Where no library ran, the answer already says that no model did.
    ran = {result.check for result in results}
    checks = [check for check in table.asked(resolver.settings) if check.name in ran or not check.scene.needs_library]
    phrases: list[str] = []
    known: list[dict[str, str]] = []
    for half, version in halves.items():
        own = [each for check in checks for each in faults.caveats(version, check.name, half)]
        if own:
            left_out = text.listed((each.leaves_out for each in own), len(own))
            phrases.append(f"features with a known fault in {half} {version}: {left_out}")
            known += map(asdict, own)
    if not known:
        return results
    told = replace(first, not_tested=[*first.not_tested, *phrases], evidence=first.evidence | {"known_faults": known})
    return [told if result is first else result for result in results]


def _with_breaks(pair: Pair, results: list[Result], resolver: Resolver) -> list[Result]:
    # A pair that could not be set up has no answer, on any player.
    is_set_up = results and not any(result.verdict is Verdict.ERROR for result in results)
    known = _known(pair, results, resolver) if is_set_up else []
    if not known and not any(map(_misread_in_echo, results)):
        return results
    usage = agents.usage_of(pair, results, resolver)
    by_check = {result.check: _for_these_agents(result, usage) for result in results}
    asked = {check.name: check for check in table.asked(resolver.settings)}
    for problem, doubt in known:
        ran = by_check.get(problem.check)
        if not usage.includes(problem.feature) and problem.feature not in usage.unread:
            continue
        of_kinds = None if problem.check == infer.CHECK.name else by_check.get(features.CHECK.name)
        if problem.reason is Reason.MODEL_UNLOADABLE and problem.check != infer.CHECK.name:
            of_kinds = of_kinds or by_check.get(infer.CHECK.name)
        if problem.check not in asked and of_kinds and not problem.source:
            # `features` leaves such a break for another check to report, and that one was not asked for.
            if of_kinds.verdict is Verdict.PASS:
                by_check[of_kinds.check] = _from_the_catalogue(of_kinds, problem, doubt, usage)
        elif problem.check not in asked:
            first = results[0].check
            by_check[first] = _with_a_warning(by_check[first], problem)
        elif ran is None or not _settles(ran, problem):
            blank = replace(blank_result(pair, asked[problem.check], resolver), csharp=results[0].csharp)
            by_check[problem.check] = _from_the_catalogue(ran or blank, problem, doubt, usage)
    return [by_check[name] for name in asked if name in by_check]


def _known(pair: Pair, results: list[Result], resolver: Resolver) -> list[_Known]:
    trainer = resolver.trainer(pair.python)
    # A trainer under development may already write the models of the next release.
    written = [version for result in results for version in result.evidence.get("model_versions", {}).values()]
    declared = replace(trainer.as_declared, model_version=max(written, default=trainer.release.model_version))
    if pair.csharp is None:
        release = catalog.package_with_version(results[0].csharp or "")
        return [_Known(problem) for problem in _beyond_training(declared, release)] if release else []
    package = resolver.package_to_run(pair.csharp)
    known = []
    for problem in _beyond_training(declared, package.as_declared):
        doubt = None
        if problem.name == rule.CHANNEL_ORDER:
            doubt = package.unread_channel_order or trainer.unread_channel_order
        elif problem.source and not package.catalogued:
            doubt = "This copy of the package may have been mended."
        known.append(_Known(problem, doubt))
    return known


def _beyond_training(trainer: TrainerRelease, package: PackageRelease) -> list[Incompatibility]:
    """Every player shows it when a pair cannot train."""
    return [] if rule.in_training(trainer, package) else rule.between(trainer, package)


def _settles(result: Result, problem: Incompatibility) -> bool:
    if result.verdict is Verdict.PASS:
        return agents.exercised_by(result).includes(problem.feature)
    return result.verdict is Verdict.FAIL or (result.verdict is Verdict.ERROR and not result.from_catalogue)


def _from_the_catalogue(result: Result, problem: Incompatibility, doubt: str | None, usage: Usage) -> Result:
    feature = {"feature": problem.feature.value} if problem.feature else {}
    result = replace(
        result,
        from_catalogue=True,
        cause=problem.name,
        notes=[*result.notes, *([f"See {problem.source}."] if problem.source else [])],
        evidence=result.evidence | feature,
    )
    if unread := _unread(problem.feature, usage):
        return replace(result, verdict=Verdict.ERROR, message=f"{problem.message} {unread}", fix=_STATE_THE_SHAPES)
    if doubt:
        return replace(result, verdict=Verdict.ERROR, message=f"{problem.message} {doubt}", fix="Use --player=dotnet.")
    message = f"The catalogue knows of a break that this run could not show. {problem.message}"
    return replace(result, verdict=Verdict.FAIL, reason=problem.reason, message=message, fix=problem.fix)


def _with_a_warning(result: Result, problem: Incompatibility) -> Result:
    """For a break outside the question that --check asked."""
    whom = f" for agents with {problem.feature.value}" if problem.feature else ""
    phrase = f"the {problem.check} check, which this pair is known to fail{whom}"
    return replace(result, notes=[*result.notes, problem.message], not_tested=[*result.not_tested, phrase])


def _misread_in_echo(result: Result) -> bool:
    return result.reason is Reason.OBSERVATIONS_MISREAD and table.find(result.check).scene.own_plan is not None


def _for_these_agents(result: Result, usage: Usage) -> Result:
    """`echo` always sends images, and gives this reason only if every other value arrived."""
    if not _misread_in_echo(result):
        return result
    feature = Feature.RAW_IMAGES if result.cause == rule.RAW_IMAGES_SCRAMBLED else Feature.IMAGES
    if usage.includes(feature):
        return replace(result, evidence=result.evidence | {"feature": feature.value})
    if unread := _unread(feature, usage):
        message = f"{result.message} {unread}"
        return replace(result, verdict=Verdict.ERROR, reason=None, message=message, fix=_STATE_THE_SHAPES)
    return replace(
        result,
        verdict=Verdict.PASS,
        reason=None,
        stage=None,
        cause=None,
        fix=None,
        message=f"Every value arrived unchanged, but for {feature.value}, which your agents do not send.",
        notes=[*result.notes, result.message],
    )


def _unread(feature: Feature | None, usage: Usage) -> str | None:
    if feature and feature in usage.unread:
        return f"Whether your agents have {feature.value} could not be read."
    return None
