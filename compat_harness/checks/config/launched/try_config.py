"""Gives a trainer a config, and stops it once it has refused or is about to train.

It reads `question.json` in the current folder, and writes `answer.json` there.
The trainer's own `main` reads the file and builds its networks. Only the player is made up, and nothing is started.
Each era is recognised by what it offers, so a development version needs no entry anywhere.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any

import yaml

QUESTION = "question.json"
ANSWER = "answer.json"
CONTINUOUS = 1
VARIABLE_LENGTH_DIMENSIONS = (4, 1)


def envs_module(name: str) -> Any:
    package = "mlagents_envs" if find_spec("mlagents_envs") else "mlagents.envs"
    return importlib.import_module(f"{package}.{name}")


def messages(behavior: dict[str, Any], key: str) -> tuple[Any, Any]:
    """What a player would send to introduce this behaviour."""
    brain = envs_module("communicator_objects.brain_parameters_pb2").BrainParametersProto(brain_name=key)
    if hasattr(brain, "action_spec"):
        brain.action_spec.num_continuous_actions = behavior["continuous"]
        brain.action_spec.num_discrete_actions = len(behavior["discrete"])
        brain.action_spec.discrete_branch_sizes.extend(behavior["discrete"])
    elif behavior["continuous"]:
        brain.vector_action_space_type = CONTINUOUS
        brain.vector_action_size.append(behavior["continuous"])
    else:
        brain.vector_action_size.extend(behavior["discrete"])
    agent = envs_module("communicator_objects.agent_info_pb2").AgentInfoProto()
    for shape in behavior["observations"]:
        observation = agent.observations.add(shape=shape)
        if len(shape) == 2 and hasattr(observation, "dimension_properties"):
            observation.dimension_properties.extend(VARIABLE_LENGTH_DIMENSIONS)
    return brain, agent


class MadeUpPlayer:
    """Replaces the trainer's environment manager. It has behaviours, and starts no player."""

    def __init__(self, behaviors: list[dict[str, Any]]) -> None:
        # Trainer 0.12 knows no teams.
        with_team = "{name}?team={team}" if find_spec("mlagents_envs") else "{name}"
        keys = [with_team.format(**behavior) for behavior in behaviors]
        self._introductions = {key: messages(behavior, key) for key, behavior in zip(keys, behaviors)}
        self.first_step_infos = [SimpleNamespace(name_behavior_ids=keys)]
        self.reset_parameters: dict[str, float] = {}
        self.get_properties: dict[str, float] = {}

    @property
    def training_behaviors(self) -> dict[str, Any]:
        to_spec = envs_module("rpc_utils").behavior_spec_from_proto
        return {key: to_spec(*sent) for key, sent in self._introductions.items()}

    @property
    def external_brains(self) -> dict[str, Any]:
        has_own = find_spec("mlagents.trainers.brain")
        brain = importlib.import_module("mlagents.trainers.brain") if has_own else envs_module("brain")
        return {key: brain.BrainParameters.from_proto(*sent) for key, sent in self._introductions.items()}

    def __getattr__(self, name: str) -> Any:
        return do_nothing


def do_nothing(*arguments: Any, **options: Any) -> None:
    return None


def put_in_stand_ins(value: Any, question: dict[str, Any]) -> Any:
    """Make the file's paths absolute, and keep the trainer's output in this folder. No key is added or removed."""
    if isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, dict):
                put_in_stand_ins(item, question)
            elif key in question["fixed"]:
                value[key] = question["fixed"][key]
            else:
                value[key] = question["paths"].get(key, {}).get(str(item), item)
    return value


def finish(answer: dict[str, Any]) -> None:
    with open(ANSWER, "w", encoding="utf-8") as file:
        json.dump(answer, file)
    # The trainer has threads that would keep it alive.
    os._exit(0)


def accept(controller: Any, player: Any) -> None:
    """Replaces the first step of training. One check for an update makes the trainer use the config's sizes."""
    for trainer in controller.trainers.values():
        look = getattr(trainer, "is_ready_update", None) or trainer.advance
        look()
    finish({"accepted": True})


def describe(error: BaseException) -> dict[str, Any]:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    keys = [frame.f_locals.get("key") for frame in frames if frame.f_code.co_name == "check_and_structure"]
    return {
        "accepted": False,
        "error": type(error).__name__,
        "message": str(error),
        "functions": [frame.f_code.co_name for frame in frames],
        "keys": [str(key) for key in keys],
    }


def main() -> None:
    with open(QUESTION, encoding="utf-8") as file:
        question = json.load(file)
    from mlagents.trainers import learn
    from mlagents.trainers.trainer_controller import TrainerController

    player = MadeUpPlayer(question["behaviors"])
    learn.SubprocessEnvManager = lambda *arguments, **options: player
    learn.create_environment_factory = do_nothing
    TrainerController.advance = accept
    # These run during clean-up, where an error of their own would hide the first one.
    TrainerController._save_models = TrainerController._save_model = TrainerController._export_graph = do_nothing
    load = yaml.safe_load
    yaml.safe_load = lambda stream: put_in_stand_ins(load(stream), question)

    sys.argv = ["mlagents-learn", *question["arguments"]]
    try:
        learn.main()
    except Exception as error:
        traceback.print_exc()
        finish(describe(error))


if __name__ == "__main__":
    main()
