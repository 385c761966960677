"""What a trainer's exception, or its warning, means for a config. The messages are those of real trainers."""

import pytest

from compat_harness.checks.config import refusal, weights
from compat_harness.checks.config.trial import TrainerException
from compat_harness.results import Reason, Verdict
from tests.support.trainer_configs import CURRICULUM, FLAT, NESTED, TOO_NEW, read, trainer

NO_SECTION = 'Trainer config must have either a "default" section, or a section for the brain name'
LONG_SEQUENCES = "batch_size must be greater than or equal to sequence_length when use_recurrent is True."
UNNAMED = "The behavior name X has not been specified in the trainer configuration."


def invalid(option):
    return f"The option {option} was specified in your YAML file, but is invalid."


def raised(message, name="TrainerConfigError", *functions):
    return TrainerException(name, message, functions, ())


@pytest.mark.parametrize(
    ("text", "version", "message", "key", "fix"),
    [
        (NESTED, "0.16.0", NO_SECTION, "behaviors", "The layout with `behaviors` came in 0.17.0."),
        (FLAT, "0.29.0", invalid("default"), "default", "The layout without `behaviors` went in 0.17.0."),
        (CURRICULUM, "0.29.0", invalid("curriculum"), "curriculum", "`curriculum` went in 0.18.0."),
        (TOO_NEW, "0.22.0", "'poca' is not a valid TrainerType", "trainer_type", "poca` came in 0.25.0."),
        (TOO_NEW, "0.16.0", NO_SECTION, "behaviors", "`reward_signals.rnd` came in 0.21.0. Trainer 0.25.0 to"),
        (FLAT + "A: {sequence_length: 99}", "0.16.0", LONG_SEQUENCES, "sequence_length", "Mend `sequence_length`"),
        (
            NESTED.replace("batch_size", "BatchSize"),
            "0.29.0",
            invalid("BatchSize"),
            "hyperparameters.BatchSize",
            "Did you mean `hyperparameters.batch_size`?",
        ),
        (
            "behaviors: {3DBall: {hidden_units: 8}}",
            "0.29.0",
            invalid("hidden_units"),
            "hidden_units",
            "network_settings.",
        ),
        ("behaviors: {Roller: {}}", "0.29.0", UNNAMED, None, 'Add a section called "3DBall". The file has "Roller".'),
    ],
)
def test_a_refusal_has_the_key_the_trainers_message_and_a_fix(tmp_path, text, version, message, key, fix):
    config, error = read(tmp_path, text), raised(message)
    judgement = refusal.judged(error, config, trainer(version), ["3DBall"])
    assert (judgement.reason, refusal.key_at_fault(error, config, trainer(version))) == (Reason.CONFIG_REFUSED, key)
    assert message in judgement.message
    assert fix in judgement.fix


def test_the_fix_for_a_name_that_the_trainer_cuts(tmp_path):
    config = read(tmp_path, {"behaviors": {"Player #1": {}}})
    judgement = refusal.judged(raised(UNNAMED), config, trainer("0.29.0"), ["Player #1"])
    assert judgement.fix.startswith('Add a section called "Player ", which is all that this trainer keeps')


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (raised("Found no NVIDIA driver on your system.", "RuntimeError"), "gpu-missing"),
        (raised("The demonstration file does not exist.", "FileNotFoundError", "demo_to_buffer"), "demo-missing"),
        (raised("The actions in demonstration do not match.", "RuntimeError", "demo_to_buffer"), "demo-misfit"),
        (raised("No such file or directory", "FileNotFoundError", "_load_model"), "checkpoint-missing"),
        (raised("Expected one of cpu, cuda device type at start of device string", "RuntimeError"), None),
        (raised("invalid load key", "UnpicklingError", "_load_model"), None),
    ],
)
def test_set_up_is_no_verdict(tmp_path, error, cause):
    problem = refusal.set_up_problem(error, read(tmp_path, TOO_NEW + "torch_settings: {device: cuda}"))
    assert (problem and (problem.verdict, problem.cause)) == (cause and (Verdict.ERROR, cause))


def test_dropped_weights_are_named_in_whole_words_with_a_fix(tmp_path):
    log = tmp_path / "trainer.log"
    log.write_text("[INFO] Resuming from results/1/3DBall.\n")
    assert weights.dropped(log, "the checkpoint") is None

    tensors = [f"network_body.layers.{number}.weight" for number in range(40)]
    log.write_text(
        f"[WARNING] Did not find these keys {tensors} in checkpoint. Initializing.\n"
        "[WARNING] Failed to load for module Optimizer:critic. Initializing\n"
    )
    found = weights.dropped(log, "the checkpoint")
    assert (found.reason, found.fix) == (Reason.WEIGHTS_DROPPED, weights.START_AGAIN)
    assert "40 tensors, such as network_body.layers.0.weight. Optimizer:critic could not be loaded" in found.message
