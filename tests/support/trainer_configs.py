"""Trainer configs and demos for tests."""

import yaml

from compat_harness.compatibility import catalog
from compat_harness.formats.wire.schema import STANDARD
from compat_harness.trainers import configs
from compat_harness.trainers.trainer import published

FLAT = """
default: {trainer: ppo, batch_size: 64, buffer_size: 2048, max_steps: 1.0e5, use_recurrent: false, memory_size: 16}
3DBall: {normalize: true}
"""
NESTED = "behaviors: {3DBall: {trainer_type: ppo, hyperparameters: {batch_size: 64, buffer_size: 2048}}}\n"
RANDOMISED = NESTED + (
    "environment_parameters: {size: {sampler_type: uniform, sampler_parameters: {min_value: 1, max_value: 3}}}\n"
)
CURRICULUM = NESTED + "curriculum: {3DBall: {measure: progress, thresholds: [0.2], parameters: {size: [1, 3]}}}\n"
TOO_NEW = """
behaviors:
  Scout: {trainer_type: poca, reward_signals: {rnd: {strength: 0.1}, gail: {demo_path: Lost.demo}}}
"""


def trainer(version):
    return published(catalog.find_trainer(version))


def read(folder, text):
    path = folder / "mine.yaml"
    path.write_text(text if isinstance(text, str) else yaml.safe_dump(text), encoding="utf-8")
    return configs.read(path)


def rendered(written, version, *, steps=300, agents=None, already_trained=0):
    """What would run, and its text read back."""
    plan = configs.ShortRun(steps, agents or {"3DBall": 12}, already_trained)
    result = configs.for_a_run(written, trainer(version), plan)
    return result, yaml.safe_load(result.text)


def write_demo(path, shapes, *, continuous=0, discrete=(), steps=40):
    """A recording of an agent that sees zeros and does nothing."""
    classes = STANDARD.classes()
    brain = classes["Brain"](
        brain_name="Recorded",
        vector_action_size=discrete or [continuous],
        vector_action_space_type=STANDARD.constants["discrete" if discrete else "continuous"],
    )
    observations = [{"shape": shape, "float_data": {"data": [0] * shape[0]}} for shape in shapes]
    agent = classes["Agent"](observations=observations).SerializeToString()
    action = classes["Action"](vector_actions=[0] * (len(discrete) or continuous)).SerializeToString()
    step = b"\x0a" + _sized(agent) + b"\x12" + _sized(action)
    # Field 1 is the format's version, and field 3 the number of steps.
    metadata = _sized(bytes([0x08, 1, 0x18, steps])).ljust(33, b"\0")
    path.write_bytes(metadata + _sized(brain.SerializeToString()) + _sized(step) * steps)
    return path


def _sized(content):
    size = len(content)
    return (bytes([size]) if size < 0x80 else bytes([size & 0x7F | 0x80, size >> 7])) + content
