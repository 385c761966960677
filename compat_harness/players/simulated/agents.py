"""Agents and their reports, by each era's rule for the end of an episode."""

import itertools
import random
from collections.abc import Sequence
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.players.simulated.sensors import Sensors
from compat_harness.players.simulated.spec import Spec
from compat_harness.players.simulated.tasks import task_for

_episode_ids = itertools.count()


class SimulatedAgent:
    def __init__(self, behavior: Behavior, spec: Spec, sensors: Sensors, group_id: int, chance: random.Random) -> None:
        self.behavior = behavior
        self.key = f"{behavior.name}?team={behavior.team}" if spec.team_in_name else behavior.name
        self._spec = spec
        self._sensors = sensors
        self._group_id = group_id
        self._chance = chance
        self._task = task_for(behavior, chance)
        self._id = next(_episode_ids)
        self._last_observations: list[dict[str, Any]] = []
        self._mask: list[bool] = []
        self.restart()

    def restart(self) -> None:
        self._task.reset()
        self._steps = 0
        self._reward = 0.0
        self._ending: dict[str, bool] = {}
        self.take((), ())

    def take(self, continuous: Sequence[float], discrete: Sequence[float]) -> None:
        self._action = (continuous, discrete)

    def decision_request(self) -> dict[str, Any]:
        self._last_observations = self._observe()
        self._update_mask()
        report = self._report(self._last_observations)
        self._reward, self._ending = 0.0, {}
        return report

    def step(self) -> dict[str, Any] | None:
        """Act once. Gives the extra report that ends an episode, in the eras that send one."""
        reward, over = self._task.step(*self._action)
        self._steps += 1
        if not self._ending:
            self._reward = reward
        out_of_steps = not over and 0 < self.behavior.max_steps <= self._steps
        if not over and not out_of_steps:
            return None
        self._ending = {"done": True, "max_step_reached": out_of_steps}
        if self._spec.episode_end == "flagged":
            self._task.reset()
            self._steps = 0
            return None
        renumbered = self._spec.episode_end == "answered"
        report = self._report(self._last_observations if renumbered else self._observe())
        if renumbered:
            self._id = next(_episode_ids)
        self.restart()
        return report

    def _report(self, observations: list[dict[str, Any]]) -> dict[str, Any]:
        report = {"id": self._id, "reward": self._reward, "observations": observations, **self._ending}
        if self._mask and self._spec.schema.declares("Agent", "action_mask"):
            report["action_mask"] = self._mask
        if self._group_id:
            report |= {"group_id": self._group_id, "group_reward": self._reward}
        return report

    def _observe(self) -> list[dict[str, Any]]:
        return self._sensors.observe(self._task)

    def _update_mask(self) -> None:
        """A flag for each action, branch after branch. Now and then it forbids one, but always leaves a choice."""
        mask: list[bool] = []
        for size in self.behavior.discrete:
            forbids_last = size > 2 and self._chance.random() < 0.5
            mask += [False] * (size - 1) + [forbids_last]
        # C# sends no mask until the agent first forbids an action, and one in every report after that.
        if self._mask or any(mask):
            self._mask = mask


def populate(spec: Spec, trainer_capabilities: frozenset[str], chance: random.Random) -> list[SimulatedAgent]:
    """Every behaviour's agents. Groups are numbered from 1, since 0 means none."""
    agents = []
    group_id = 0
    for behavior in spec.behaviors:
        sensors = Sensors(behavior.observations, spec, trainer_capabilities)
        for place in range(behavior.agents):
            if behavior.group_size and place % behavior.group_size == 0:
                group_id += 1
            agents.append(SimulatedAgent(behavior, spec, sensors, group_id if behavior.group_size else 0, chance))
    return agents
