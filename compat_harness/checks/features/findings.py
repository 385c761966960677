"""Pure rules for what a clean session must have done with each kind of agent, beyond making a model."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from compat_harness.checks.features import config, demonstrations, kinds
from compat_harness.checks.features.kinds import Kind, Kinds
from compat_harness.checks.features.ledgers import PlayerLedger
from compat_harness.checks.features.scene import RECORDED
from compat_harness.formats.summaries import Summaries
from compat_harness.results import Judgement, Reason, failed, skipped

# Stats.cs sends these two values, in this order, on every step.
_SENT = (-1.0, 4.0)
_FIX = "Look at the code that handles this, in the half that was changed."


@dataclass(frozen=True)
class Finding:
    """A skip holds a phrase for what could not be read."""

    # None if it befalls plain agents too.
    kind: Kind | None
    judgement: Judgement


def in_summaries(
    chosen: Kinds, summaries: dict[str, Summaries], updates: int, left_out: frozenset[str]
) -> Iterator[Finding]:
    """`summaries` is by behaviour. `updates` is the count of the trainer's timers, over all behaviours."""
    plain = summaries[kinds.PLAIN.name]
    learners = [name for name, own in summaries.items() if any("loss" in tag.lower() for tag in own.scalars)]
    # With no loss at all, and updates enough, the trainer merely keeps its summaries in another way.
    if learners or updates < len(summaries):
        for name, kind in kinds.by_behavior(chosen).items():
            if name not in learners:
                message = f"The summaries of {name} show no policy update, so its model is untrained."
                yield Finding(kind, failed(Reason.NO_UPDATE, message))
    for kind, tag, expected in (
        (kinds.STATS, "Features/Average", sum(_SENT) / 2),
        (kinds.STATS, "Features/Most recent", _SENT[-1]),
        (kinds.HISTOGRAMS, "Features/Histogram", sum(_SENT) / 2),
    ):
        found = plain.scalars.get(tag, [])
        if tag == "Features/Average" and kinds.AVERAGES in left_out:
            continue
        if kind in chosen and not (found and all(math.isclose(each, expected, abs_tol=1e-5) for each in found)):
            yield _stat_differs(kind, tag, found, f"{expected:g}")
    sums = plain.scalars.get("Features/Sum", [])
    if kinds.SUMS in chosen and not (sums and all(each > 0 and each % sum(_SENT) == 0 for each in sums)):
        yield _stat_differs(kinds.SUMS, "Features/Sum", sums, f"a multiple of {sum(_SENT):g}")
    ranges = {each for tag, own in plain.histograms.items() if tag.startswith("Features/Histogram") for each in own}
    if kinds.HISTOGRAMS in chosen and ranges != {_SENT}:
        yield _differs(
            kinds.HISTOGRAMS, f"The trainer's summaries have no histogram from {_SENT[0]:g} to {_SENT[1]:g}."
        )


def in_the_player(chosen: Kinds, ledger: PlayerLedger) -> Iterator[Finding]:
    kind_of = kinds.by_behavior(chosen)
    # In the step on which the trainer leaves, every action is zero.
    for taken in (each for each in ledger.of("forbidden") if each["step"] < config.DECISIONS):
        message = "An agent of {behavior} was given action {action} of branch {branch}, which it had masked."
        yield _differs(kind_of[taken["behavior"]], message.format(**taken))
    lessons = ledger.of("lesson")
    expected = list(config.LESSONS[1:] if "parameters in the first reset" in ledger.lacks else config.LESSONS)
    if kinds.CURRICULUM in chosen and ledger.entries and lessons != expected:
        message = f"The lessons set an environment parameter to {expected}, and the agents read {lessons}."
        yield _differs(kinds.CURRICULUM, message)


def in_groups(counts: dict[str, int], left_out: frozenset[str]) -> Iterator[Finding]:
    if not counts.get("experiences"):
        yield Finding(kinds.GROUPS, skipped("what the trainer tells an agent about its group"))
        return
    for count, what in (
        ("with_mates", "has the agent's group mates"),
        ("with_group_reward", "has the group's reward"),
        ("saw_a_mate_leave", "has the last step of a group mate that left"),
    ):
        if not counts[count] and not (count == "saw_a_mate_leave" and kinds.LEAVING_MATES in left_out):
            yield _differs(kinds.GROUPS, f"No experience that the trainer learns from {what}.")


def in_demos(
    chosen: Kinds, demos: dict[str, Any] | None, ledger: PlayerLedger, left_out: frozenset[str]
) -> Iterator[Finding]:
    for name in (name for name in RECORDED if name in kinds.by_behavior(chosen)):
        read = {} if demos is None else demos.get(name)
        if read is None:
            yield _differs(kinds.DEMOS, f"The package's recorder wrote no {name}.demo.")
        elif "error" in read:
            message = f"The trainer cannot read the package's {name}.demo: {read['error']}"
            yield Finding(kinds.DEMOS, failed(Reason.TRAINER_CRASHED, message))
        elif not read or (any(read.values()) and not all(read.values())):
            yield Finding(kinds.DEMOS, skipped("what the trainer reads from a demonstration"))
        elif difference := demonstrations.difference(name, read, ledger, compares_ends=kinds.DEMO_ENDS not in left_out):
            yield _differs(kinds.DEMOS, f"In the package's {name}.demo, {difference}.")


def _stat_differs(kind: Kind, tag: str, found: list[float], expected: str) -> Finding:
    if not found:
        return _differs(kind, f"The stat {tag} never reached the trainer's summaries.")
    return _differs(kind, f"The trainer's summaries give {found} for the stat {tag}, and it should be {expected}.")


def _differs(kind: Kind | None, message: str) -> Finding:
    return Finding(kind, failed(Reason.VALUES_DIFFER, message, None, fix=_FIX))
