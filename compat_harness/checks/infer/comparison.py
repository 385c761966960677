"""Pure rules for the actions that agents got. Each gives a sentence on the first thing that is wrong, or None."""

import math
from collections.abc import Iterator

from compat_harness.checks.infer.actions import Actions, Expected
from compat_harness.checks.infer.cues import Decision, Script
from compat_harness.checks.infer.performance import Performance

# The libraries were seen to agree with onnxruntime within 1e-5.
TOLERANCE = 2e-4
# Choices whose log-probabilities are this close may come out either way.
_TIE = 1e-3


def malformed(script: Script, performance: Performance) -> str | None:
    """What needs no reference."""
    return next(_malformed(script, performance), None) or _masks_ignored(script, performance)


def received(script: Script, performance: Performance) -> list[Actions]:
    """For each decision. Call it only if nothing is `malformed`."""
    return [performance.actions[each.step, each.agent][0] for each in script.decisions]


def difference(script: Script, got: list[Actions], expected: list[Expected], *, deterministic: bool) -> str | None:
    wrong = []
    for decision, actions, reference in zip(script.decisions, got, expected, strict=True):
        wanted = reference.deterministic if deterministic and reference.deterministic else reference.steady
        if not _agree(actions, wanted, reference.ratings):
            wrong.append(f"{_who(script, decision)} got {_shown(actions)}, and onnxruntime gives {_shown(wanted)}.")
    return f"{wrong[0]} Of {len(got)} decisions, {len(wrong)} differed." if wrong else None


def sameness(script: Script, got: list[Actions]) -> str | None:
    """Without a reference: noise alone should set continuous actions apart, unless they are at their limits."""
    free = [(decision, each) for decision, each in zip(script.decisions, got, strict=True) if _is_free(each)]
    repeats = len(free) - len({tuple(each.continuous) for _, each in free})
    if repeats <= len(got) // 4:
        return None
    return f"Of {len(got)} decisions, each with observations of its own, {repeats} got the very actions of another."


def _is_free(actions: Actions) -> bool:
    return any(abs(value) < 0.999 for value in actions.continuous)


def _malformed(script: Script, performance: Performance) -> Iterator[str]:
    behavior = script.behavior
    last: dict[int, Actions] = {}
    for step, cues in enumerate(script.steps):
        for cue in (cue for cue in cues if cue.verb in ("decide", "repeat")):
            who, sets = f"On step {step}, agent {cue.agent}", performance.actions.get((step, cue.agent), [])
            if len(sets) != 1:
                yield f"{who} asked for actions once, and got them {len(sets)} times."
                continue
            actions = sets[0]
            if (len(actions.continuous), len(actions.discrete)) != (behavior.continuous, len(behavior.discrete)):
                yield f"{who} got {_shown(actions)}, and it has {behavior.describe()}."
            elif not all(map(math.isfinite, actions.continuous)):
                yield f"{who} got {_shown(actions)}."
            elif not all(0 <= choice < size for choice, size in zip(actions.discrete, behavior.discrete, strict=True)):
                yield f"{who} got {_shown(actions)}, and its branches have the sizes {list(behavior.discrete)}."
            elif cue.verb == "repeat" and actions != last.get(cue.agent):
                yield f"{who} got {_shown(actions)} between decisions, which is not what it last got."
            last[cue.agent] = actions


def _masks_ignored(script: Script, performance: Performance) -> str | None:
    """Older models leave a masked action a chance of one in ten million, so a single one proves nothing."""
    taken = [
        f"{_who(script, decision)} got action {action} of branch {branch}, which it had masked."
        for decision, actions in zip(script.decisions, received(script, performance), strict=True)
        for branch, action in decision.forbidden
        if actions.discrete[branch] == action
    ]
    return f"{taken[0]} That happened {len(taken)} times." if taken[1:] else None


def _agree(got: Actions, wanted: Actions, ratings: list[list[float]]) -> bool:
    if (len(got.continuous), len(got.discrete)) != (len(wanted.continuous), len(wanted.discrete)):
        return False
    for one, other in zip(got.continuous, wanted.continuous, strict=True):
        if not math.isclose(one, other, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            return False
    return all(
        one == other or (ratings and other < len(ratings[branch]) and _is_a_tie(ratings[branch], one, other))
        for branch, (one, other) in enumerate(zip(got.discrete, wanted.discrete, strict=True))
    )


def _is_a_tie(ratings: list[float], one: int, other: int) -> bool:
    return abs(ratings[one] - ratings[other]) <= _TIE


def _who(script: Script, decision: Decision) -> str:
    when = ", the first of an episode" if decision.is_first and decision.step else ""
    return f"On step {decision.step}{when}, agent {decision.agent}{script.about(decision.agent)}"


def _shown(actions: Actions) -> str:
    continuous = f"[{', '.join(f'{value:.5f}' for value in actions.continuous)}]" if actions.continuous else ""
    discrete = f"the choices {actions.discrete}" if actions.discrete else ""
    return " and ".join(filter(None, (continuous, discrete))) or "no actions"
