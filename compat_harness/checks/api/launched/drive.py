"""Drives a player through an episode end with a trainer's own API: `drive.py llapi|gym PLAYER PORT SEED GRAPHICS`.

Each era is recognised by what it offers, so a development version needs no entry anywhere.
An environment of the user's may be as old as Python 3.6.
"""

import inspect
import sys
from importlib.util import find_spec
from typing import Any, Callable

import numpy as np

MAX_STEPS = 20000
NO_EPISODE_END = "compat-harness: no episode ended"
FIRST_PORT = 5005


def environment_class() -> Any:
    if find_spec("mlagents_envs"):
        from mlagents_envs.environment import UnityEnvironment
    else:
        from mlagents.envs.environment import UnityEnvironment
    return UnityEnvironment


def some_actions(agents: int, continuous: int, branches: Any) -> "tuple[Any, Any]":
    discrete = np.zeros((agents, len(branches)), dtype=np.int32)
    for column, size in enumerate(branches):
        discrete[:, column] = np.random.randint(size, size=agents)
    return np.random.uniform(-1, 1, (agents, continuous)).astype(np.float32), discrete


def joined_actions(agents: int, is_continuous: bool, sizes: Any) -> Any:
    sizes = np.atleast_1d(sizes)
    if is_continuous:
        return some_actions(agents, sizes[0], ())[0]
    return some_actions(agents, 0, sizes)[1]


def brain_stepper(env: Any) -> Callable[[], bool]:
    infos = env.reset()

    def step() -> bool:
        nonlocal infos
        actions = {}
        for name, info in infos.items():
            brain = env.brains[name]
            is_continuous = brain.vector_action_space_type == "continuous"
            actions[name] = joined_actions(len(info.agents), is_continuous, brain.vector_action_space_size)
        infos = env.step(actions)
        return any(any(info.local_done) for info in infos.values())

    return step


def group_stepper(env: Any) -> Callable[[], bool]:
    env.reset()

    def step() -> bool:
        for name in env.get_agent_groups():
            spec, agents = env.get_agent_group_spec(name), env.get_step_result(name).n_agents()
            env.set_actions(name, joined_actions(agents, spec.is_action_continuous(), spec.action_shape))
        env.step()
        return any(env.get_step_result(name).done.any() for name in env.get_agent_groups())

    return step


def behavior_stepper(env: Any) -> Callable[[], bool]:
    from mlagents_envs import base_env

    env.reset()

    def specs() -> Any:
        if hasattr(env, "behavior_specs"):
            return env.behavior_specs
        return {name: env.get_behavior_spec(name) for name in env.get_behavior_names()}

    def actions_for(spec: Any, agents: int) -> Any:
        if not hasattr(spec, "action_spec"):
            return joined_actions(agents, spec.is_action_continuous(), spec.action_shape)
        continuous, discrete = some_actions(
            agents, spec.action_spec.continuous_size, spec.action_spec.discrete_branches
        )
        if hasattr(base_env, "ActionTuple"):
            return base_env.ActionTuple(continuous, discrete)
        return continuous if spec.action_spec.continuous_size else discrete

    def step() -> bool:
        for name, spec in specs().items():
            deciding = len(env.get_steps(name)[0])
            if deciding:
                env.set_actions(name, actions_for(spec, deciding))
        env.step()
        return any(len(env.get_steps(name)[1]) for name in specs())

    return step


def low_level_stepper(env: Any) -> Callable[[], bool]:
    if hasattr(env, "get_steps"):
        return behavior_stepper(env)
    return group_stepper(env) if hasattr(env, "get_agent_groups") else brain_stepper(env)


def gym_environment(player: str, port: int, options: "dict[str, Any]") -> Any:
    has_wrapper_inside = find_spec("mlagents_envs") and find_spec("mlagents_envs.envs")
    if not has_wrapper_inside:
        from gym_unity import envs as wrappers
    else:
        # From 0.29.0 importing the wrapper downloads a list of sample players, unless the registry is empty.
        from mlagents_envs.registry import default_registry

        default_registry.clear()
        from mlagents_envs.envs import unity_gym_env as wrappers
    if hasattr(wrappers, "UnityToGymWrapper"):
        return wrappers.UnityToGymWrapper(environment_class()(player, base_port=port, **options))
    # The early wrapper takes no port, only an offset from the usual one.
    accepted = inspect.signature(wrappers.UnityEnv).parameters
    options = {name: value for name, value in options.items() if name in accepted}
    return wrappers.UnityEnv(player, worker_id=port - FIRST_PORT, **options)


def gym_stepper(env: Any) -> Callable[[], bool]:
    env.reset()

    def step() -> bool:
        # After the observation and the reward, gym gives `done`, and gymnasium `terminated` and `truncated`.
        done = any(env.step(env.action_space.sample())[2:-1])
        if done:
            env.reset()
        return done

    return step


def main(api: str, player: str, port: int, seed: int, graphics: bool) -> None:
    np.random.seed(seed)
    options = {"seed": seed, "no_graphics": not graphics}
    if api == "gym":
        env = gym_environment(player, port, options)
        step = gym_stepper(env)
    else:
        env = environment_class()(player, base_port=port, **options)
        step = low_level_stepper(env)
    if any(step() for _ in range(MAX_STEPS)):
        # Far enough for every agent to ask for a decision after the end, and to be answered.
        for _ in range(12):
            step()
    else:
        print(NO_EPISODE_END)
    env.close()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), sys.argv[5] == "graphics")
