"""Translates one behaviour's settings between the flat layout (through 0.16) and the nested one."""

from typing import Any

Section = dict[str, Any]

_TOP_LEVEL = (
    "max_steps",
    "time_horizon",
    "summary_freq",
    "reward_signals",
    "self_play",
    "behavioral_cloning",
)
_NETWORK = ("normalize", "hidden_units", "num_layers", "vis_encode_type")
_MEMORY = ("memory_size", "sequence_length")
_SHARED = ("batch_size", "buffer_size", "learning_rate", "learning_rate_schedule")
_PPO = ("beta", "epsilon", "lambd", "num_epoch")
_SAC = ("buffer_init_steps", "init_entcoef", "save_replay_buffer", "steps_per_update", "tau")


def nested(flat: Section) -> Section:
    kind = flat.get("trainer", "ppo")
    network = _picked(flat, _NETWORK)
    if flat.get("use_recurrent"):
        network["memory"] = _picked(flat, _MEMORY)
    hyperparameters = _picked(flat, _SHARED + (_SAC if kind == "sac" else _PPO))
    return {"trainer_type": kind, "hyperparameters": hyperparameters, "network_settings": network} | _picked(
        flat, _TOP_LEVEL
    )


def flat(nested: Section) -> Section:
    network = nested.get("network_settings") or {}
    memory = network.get("memory") or {}
    return (
        {"trainer": nested.get("trainer_type", "ppo"), "use_recurrent": bool(memory)}
        | _picked(nested.get("hyperparameters") or {}, _SHARED + _PPO + _SAC)
        | _picked(network, _NETWORK)
        | _picked(memory, _MEMORY)
        | _picked(nested, _TOP_LEVEL)
    )


def _picked(section: Section, keys: tuple[str, ...]) -> Section:
    return {key: section[key] for key in keys if section.get(key) is not None}
