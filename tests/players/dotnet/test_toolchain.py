"""Which .NET SDK is taken, and what the user is told when there is none."""

import pytest

from compat_harness.errors import SetupError
from compat_harness.players.dotnet import toolchain
from compat_harness.system import conda, platforms
from compat_harness.system.progress import Progress


def sdk_in(root, version, *, without=None):
    major = version.partition(".")[0]
    files = {
        "program": f"dotnet{platforms.current().program_suffix}",
        "compiler": f"sdk/{version}/Roslyn/bincore/csc.dll",
        "standard": f"sdk/{version}/ref/netstandard.dll",
        "references": f"packs/Microsoft.NETCore.App.Ref/{major}.0.1/ref/net{major}.0/System.dll",
        "runtime": f"shared/Microsoft.NETCore.App/{major}.0.1/System.dll",
    }
    for part, path in files.items():
        if part != without:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).touch(0o755)
    return root


def test_the_newest_released_sdk_is_taken(tmp_path):
    for version in ("9.0.300", "10.0.99", "10.0.100", "11.0.100-preview.1"):
        sdk_in(tmp_path, version)
    assert toolchain.in_root(tmp_path).version == "10.0.100"


def test_an_earlier_sdk_does_not_fit(tmp_path):
    assert toolchain.in_root(sdk_in(tmp_path, "9.0.300")) is None


@pytest.mark.parametrize("part", ["program", "compiler", "standard", "references", "runtime"])
def test_an_sdk_that_lacks_a_part_does_not_fit(tmp_path, part):
    assert toolchain.in_root(sdk_in(tmp_path, "10.0.100", without=part)) is None


def test_doctor_names_the_sdk_of_dotnet_root(harness, tmp_path):
    run = harness("doctor", env={"DOTNET_ROOT": str(sdk_in(tmp_path / "net", "10.0.987"))})
    assert "10.0.987" in run.stdout


def test_a_failed_install_gives_the_ways_out_and_is_not_believed(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path))
    monkeypatch.setattr(toolchain, "find", lambda: None)
    monkeypatch.setattr(conda, "install", lambda spec, prefix, log: False)

    with (
        pytest.raises(SetupError, match="installing one from conda-forge failed") as raised,
        toolchain.held(Progress()),
    ):
        pass

    assert "--player=simulated" in raised.value.fix
    assert toolchain.cached().facts() is None
