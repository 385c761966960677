"""Reads agents' reports and answers them, through the stepping API of each era. Part of `echo.py`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from typing import Any, Dict

import numpy as np

Row = Dict[str, Any]
_GOAL_SIGNAL = 1
_VARIABLE_SIZE = 4
# About one continuous action in five is one of these. Neither API clips an action.
_EDGES = (0, 1, -1, 250.5, -1e30)


class Steps(ABC):
    def __init__(self, env: Any, sets_single_actions: bool) -> None:
        self.env = env
        self.sets_single_actions = sets_single_actions

    def reset(self, parameters: dict[str, float]) -> None:
        self.env.reset()

    def step(self) -> None:
        self.env.step()

    @abstractmethod
    def answer(self, one_by_one: bool) -> Iterator[Row]:
        """Sets a random action for each report that takes one, and gives each report with its action."""


def of(env: Any, sets_single_actions: bool) -> Steps:
    if hasattr(env, "get_steps"):
        return BehaviorSteps(env, sets_single_actions)
    if hasattr(env, "get_agent_groups"):
        return GroupSteps(env, sets_single_actions)
    return BrainSteps(env, sets_single_actions)


class Actions:
    """The action space of a behaviour, and a random action for each of its agents."""

    def __init__(self, agents: int, continuous: int, branches: Any) -> None:
        self.space = {"continuous": int(continuous), "branches": [int(size) for size in branches]}
        shape = (agents, continuous)
        usual, edges = np.random.uniform(-1, 1, shape), np.random.choice(_EDGES, shape)
        self.continuous = np.where(np.random.random(shape) < 0.2, edges, usual).astype(np.float32)
        self.discrete = (np.random.random((agents, len(branches))) * np.array(branches)).astype(np.int32)
        self.either = self.continuous if continuous else self.discrete

    @classmethod
    def of_one_kind(cls, agents: int, is_continuous: bool, sizes: Any) -> Actions:
        sizes = np.atleast_1d(sizes)
        return cls(agents, sizes[0], ()) if is_continuous else cls(agents, 0, sizes)

    def row(self, behavior: str, index: int | None, **report: Any) -> Row:
        """`index` is None for a report that takes no action."""
        answer = None if index is None else {"continuous": self.continuous[index], "discrete": self.discrete[index]}
        return {"behavior": behavior, **self.space, **report, "answer": answer}


def observation(values: Any, spec: Any = None) -> Row:
    kind = getattr(spec, "observation_type", None)
    return {
        "shape": np.shape(values),
        "values": np.ravel(values),
        "name": getattr(spec, "name", None),
        "goal": kind is not None and kind.value == _GOAL_SIGNAL,
        "variable": _VARIABLE_SIZE in getattr(spec, "dimension_property", ()),
    }


class BrainSteps(Steps):
    """0.12."""

    def reset(self, parameters: dict[str, float]) -> None:
        self._infos = self.env.reset(config=parameters)

    def step(self) -> None:
        self._infos = self.env.step(self._actions)

    def answer(self, one_by_one: bool) -> Iterator[Row]:
        self._actions = {}
        for name, info in self._infos.items():
            brain = self.env.brains[name]
            is_continuous = brain.vector_action_space_type == "continuous"
            actions = Actions.of_one_kind(len(info.agents), is_continuous, brain.vector_action_space_size)
            self._actions[name] = actions.either
            borders = np.cumsum(brain.vector_action_space_size)[:-1]
            for index, agent_id in enumerate(info.agents):
                observed = [*(images[index] for images in info.visual_observations), info.vector_observations[index]]
                yield actions.row(
                    name,
                    index,
                    id=str(agent_id),
                    observations=[observation(values) for values in observed],
                    reward=info.rewards[index],
                    done=info.local_done[index],
                    interrupted=info.max_reached[index],
                    mask=None if is_continuous else np.split(info.action_masks[index] == 0, borders),
                )


class GroupSteps(Steps):
    """0.13 to 0.15."""

    def answer(self, one_by_one: bool) -> Iterator[Row]:
        for name in self.env.get_agent_groups():
            spec, batch = self.env.get_agent_group_spec(name), self.env.get_step_result(name)
            actions = Actions.of_one_kind(batch.n_agents(), spec.is_action_continuous(), spec.action_shape)
            if one_by_one and self.sets_single_actions:
                for agent_id, action in zip(batch.agent_id, actions.either):
                    self.env.set_action_for_agent(name, agent_id, action)
            else:
                self.env.set_actions(name, actions.either)
            for index, agent_id in enumerate(batch.agent_id):
                yield actions.row(
                    name,
                    index,
                    id=str(agent_id),
                    observations=[observation(values[index]) for values in batch.obs],
                    reward=batch.reward[index],
                    done=batch.done[index],
                    interrupted=batch.max_step[index],
                    mask=batch.action_mask and [branch[index] for branch in batch.action_mask],
                )


class BehaviorSteps(Steps):
    """From 0.16."""

    def answer(self, one_by_one: bool) -> Iterator[Row]:
        for name, spec in self._specs().items():
            deciding, ending = self.env.get_steps(name)
            if hasattr(spec, "action_spec"):
                actions = Actions(len(deciding), spec.action_spec.continuous_size, spec.action_spec.discrete_branches)
            else:
                actions = Actions.of_one_kind(len(deciding), spec.is_action_continuous(), spec.action_shape)
            self._set(name, deciding, actions, one_by_one and self.sets_single_actions)
            for index in range(len(ending)):
                yield actions.row(name, None, done=True, **self._report(spec, ending, index, one_by_one))
            for index in range(len(deciding)):
                yield actions.row(name, index, done=False, **self._report(spec, deciding, index, one_by_one))

    def _specs(self) -> Any:
        if hasattr(self.env, "behavior_specs"):
            return self.env.behavior_specs
        return {name: self.env.get_behavior_spec(name) for name in self.env.get_behavior_names()}

    def _set(self, name: str, deciding: Any, actions: Actions, one_by_one: bool) -> None:
        action_tuple = getattr(import_module("mlagents_envs.base_env"), "ActionTuple", None)
        if not one_by_one:
            batch = action_tuple(actions.continuous, actions.discrete) if action_tuple else actions.either
            self.env.set_actions(name, batch)
            return
        for index, agent_id in enumerate(deciding.agent_id):
            rows = actions.continuous[[index]], actions.discrete[[index]]
            self.env.set_action_for_agent(
                name, agent_id, action_tuple(*rows) if action_tuple else actions.either[index]
            )

    @staticmethod
    def _report(spec: Any, batch: Any, index: int, one_by_one: bool) -> Row:
        single = batch[batch.agent_id[index]] if one_by_one else None

        def field(name: str) -> Any:
            whole = getattr(batch, name, None)
            if whole is None:
                return None
            if single is not None:
                return getattr(single, name)
            return [part[index] for part in whole] if name in ("obs", "action_mask") else whole[index]

        observed = field("obs")
        specs = getattr(spec, "observation_specs", [None] * len(observed))
        return {
            "id": str(field("agent_id")),
            "observations": [observation(*each) for each in zip(observed, specs)],
            "reward": field("reward"),
            # Before 0.17 it is called max_step.
            "interrupted": bool(field("interrupted") or field("max_step")),
            "mask": field("action_mask"),
            "group_id": field("group_id"),
            "group_reward": field("group_reward"),
        }
