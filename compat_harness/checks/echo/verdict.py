"""Turns the comparison, and how the session ended, into a judgement."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from compat_harness.checks.echo import ledgers
from compat_harness.checks.echo.comparison import LedgerComparison
from compat_harness.checks.echo.difference import Difference
from compat_harness.compatibility import faults, rule
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.results import Judgement, Reason, Verdict, failed, passed, unproven

_DIFFERENCES_IN_A_REPORT = 20
_USE_PNG = "Set the compression of image sensors to PNG, which arrives unchanged."
_WITHOUT_IMAGES = "Agents without such images are not affected."


def of(comparison: LedgerComparison, session: Judgement) -> Judgement:
    wrong = [difference for difference in comparison.differences if not difference.is_misread]
    orders_differ = _orders_differ(comparison)
    # A trainer that cannot decode such a PNG stops, and that is no second fault.
    is_explained = orders_differ and comparison.stopped_at_a_png and session.reason is Reason.TRAINER_CRASHED
    if session.verdict is not Verdict.PASS and not is_explained:
        return session
    if wrong:
        return _values_differ(wrong)
    if orders_differ:
        return _crossed_orders(comparison)
    if comparison.differences:
        return _scrambled(comparison.differences)
    if not comparison.is_finished:
        return unproven(f"The exchange stopped after {comparison.steps} steps.", "trainer")
    return passed(
        f"Every value arrived unchanged: {comparison.reports} reports and {comparison.actions} actions of "
        f"{comparison.agents} agents, and the messages beside them, over {comparison.steps} steps."
    )


def uncompared(why: str, session: Judgement) -> Judgement:
    """If the session failed, that failure is the judgement."""
    return unproven(why) if session.verdict is Verdict.PASS else session


def not_tested(comparison: LedgerComparison) -> list[str]:
    package, trainer = set(comparison.package.lacks), set(comparison.trainer.lacks)
    groups = {
        "both halves lack": package & trainer,
        "the package lacks": package - trainer,
        "the trainer lacks": trainer - package,
    }
    return [f"Not tested, because {who} them: {', '.join(sorted(lacks))}." for who, lacks in groups.items() if lacks]


def known_faults(judgement: Judgement, comparison: LedgerComparison, release: PackageRelease) -> list[str]:
    """Notes that name the known fault of the package which this failure shows."""
    shown = [fault for fault in faults.of_package(release.version) if fault.name == judgement.cause]
    return [f"{fault.message} See {fault.source}." for fault in shown]


def evidence(comparison: LedgerComparison) -> dict[str, Any]:
    listed = comparison.differences[:_DIFFERENCES_IN_A_REPORT]
    return {
        "steps": comparison.steps,
        "reports": comparison.reports,
        "actions": comparison.actions,
        "not_tested": sorted(comparison.lacks),
        "counts": dict(Counter(difference.topic for difference in comparison.differences)),
        "differences": [asdict(each) | {"direction": each.direction.value} for each in listed],
    }


def side_channels(comparison: LedgerComparison) -> list[str]:
    """The side channels whose messages were compared, by the class name that both halves use."""
    return sorted(name for feature, name in comparison.trainer.side_channels.items() if feature not in comparison.lacks)


def _orders_differ(comparison: LedgerComparison) -> bool:
    return comparison.has_images and comparison.package.channels_first != comparison.trainer.channels_first


def _values_differ(wrong: list[Difference]) -> Judgement:
    return failed(
        Reason.VALUES_DIFFER,
        f"The first difference is in {wrong[0]}. In all: {_counts(wrong)}.",
        None,
        fix=(
            "Look at the code that handles this value, in the half that was changed. "
            f"{ledgers.PLAYER_FILE} and {ledgers.TRAINER_FILE}, in the run's folder, hold all that each half saw."
        ),
    )


def _crossed_orders(comparison: LedgerComparison) -> Judgement:
    package, trainer = ("first", "last") if comparison.package.channels_first else ("last", "first")
    crash = f" A PNG stopped it: {comparison.raised.rstrip('.')}." if comparison.raised else ""
    return Judgement(
        Verdict.FAIL,
        f"The package puts an image's channels {package}, and the trainer takes them to be {trainer}.{crash} "
        f"Every other value arrived unchanged over {comparison.steps} steps.",
        Reason.OBSERVATIONS_MISREAD,
        fix=f"{rule.fix_for_channel_order(comparison.package.channels_first)} {_WITHOUT_IMAGES}",
        cause=rule.CHANNEL_ORDER,
    )


def _scrambled(misread: list[Difference]) -> Judgement:
    are_raw = _are_raw(misread)
    advice = "Look at the code that orders an image's axes, in the half that was changed."
    return Judgement(
        Verdict.FAIL,
        "Images arrive with their values in another order of axes than their shape says, and nothing crashes. "
        f"The first is {misread[0]}. In all: {_counts(misread)}. Every other value arrived unchanged.",
        Reason.OBSERVATIONS_MISREAD,
        fix=f"{_USE_PNG if are_raw else advice} {_WITHOUT_IMAGES}",
        cause=rule.RAW_IMAGES_SCRAMBLED if are_raw else None,
    )


def _are_raw(differences: list[Difference]) -> bool:
    return all("raw images" in difference.topic for difference in differences)


def _counts(differences: list[Difference]) -> str:
    counts = Counter(difference.topic for difference in differences)
    return ", ".join(f"{count} in {topic}" for topic, count in counts.items())
