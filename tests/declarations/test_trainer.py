import pytest

from compat_harness.compatibility import catalog
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.trainers import distributions
from tests.support.repository_memory import ENVS, TRAINERS, release

ENVIRONMENT = f"{ENVS}/environment.py"


@pytest.mark.trainer
@pytest.mark.parametrize("row", catalog.trainers(), ids=lambda row: row.version)
def test_a_row_says_what_the_published_source_says(row):
    with distributions.unpacked(row.version, "mlagents-envs", "mlagents") as tree:
        read, catalogued = TrainerDeclarations(tree), TrainerDeclarations(release=row)
        for name in ("version", "protocol", "port_flag", "dialect", "channels_first", "model_versions"):
            assert getattr(read, name).read == getattr(catalogued, name).value, name
        for name in ("descriptors", "side_channels", "capabilities", "answers_done_agents", "tensors"):
            assert getattr(read, name).origin == "read", name


def test_a_renamed_port_flag_is_read_with_its_new_value():
    tree = release().edited(ENVIRONMENT, "_PORT_COMMAND_LINE_ARG", "_FLAG")
    assert TrainerDeclarations(tree.edited(ENVIRONMENT, "--mlagents-port", "--link")).port_flag.read == "--link"


@pytest.mark.parametrize(
    ("name", "path", "old", "new"),
    [
        ("protocol", ENVIRONMENT, 'API_VERSION = "1.5.0"', "API_VERSION = current()"),
        ("port_flag", ENVIRONMENT, '= "--mlagents-port"', "= flag()"),
        ("capabilities", ENVIRONMENT, "hybridActions = True", "hybridActions = wanted()"),
        ("channels_first", f"{ENVS}/rpc_utils.py", "/ 255.0", ".transpose(2, 0, 1) / 255.0"),
        ("side_channels", f"{ENVS}/side_channel/stats_side_channel.py", 'UUID("', 'UUID(PREFIX + "'),
        ("dialect", f"{TRAINERS}/cli_utils.py", '"--run-id"', "RUN_ID"),
        ("version", f"{TRAINERS}/__init__.py", '= "0.28.0"', "= from_git()"),
    ],
)
def test_an_unknown_form_is_unread_and_a_row_may_stand_in(name, path, old, new):
    assert getattr(TrainerDeclarations(release()), name).origin == "read"
    tree = release().edited(path, old, new)
    assert getattr(TrainerDeclarations(tree), name).origin == "unread"
    with_row = getattr(TrainerDeclarations(tree, catalog.find_trainer("0.28.0")), name)
    assert with_row.is_substitute == (name not in ("capabilities", "side_channels"))


def test_install_inputs_follow_requirements_and_not_the_version():
    def inputs(tree):
        return TrainerDeclarations(tree).install_inputs("ml-agents")

    assert inputs(release().edited(f"{TRAINERS}/__init__.py", "0.28.0", "0.29.0")) == inputs(release())
    assert inputs(release().edited("ml-agents/setup.py", "h5py", "h6py")) != inputs(release())
