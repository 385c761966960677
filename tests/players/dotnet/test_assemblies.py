"""How a package's files are divided into the assemblies of a player."""

import json

import pytest

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.players.dotnet import assemblies
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from tests.support.repository import write


@pytest.fixture
def divided(tmp_path):
    def divide(files, unity="2019.4"):
        runtime = {f"Runtime/{path}": json.dumps(it) if isinstance(it, dict) else it for path, it in files.items()}
        write(tmp_path, {"package.json": json.dumps({"unity": unity}), **runtime})
        return assemblies.of_package(FolderTree(tmp_path, "local", places.PACKAGE))

    return divide


def contents(found):
    return [(each.name, [path.rpartition("/")[2] for path in each.sources], each.references) for each in found]


@pytest.mark.parametrize("reference", ["Inner", "GUID:abc123"])
def test_a_file_belongs_to_the_nearest_definition_and_references_come_first(divided, reference):
    found = divided(
        {
            "A.asmdef": {"name": "Outer", "references": [reference, "Unity.Barracuda"]},
            "A.cs": "",
            "Grpc/B.asmdef": b'\xef\xbb\xbf{\r\n"name": "Inner"\r\n}',
            "Grpc/B.asmdef.meta": "fileFormatVersion: 2\r\nguid: abc123\r\n",
            "Grpc/Deep/B.cs": "",
            "Samples~/Ignored.cs": "",
            ".hidden/Ignored.cs": "",
        }
    )
    assert contents(found) == [("Inner", ["B.cs"], ()), ("Outer", ["A.cs"], ("Inner",))]


@pytest.mark.parametrize(
    ("fields", "is_compiled"),
    [
        ({"includePlatforms": ["Editor"]}, False),
        ({"excludePlatforms": ["LinuxStandalone64"]}, False),
        ({"optionalUnityReferences": ["TestAssemblies"]}, False),
        ({"defineConstraints": ["UNITY_INCLUDE_TESTS"]}, False),
        ({"defineConstraints": ["UNITY_2020_1_OR_NEWER"]}, False),
        ({"defineConstraints": ["!UNITY_EDITOR", "UNITY_IOS || UNITY_2019_4_OR_NEWER"]}, True),
    ],
)
def test_only_what_a_linux_player_has_is_compiled(divided, fields, is_compiled):
    assert bool(divided({"A.asmdef": {"name": "A", **fields}, "A.cs": ""})) is is_compiled


@pytest.mark.parametrize(("unity", "language"), [("2019.4", "7.3"), ("2020.3", "8"), ("2021.3", "9")])
def test_the_language_is_that_of_the_packages_unity(divided, unity, language):
    assert [each.language for each in divided({"A.cs": "", "Editor/B.cs": ""}, unity)] == [language]


@pytest.mark.parametrize(
    ("second", "error", "words"),
    [
        ({"name": "A"}, BrokenCSharp, "both define the assembly A"),
        ({"name": "B", "references": ["A"]}, BrokenCSharp, "reference each other"),
        ({"name": "../B"}, SetupError, "B.asmdef is not an assembly definition"),
        ({"name": "B", "references": "A"}, SetupError, "B.asmdef is not an assembly definition"),
        ("{", SetupError, "B.asmdef is not valid JSON"),
    ],
)
def test_a_bad_definition_is_named(divided, second, error, words):
    with pytest.raises(error, match=words):
        divided({"A.asmdef": {"name": "A", "references": ["B"]}, "A.cs": "", "B/B.asmdef": second, "B/B.cs": ""})
