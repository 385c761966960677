"""The model, cli and config surfaces."""

import pytest

from compat_harness.diff.finding import BOTH_NEW, NEW_TRAINER, OLD_TRAINER
from tests.support.repository_diff import between, kinds, the
from tests.support.repository_memory import RUNTIME, TRAINERS

EXPORTER = f"{TRAINERS}/torch/model_serialization.py"
OPTIONS = f"{TRAINERS}/cli_utils.py"
SETTINGS = f"{TRAINERS}/settings.py"


def test_a_model_version_that_no_player_loads(draft):
    draft.edit(f"{TRAINERS}/torch/networks.py", "MODEL_EXPORT_VERSION = 3", "MODEL_EXPORT_VERSION = 4")
    assert {(f.kind, f.direction) for f in draft.changes()} == {
        ("model-version", NEW_TRAINER),
        ("model-version", BOTH_NEW),
    }


def test_model_version_three_needs_a_newer_player():
    breaks = [f for f in between("release_15", "release_19") if f.level == "break"]
    assert the(breaks, "model-version").direction == NEW_TRAINER
    assert the(breaks, "model-memory").direction == OLD_TRAINER


def test_a_player_that_drops_a_model_version(draft):
    draft.edit(f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs", "= MLAgents1_0", "= MLAgents2_0")
    finding = the(draft.changes(), "model-version")
    assert (finding.level, finding.direction) == ("break", OLD_TRAINER)


@pytest.mark.parametrize(
    ("path", "name", "kind", "direction"),
    [
        (EXPORTER, "action_masks", "tensor-unknown", NEW_TRAINER),
        (EXPORTER, "obs_", "tensor-unknown", NEW_TRAINER),
        (EXPORTER, "continuous_actions", "tensor-dropped", NEW_TRAINER),
        (f"{RUNTIME}/Inference/TensorNames.cs", "continuous_actions", "tensor-forgotten", OLD_TRAINER),
    ],
)
def test_renamed_tensors(draft, path, name, kind, direction):
    draft.edit(path, f'"{name}"', f'"new_{name}"')
    finding = the(draft.changes(), kind)
    assert (finding.level, finding.direction) == ("break", direction)
    assert name in finding.message


@pytest.mark.parametrize(
    ("name", "in_python", "in_csharp", "agree"),
    [
        ("discrete_actions", "choices", "discrete_actions", False),
        ("discrete_actions", "discrete_actions", "choices", False),
        ("discrete_actions", "choices", "picks", False),
        ("recurrent_out", "memory_out", "recurrent_out", False),
        ("action_masks", "masks", "action_masks", False),
        ("action_masks", "action_masks", "masks", False),
        ("discrete_actions", "choices", "choices", True),
        ("discrete_actions", "choices", 'choices", Former = "discrete_actions', True),
    ],
)
def test_a_revisions_own_halves_must_name_a_tensor_alike(draft, name, in_python, in_csharp, agree):
    draft.edit(EXPORTER, f'"{name}"', f'"{in_python}"')
    draft.edit(f"{RUNTIME}/Inference/TensorNames.cs", f'"{name}"', f'"{in_csharp}"')
    own = [(f.level, f.kind) for f in draft.changes() if f.direction == BOTH_NEW]
    assert own == ([] if agree else [("break", "halves-disagree")])


def test_a_further_output_breaks_nothing(draft):
    draft.edit(EXPORTER, "self.output_names = [", 'self.output_names = ["entropy", ')
    assert [(f.level, f.kind) for f in draft.changes()] == [("info", "tensor-added")]


@pytest.mark.parametrize(
    ("old", "new", "kind", "said"),
    [
        ('"--base-port",', '"--first-port",', "option-renamed", "--base-port is now --first-port"),
        ('"--seed",', '"--seed", required=True,', "option-required", "--seed is now required"),
        (
            'dest="force",\n        action=DetectDefaultStoreTrue',
            'dest="force"',
            "option-changed",
            "takes a value",
        ),
        (
            'dest="force",\n        action=DetectDefaultStoreTrue',
            "action=RaiseRemovedWarning",
            "option-removed",
            "--force was removed",
        ),
        ('argparser.add_argument(\n        "--seed",', 'print("",', "option-removed", "--seed was removed"),
    ],
)
def test_option_breaks(draft, old, new, kind, said):
    draft.edit(OPTIONS, old, new)
    [finding] = (f for f in draft.changes() if f.kind != "added")
    assert (finding.level, finding.surface, finding.kind) == ("break", "cli", kind)
    assert said in finding.message


def test_an_option_that_keeps_its_old_spelling_is_no_break(draft):
    draft.edit(OPTIONS, '"--base-port",', '"--first-port", "--base-port",')
    assert [finding.message for finding in draft.changes()] == ["New options: --first-port."]


def test_options_across_releases():
    found = between("0.15.0", "release_1")
    assert any(f.kind == "option-deprecated" and "--train" in f.message for f in found)


@pytest.mark.parametrize(
    ("old", "new", "kind", "said"),
    [
        ("    lambd: float = 0.95\n", "", "key-removed", "behaviors.*.hyperparameters.lambd was removed"),
        ("    hidden_units: int", "    width: int", "key-renamed", "behaviors.*.network_settings.width"),
        ('    RESNET = "resnet"\n', "", "value-removed", "vis_encode_type no longer takes resnet"),
        ("    self_play: Optional[SelfPlaySettings] = None\n", "", "key-removed", "self_play was removed"),
        ("    learning_rate: float = 1e-4\n", "", "key-removed", "removed from RNDSettings"),
    ],
)
def test_config_breaks(draft, old, new, kind, said):
    draft.edit(SETTINGS, old, new)
    [finding] = (f for f in draft.changes() if f.kind != "added")
    assert (finding.level, finding.surface, finding.kind) == ("break", "config", kind)
    assert said in finding.message


def test_a_moved_key(draft):
    draft.edit(SETTINGS, "    time_horizon: int = 64\n", "")
    draft.edit(
        SETTINGS,
        "class HyperparamSettings:\n",
        "class HyperparamSettings:\n    time_horizon: int = 64\n",
    )
    assert "moved to behaviors.*.hyperparameters.time_horizon" in the(draft.changes(), "key-moved").message


def test_renaming_a_settings_class_changes_no_key(draft):
    draft.edit(SETTINGS, "NetworkSettings", "NetSettings")
    assert {finding.surface for finding in draft.changes()} == {"python-api"}


def test_a_key_of_a_flat_config(draft):
    draft.checkout("release_1")
    draft.edit(f"{TRAINERS}/ppo/trainer.py", '"lambd"', '"gae"')
    assert "lambd" in the(draft.changes(), "key-removed").message


def test_the_change_of_layout():
    found = between("release_1", "release_15")
    assert "config-layout" in kinds(found)
    assert "The config key batch_size moved to behaviors.*.hyperparameters.batch_size." in [f.message for f in found]


@pytest.mark.parametrize(
    ("path", "old", "new", "said"),
    [
        (SETTINGS, "lambd: float = 0.95", "lambd: float = 0.9", "lambd now defaults to 0.9, not 0.95"),
        (OPTIONS, "default=20,", "default=10,", "--time-scale now defaults to 10, not 20"),
    ],
)
def test_a_changed_default(draft, path, old, new, said):
    draft.edit(path, old, new)
    [finding] = draft.changes()
    assert (finding.level, finding.kind) == ("warning", "default-changed")
    assert said in finding.message
