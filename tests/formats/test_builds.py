"""A build for another system, known by its files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.errors import SetupError
from compat_harness.formats import builds
from compat_harness.formats.builds import assemblies, layout
from compat_harness.formats.builds import scenes as built_scenes
from tests.support.held_files import packed, player_timers, windows_build
from tests.support.repository import write
from tests.support.systems import needs_unix

# From the model's reference to the end.
TAIL = (0, 0, 0, 0, 0, "Dog é", 1, 1)
WITH_ACTION_SPEC = bytes(28) + packed("", 8, 1, 2, [3, 2], [], 0, 0, 1, *TAIL)
BEFORE_ACTION_SPEC = bytes(28) + packed("", 8, 1, [4], 1, "turn", 1, *TAIL)


@pytest.mark.parametrize(("component", "actions"), [(WITH_ACTION_SPEC, (2, (3, 2))), (BEFORE_ACTION_SPEC, (4, ()))])
def test_both_layouts_of_behavior_parameters(component, actions):
    found = built_scenes.behavior_in(component)
    assert (found.name, found.team, (found.continuous, found.discrete)) == ("Dog é", 1, actions)


@given(st.integers(0, len(WITH_ACTION_SPEC)), st.binary(max_size=8))
def test_damaged_behavior_parameters_give_nothing_or_a_printable_name(keep, junk):
    found = built_scenes.behavior_in(WITH_ACTION_SPEC[:keep] + junk)
    assert found is None or found.name.isprintable()


@needs_unix
def test_without_assemblies_the_last_runs_timers_give_the_versions_and_it_says_so(judged, tmp_path):
    build = windows_build(tmp_path / "build", {"ML-Agents/Timers/a_timers.json": player_timers("2.1.0-exp.1")})
    run = judged("identify", build / "Game.exe")

    assert (run.returncode, run.report["launched"], run.report["system"]) == (0, False, "Windows")
    assert (run.report["unity"], run.report["package"], run.report["api"]) == ("2020.3.17f1", "2.1.0-exp.1", "1.5.0")
    assert "its last run left" in run.stdout
    assert "globalgamemanagers" not in run.stderr


def test_a_damaged_scene_is_named(tmp_path):
    assert "level0 is cut short" in builds.read(windows_build(tmp_path, {"level0": b"\0\0\0\1"}) / "Game_Data").notes[0]


def test_a_damaged_assembly_is_refused(tmp_path):
    write(tmp_path, {"Unity.ML-Agents.dll": b"MZ" + bytes(200)})
    with pytest.raises(SetupError, match="cut short"):
        assemblies.announced(tmp_path)


def test_a_folder_of_several_builds_is_not_guessed_from(tmp_path):
    write(tmp_path, {"a_Data/globalgamemanagers": "", "b.app/Contents/Resources/Data/globalgamemanagers": ""})
    with pytest.raises(SetupError, match=r"several builds: a_Data and b\.app"):
        layout.data_folder(tmp_path)


@pytest.mark.dotnet
def test_a_real_assembly_gives_the_string_and_not_the_integer_of_that_name(tmp_path):
    from tests.support import compiling

    code = """class Demo { const int k_ApiVersion = 1; }
        class Academy { const string k_ApiVersion = "1.3.0"; const string k_PackageVersion = "1.7.0-preview"; }"""
    with compiling.compiler() as compiler:
        compiler.compile(tmp_path, {"Academy.cs": code})
    (tmp_path / "Package.dll").rename(tmp_path / "Unity.ML-Agents.dll")
    hello = assemblies.announced(tmp_path)
    assert (hello.protocol, hello.package) == ("1.3.0", "1.7.0-preview")
