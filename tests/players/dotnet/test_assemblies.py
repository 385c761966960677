"""How a package's files are divided into the assemblies of a player."""

import json

import pytest

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.players.dotnet import assemblies
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.imported import Imported
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from tests.support.repository import write
from tests.support.repository_memory import MemoryTree
from tests.support.systems import needs_links

ONE = {"A.asmdef": {"name": "A"}, "A.cs": ""}


@pytest.fixture
def divided(tmp_path):
    def divide(files, unity="2019.4", project=None):
        runtime = {f"Runtime/{path}": json.dumps(it) if isinstance(it, dict) else it for path, it in files.items()}
        manifest = {"name": "ours", "version": "2.1.0-exp.1", "unity": unity, "dependencies": {"needed": "1.2.3"}}
        write(tmp_path / "package", {"package.json": json.dumps(manifest), **runtime})
        tree = FolderTree(tmp_path / "package", "local", places.PACKAGE)
        return assemblies.divided(Imported(tree), CompilerSettings.of(tree, project=project and MemoryTree(project)))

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


@pytest.mark.parametrize(("unity", "language"), [("2020.1", "7.3"), ("2020.2", "8"), ("2021.1", "8"), ("2021.2", "9")])
def test_the_language_is_that_of_the_packages_unity(divided, unity, language):
    assert [each.language for each in divided(ONE, unity)] == [language]


@pytest.mark.parametrize("reference", ["A", "GUID:abc123"])
def test_an_asmref_adds_its_folder_to_an_assembly_from_anywhere_in_the_package(divided, reference):
    files = {
        "A.asmdef.meta": "guid: abc123",
        "Inner/B.asmdef": {"name": "B"},
        "Inner/B.cs": "",
        "Inner/Back/Back.asmref": {"reference": reference},
        "Inner/Back/C.cs": "",
        "../Extra/Extra.asmref": {"reference": reference},
        "../Extra/D.cs": "",
        "../Unclaimed/E.cs": "",
    }
    assert contents(divided(ONE | files)) == [("A", ["D.cs", "A.cs", "C.cs"], ()), ("B", ["B.cs"], ())]


@needs_links
def test_a_linked_folder_is_compiled_and_a_link_to_nothing_is_no_verdict(divided, tmp_path):
    divided(ONE)
    (tmp_path / "package/Runtime/Shared").symlink_to(tmp_path / "shared")
    with pytest.raises(SetupError, match="Runtime/Shared is a link"):
        divided(ONE)

    write(tmp_path, {"shared/B.cs": ""})

    assert contents(divided(ONE)) == [("A", ["A.cs", "B.cs"], ())]


def with_define(name, expression):
    entry = {"name": name, "expression": expression, "define": "WANTED"}
    return ONE | {"A.asmdef": {"name": "A", "versionDefines": [entry]}}


@pytest.mark.parametrize(
    ("name", "expression", "is_defined"),
    [
        ("Unity", "2019.3", True),
        ("Unity", "2019.4.1f1", False),
        ("Unity", "[2019.4.0b2,2020)", True),
        ("Unity", "[2017,2019)", False),
        ("needed", "", True),
        ("needed", "1.10", False),
        ("needed", "[1.2.3]", True),
        ("needed", "(1.2.3,2]", False),
        ("needed", "[1,1.2.3]", True),
        ("ours", "2.1.0", False),
        ("ours", "2.1.0-exp.1", True),
        ("absent", "", False),
        ("com.unity.modules.audio", "1.0.0", True),
    ],
)
def test_a_version_define_follows_its_expression(divided, name, expression, is_defined):
    assert ("WANTED" in divided(with_define(name, expression))[0].defines) is is_defined


