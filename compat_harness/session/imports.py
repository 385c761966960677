"""What a trainer's programs import, and how a fork server for them is described."""

from compat_harness.system import forks, process
from compat_harness.system.forks import Imports
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.trainer import Trainer

# Each is imported where the trainer has it. torch loads the later ones only once it trains or exports.
TRAINER_IMPORTS = ("mlagents.trainers.learn", "torch._dynamo", "torch.onnx.symbolic_opset9")
API_IMPORTS = ("mlagents_envs.environment", "mlagents.envs.environment")


def variables(environment: Environment, *, uses_gpu: bool = False) -> dict[str, str]:
    # A short run gains nothing from a GPU or from threads, and old libraries fail on new cards.
    defaults = {"OMP_NUM_THREADS": "1"}
    if not uses_gpu:
        defaults["CUDA_VISIBLE_DEVICES"] = "-1"
    return defaults | process.loopback_environment() | environment.variables


def can_be_shared(trainer: Trainer) -> bool:
    # The user's own environment could change unseen between two runs.
    return forks.IS_POSSIBLE and not trainer.existing


def of(trainer: Trainer, environment: Environment, modules: tuple[str, ...]) -> Imports:
    return Imports(trainer.identity, tuple(environment.script_runner), modules, variables(environment))
