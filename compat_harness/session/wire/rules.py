"""Checks on single messages: that actions fit what the player reads, and that behaviour names are safe."""

from dataclasses import dataclass
from typing import Any

from compat_harness.behaviors import Behavior, leaves_its_folder
from compat_harness.results import Judgement, Reason, Verdict

_MOST_VALUES_SHOWN = 8


@dataclass(frozen=True)
class ActionRule:
    """How a player reads the actions for one behaviour."""

    behavior: Behavior
    done_agents_take_actions: bool
    reads_split_actions: bool

    def actions_for(self, agents: Any) -> int:
        return sum(self.done_agents_take_actions or not agent.done for agent in agents)


def breach(rule: ActionRule, agents: Any, actions: Any) -> Judgement | None:
    behavior = rule.behavior
    done = sum(agent.done for agent in agents)

    def fault(reason: Reason, message: str, answer: str) -> Judgement:
        question = f"player to trainer: {len(agents)} agents of {behavior.name}, {done} of them done"
        return Judgement(
            Verdict.FAIL, message, reason, "trainer", on_the_wire=f"{question}\ntrainer to player: {answer}"
        )

    waiting = rule.actions_for(agents)
    if len(actions) != waiting:
        message = f"The player expected {waiting} actions for {behavior.name} and the trainer sent {len(actions)}."
        if done:
            message += " The two halves disagree on whether an agent that is done gets an action."
        return fault(Reason.ACTIONS_MISCOUNTED, message, f"{len(actions)} actions")
    wanted = _sizes_read(rule)
    for action in actions:
        sent = {field: len(getattr(action, field)) for field in wanted}
        if sent == wanted:
            continue
        if any(sent.values()):
            message = (
                f"An action of {behavior.name} holds {_sum_of(wanted)} values, and the trainer sent {_sum_of(sent)}."
            )
            return fault(Reason.ACTIONS_MISCOUNTED, message, _describe(action))
        fields = " and ".join(f"`{field}`" for field in wanted)
        message = (
            f"The player reads only {fields}, which the trainer leaves empty, so no action of "
            f"{behavior.name} takes effect."
        )
        return fault(Reason.ACTIONS_IGNORED, message, _describe(action))
    return None


def unsafe_name(name: str) -> Judgement | None:
    if not leaves_its_folder(name):
        return None
    return Judgement(
        Verdict.ERROR,
        f"The player names a behaviour {name!r}, which would make the trainer write outside --output.",
        fix="Rename the behaviour in its Behavior Parameters. The trainer was never told this name.",
        on_the_wire=f"player to trainer, not passed on: a behaviour called {name!r}",
    )


def _sizes_read(rule: ActionRule) -> dict[str, int]:
    continuous, discrete = rule.behavior.continuous, len(rule.behavior.discrete)
    if rule.reads_split_actions:
        return {"continuous_actions": continuous, "discrete_actions": discrete}
    return {"vector_actions": continuous + discrete}


def _sum_of(sizes: dict[str, int]) -> str:
    return " + ".join(map(str, sizes.values()))


def _describe(action: Any) -> str:
    parts = []
    for field in ("vector_actions", "continuous_actions", "discrete_actions"):
        values = [f"{value:.3g}" for value in getattr(action, field)[:_MOST_VALUES_SHOWN]]
        parts.append(f"{field} [{', '.join(values)}]")
    return ", ".join(parts)
