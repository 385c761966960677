"""Whether a trainer's answer means to the player what it meant to the trainer."""

from dataclasses import dataclass
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.results import Reason


@dataclass(frozen=True)
class ActionRule:
    """How a player reads the actions for one behaviour."""

    behavior: Behavior
    done_agents_take_actions: bool
    reads_split_actions: bool

    def actions_for(self, agents: Any) -> int:
        return sum(self.done_agents_take_actions or not agent.done for agent in agents)


def breach(expected: ActionRule, agents: Any, actions: Any) -> tuple[Reason, str] | None:
    behavior = expected.behavior
    waiting = expected.actions_for(agents)
    if len(actions) != waiting:
        done = any(agent.done for agent in agents)
        cause = " The two halves disagree on whether an agent that is done gets an action." if done else ""
        return Reason.ACTIONS_MISCOUNTED, (
            f"The player expected {waiting} actions for {behavior.name} and the trainer sent {len(actions)}.{cause}"
        )
    split = expected.reads_split_actions
    wanted = (behavior.continuous, len(behavior.discrete)) if split else (behavior.continuous + len(behavior.discrete),)
    for action in actions:
        sizes = (
            (len(action.continuous_actions), len(action.discrete_actions)) if split else (len(action.vector_actions),)
        )
        if sizes == wanted:
            continue
        if not any(sizes):
            fields = "`continuous_actions` and `discrete_actions`" if split else "`vector_actions`"
            return Reason.ACTIONS_IGNORED, (
                f"The player reads only {fields}, which the trainer leaves empty, so no action of "
                f"{behavior.name} takes effect."
            )
        return Reason.ACTIONS_MISCOUNTED, (
            f"An action of {behavior.name} holds {' + '.join(map(str, wanted))} values, "
            f"and the trainer sent {' + '.join(map(str, sizes))}."
        )
    return None
