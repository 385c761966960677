"""A damaged file in the cache is never blamed on the pair."""

import pytest

from compat_harness.system import cache
from tests.support import players, wheels, working_package
from tests.support.runs import LATE, outcome

pytestmark = pytest.mark.trainer

CRASHES_AFTER_THE_LAUNCH = """
import pathlib, subprocess, time

def main():
    subprocess.Popen(["./launcher.x86_64"])
    events = pathlib.Path("launcher.events")
    while not events.exists() or "pid" not in events.read_text():
        time.sleep(0.01)
    import ballast
    raise ValueError("its own bug")
"""


def test_a_trainer_that_crashes_from_damage_is_untested_and_then_rebuilt(judged, tmp_path):
    index = tmp_path / "index"
    variables = wheels.toy_index(index, CRASHES_AFTER_THE_LAUNCH) | {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache")}
    wheels.make(index, "mlagents-envs", wheels.TOY, {"mlagents_envs/__init__.py": ""})
    # Too large to be read before every run.
    wheels.make(index, "ballast", "1", {"ballast.py": "WEIGHT = 1\n", "ballast.txt": "x" * 17 * 1024**2})
    player = players.make(tmp_path / "game", "release_22", fault="never-connect")
    flags = (f"--python={wheels.TOY}", *wheels.TOY_FLAGS, "--with=ballast==1", f"--player={player}", "--check=train")
    assert outcome(judged(*flags, env=variables)) == (1, "fail", "trainer-crashed")

    [module] = tmp_path.glob("cache/trainers/**/ballast.py")
    module.write_text("WEIGHT = ?\n")
    damaged = judged(*flags, env=variables)
    assert outcome(damaged) == (125, "error", None)
    assert "ballast.py has changed" in damaged.result["message"]

    assert "its own bug" in judged(*flags, env=variables).result["excerpt"]
    assert module.read_text() == "WEIGHT = 1\n"


@pytest.mark.dotnet
def test_a_build_whose_files_turned_to_zeros_is_made_again(judged, tmp_path):
    package = working_package.alone(tmp_path / "package")
    # No other test has this script, so none shares the build that is damaged here.
    name = f"Own{cache.fingerprint(tmp_path)}"
    (package / "Runtime/Academy.cs").write_text(f"{(package / 'Runtime/Academy.cs').read_text()}\nclass {name} {{}}\n")
    flags = (f"--python={LATE}", f"--csharp={package}", "--player=dotnet", "--check=llapi")
    assert outcome(judged(*flags)) == (0, "pass", None)
    libraries = cache.root().glob("players/*/Unity.ML-Agents.dll")
    [build] = [library.parent for library in libraries if name.encode() in library.read_bytes()]
    try:
        for file in (build / "Unity.ML-Agents.dll", build / "report.json"):
            file.write_bytes(bytes(file.stat().st_size))
            run = judged(*flags)
            assert outcome(run) == (0, "pass", None)
            assert f"{file.name} has changed" in run.output
    finally:
        cache.Entry("players", build.name).remove()
