"""Compares the two ledgers. It is a pure function of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.checks.echo import ledgers, messages, observations, reports
from compat_harness.checks.echo.agent import Turn, label
from compat_harness.checks.echo.difference import Difference, Direction, same, shown
from compat_harness.checks.echo.ledgers import Action, Half, LedgerEntry, only
from compat_harness.checks.echo.replay import replay


@dataclass(frozen=True)
class LedgerComparison:
    package: Half
    trainer: Half
    # What either half lacks, or was left out.
    lacks: set[str]
    # In the order of their steps.
    differences: list[Difference]
    steps: int
    agents: int
    reports: int
    actions: int
    is_finished: bool
    # Whether the package was given an image to send.
    has_images: bool
    # Whether the first message that the trainer did not get through held a PNG.
    stopped_at_a_png: bool
    # What stopped the trainer's script, if anything did.
    raised: str | None


def compare(player: list[LedgerEntry], trainer: list[LedgerEntry]) -> LedgerComparison | None:
    """Compares the steps that both halves finished. None means that they exchanged nothing."""
    arrivals = only(ledgers.Arrived, trainer)
    if not arrivals or not player:
        return None
    package_half, trainer_half = only(Half, player)[0], only(Half, trainer)[0]
    lacks = {*package_half.lacks, *trainer_half.lacks, *trainer_half.left_out}
    is_finished = bool(only(ledgers.Finished, trainer))
    # A half that was stopped may have written down only a part of its last step.
    last = arrivals[-1].step if is_finished else arrivals[-1].step - 1

    owed = replay(package_half, player)
    pairs, left_over = reports.paired([each for each in owed.reports if each.step <= last], arrivals)
    outward = [*left_over, *reports.id_differences(pairs)]
    for report, arrived in pairs.items():
        outward += reports.differences(report, arrived, lacks)
        outward += observations.differences(report, arrived, package_half.channels_first, lacks)
    outward += messages.differences(player, trainer, Direction.TO_PYTHON, lacks)

    turns = [turn for turn in owed.turns if turn.acted.step < last]
    inward = [
        *messages.reset_differences(player, trainer),
        *owed.differences,
        *(difference for turn in turns for difference in _action_differences(turn, pairs)),
        *messages.differences(trainer, player, Direction.TO_CSHARP, lacks),
        *messages.sampler_differences(player, trainer),
        *messages.group_differences(player),
    ]
    # The last step is never answered.
    found = [each for each in inward if each.step < last] + [each for each in outward if each.step <= last]
    found += _inside_differences(player, last)
    unread = [report for report in owed.reports if not is_finished and report.step == arrivals[-1].step + 1]
    return LedgerComparison(
        package=package_half,
        trainer=trainer_half,
        lacks=lacks,
        differences=sorted(found, key=lambda difference: difference.step),
        steps=last,
        agents=len({report.role.agent for report in pairs}),
        reports=len(pairs),
        actions=len(turns),
        is_finished=is_finished,
        has_images=any(len(frame.shape) == 3 for report in owed.reports for frame in report.observed.sensors),
        stopped_at_a_png=any(frame.compressed for report in unread for frame in report.observed.sensors),
        raised=next((entry.message for entry in only(ledgers.Raised, trainer)), None),
    )


def _inside_differences(player: list[LedgerEntry], last: int) -> Iterator[Difference]:
    for each in only(ledgers.Compared, player):
        if (each.step < last or each.at_shutdown) and not same(each.expected, each.got):
            yield Difference(Direction.INSIDE, each.topic, each.what, each.step, shown(each.expected), shown(each.got))


def _action_differences(turn: Turn, pairs: reports.Pairs) -> Iterator[Difference]:
    role, acted = turn.role, turn.acted
    if turn.decision is None:
        direction, when = Direction.INSIDE, " before the episode's first decision"
        sent: Action | None = Action((0.0,) * role.continuous, (0,) * len(role.branches))
    else:
        direction, when = Direction.TO_CSHARP, ""
        sent = pairs[turn.decision].answer if turn.decision in pairs else None
    if sent is None:
        return
    for kind, values, got in (
        ("continuous", sent.continuous, acted.continuous),
        ("discrete", sent.discrete, acted.discrete),
    ):
        if not same(values, got):
            what = f"the {kind} actions{when}"
            yield Difference(direction, f"{kind} actions", what, acted.step, shown(values), shown(got), label(role))