def test_a_project_decides_the_versions_of_packages_and_adds_its_defines(divided):
    project = {
        "Packages/manifest.json": '{"dependencies": {"needed": "2.0.0", "com.unity.burst": "1.4.0"}}',
        "Packages/packages-lock.json": '{"dependencies": {"com.unity.burst": {"version": "1.6.0"}}}',
        "ProjectSettings/ProjectSettings.asset": "  scriptingDefineSymbols:\r\n    7: ANDROID\r\n    1: ONE;TWO\r\n",
    }
    asked = [("needed", "2"), ("com.unity.burst", "1.6"), ("com.unity.modules.audio", "")]
    found = [set(divided(with_define(*each), project=project)[0].defines) for each in asked]

    assert ["WANTED" in defines for defines in found] == [True, True, False]
    assert found[0] & {"ONE", "TWO", "ANDROID"} == {"ONE", "TWO"}


def test_a_response_file_beside_the_definition_takes_the_place_of_the_projects(divided):
    project = {"Assets/csc.rsp": "-define:WIDE -warnaserror:168,CS0219 -nowarn:0219"}
    own = '# -define:NOT\r\n/d:"ONE;TWO" -unsafe -langversion:7.2 -warnaserror+ -warn:1 -r:System.Net.Http.dll'
    inner = {"B/B.asmdef": {"name": "B", "defineConstraints": ["TWO"]}, "B/B.cs": "", "B/csc.rsp": own}
    a, b = divided(ONE | inner, project=project)

    assert (a.defines[-1], a.fatal_warnings, a.allow_unsafe, a.language) == ("WIDE", ("CS0168",), False, "7.3")
    assert (b.fatal_warnings, b.allow_unsafe, b.language) == (("CS1030", "CS4014"), True, "7.2")
    assert set(b.defines) & {"ONE", "TWO", "NOT", "WIDE"} == {"ONE", "TWO"}


@pytest.mark.parametrize(
    ("files", "error", "words"),
    [
        (ONE | {"../package.json": '{"unity": "2020.3",}'}, SetupError, "package.json in local is not valid JSON"),
        (ONE | {"csc.rsp": "-analyzer:Rules.dll"}, SetupError, "csc.rsp gives the compiler -analyzer:Rules.dll"),
        (ONE | {"B/B.asmref": {"reference": "Else"}}, SetupError, "does not define, Else"),
        (ONE | {"B.asmref": {"reference": "A"}}, BrokenCSharp, "are in one folder"),
        ({"A.cs": ""}, SetupError, "No .asmdef claims"),
        (with_define("needed", "[1.0, 2.0)"), SetupError, "no range of versions"),
        (with_define("com.unity.burst", "1.6"), SetupError, "its version is not known"),
    ],
)
def test_settings_that_unity_refuses_or_that_we_cannot_follow_are_named(divided, files, error, words):
    with pytest.raises(error, match=words):
        divided(files)


def test_a_projects_scripts_get_only_the_assemblies_that_are_referenced_automatically():
    definition = json.dumps({"name": "A", "autoReferenced": False})
    runtime = places.CSHARP_ROOTS[0]
    tree = MemoryTree({f"{runtime}/A.asmdef": definition, f"{runtime}/A.cs": "", "Project/Assets/Game.cs": ""})
    found = assemblies.divided(Imported(tree), CompilerSettings.of(tree), ["Project/Assets/Game.cs"])
    assert contents(found) == [("A", ["A.cs"], ()), ("Assembly-CSharp", ["Game.cs"], ())]


@pytest.mark.parametrize(
    ("second", "error", "words"),
    [
        ({"name": "A"}, BrokenCSharp, "both define the assembly A"),
        ({"name": "B", "references": ["A"]}, BrokenCSharp, "reference each other"),
        ({"name": "../B"}, SetupError, "B.asmdef is not an assembly definition"),
        ({"name": "B", "references": "A"}, SetupError, "B.asmdef is not an assembly definition"),
        ({"name": "B", "references": ["C", "C"]}, BrokenCSharp, "references C twice"),
        (
            {"name": "B", "includePlatforms": ["iOS"], "excludePlatforms": ["WSA"]},
            BrokenCSharp,
            "includes and excludes",
        ),
        ("{", SetupError, "B.asmdef is not valid JSON"),
    ],
)
def test_a_bad_definition_is_named(divided, second, error, words):
    with pytest.raises(error, match=words):
        divided({"A.asmdef": {"name": "A", "references": ["B"]}, "A.cs": "", "B/B.asmdef": second, "B/B.cs": ""})
