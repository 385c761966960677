"""What Unity's settings make of a package's C#: response files, references, .meta files and the Editor's version."""

import json
import tarfile

import pytest

from compat_harness.compatibility.names import parse_package
from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.packages import archives, by_name
from compat_harness.players.dotnet import build
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.provider import DotnetProvider
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.settings import Settings
from compat_harness.source.trees import FolderTree
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.support import working_package
from tests.support.repository import write
from tests.support.repository_memory import PACKAGE, RUNTIME, MemoryTree

pytestmark = pytest.mark.dotnet

STRICT = {"Project/Assets/csc.rsp": "-warnaserror+\n-warnaserror-:618"}
CSHARP_9 = "class A { System.Text.StringBuilder b = new(); }"
OTHER = {
    f"{RUNTIME}/Other/Other.asmdef": '{"name": "Other"}',
    f"{RUNTIME}/Other/B.cs": "namespace Tools { public class B { } }",
}


def compiled(code, files=None, **fields):
    package = {
        f"{PACKAGE}/package.json": '{"unity": "2020.3"}',
        f"{RUNTIME}/A.asmdef": json.dumps({"name": "A", **fields}),
        f"{RUNTIME}/A.cs": code,
    }
    with build.built(MemoryTree(package | (files or {})), Plan(), Progress()) as made:
        return made


@pytest.mark.parametrize(
    ("code", "files", "fields", "words"),
    [
        ("class A { void F() { int unused; } }", STRICT, {}, "CS0168.*csc.rsp makes"),
        ("class A { void F() { int x = 1;\n#if UNITY_EDITOR\nx.ToString();\n#endif\n} }", STRICT, {}, "CS0219"),
        ("#if EXTRA\nbroken\n#endif", {f"{RUNTIME}/csc.rsp": "-define:EXTRA"}, {}, "A.cs:2"),
        ("using Unity.Barracuda; class A { }", {}, {}, "does not list Unity.Barracuda under references"),
        ("class A { void F() { Unity.Mathematics.math.abs(1); } }", {}, {}, "does not list Unity.Mathematics"),
        ("using Tools; class A { void F() { new B(); } }", OTHER, {}, "does not list Other under references"),
        ("class A : UnityEngine.MonoBehaviour { }", {}, {"noEngineReferences": True}, "sets noEngineReferences"),
        ("using pb = global::Google.Protobuf;", {}, {"overrideReferences": True}, "does not take Google.Protobuf.dll"),
        ("using Grpc.Core;", {}, {"overrideReferences": True}, "does not take Grpc.Core.dll"),
    ],
)
def test_what_unity_would_refuse_is_broken(code, files, fields, words):
    with pytest.raises(BrokenCSharp, match=words):
        compiled(code, files, **fields)


def test_sound_code_is_not_accused_under_strict_settings():
    code = """
        using Grpc.Core; using Tools; using Unity.Barracuda;
        // using Unity.Sentis;
        #if UNITY_EDITOR
        using Unity.Mathematics;
        #endif
        class A : B
        {
            void UsedByAGap() { int seconds = 1; UnityEngine.Microphone.Start(null, false, seconds, 1); }
            void UsedUnderADefine()
            {
                int sent = 1;
        #if ENABLE_CLOUD_SERVICES_ANALYTICS
                sent.ToString();
        #endif
            }
            void ObsoleteOnlyHere() { new System.Net.WebClient(); }
        #pragma warning disable 168
            void Excused() { int unused; }
        }"""
    fields = {"overrideReferences": True, "precompiledReferences": ["Grpc.Core.dll"]}
    report = compiled(code, STRICT | OTHER, references=["Other", "Unity.Barracuda"], **fields).report
    assert [stub.declaration.name for stub in report.stubs] == ["A.UsedByAGap"]


def test_a_plugin_is_given_only_to_the_assemblies_that_take_it():
    library = (compiled("namespace Tools { public class B { } }", name="Kit").entry.path / "Kit.dll").read_bytes()
    plugin, code = {f"{PACKAGE}/Plugins/Kit.dll": library}, "using Tools; class A : B { }"
    explicit = plugin | {f"{PACKAGE}/Plugins/Kit.dll.meta": "PluginImporter:\n  isExplicitlyReferenced: 1\n"}

    assert compiled(code, plugin).report.stubs == []
    assert compiled(code, explicit, overrideReferences=True, precompiledReferences=["Kit.dll"]).report.stubs == []
    for files, fields in ((explicit, {}), (plugin, {"overrideReferences": True})):
        with pytest.raises(BrokenCSharp, match=r"does not take Kit\.dll"):
            compiled(code, files, **fields)


def test_arithmetic_is_checked_if_the_response_file_says_so():
    code = "class A { int F(int x) => x + 1; }"
    plain, checked = (compiled(code, files).entry.path / "A.dll" for files in ({}, {f"{RUNTIME}/csc.rsp": "-checked"}))
    # The instructions ldc.i4.1, add.ovf and ret.
    assert [b"\x17\xd6\x2a" in each.read_bytes() for each in (plain, checked)] == [False, True]


def test_a_later_language_that_a_response_file_asks_for_is_not_held_against_the_package():
    with pytest.raises(SetupError, match=r"may be no fault of its own.*CS8400"):
        compiled(CSHARP_9, {f"{RUNTIME}/csc.rsp": "-langversion:preview"})


def test_a_published_package_loses_what_has_no_meta_and_a_folder_does_not(tmp_path):
    files = {
        "package.json": "{}",
        "Runtime.meta": "",
        "Runtime/A.asmdef": '{"name": "A"}',
        "Runtime/A.asmdef.meta": "",
        "Runtime/A.cs": "class A { B b; }",
        "Runtime/A.cs.meta": "",
        "Runtime/B.cs": "class B { }",
        "Runtime/New/C.cs": "",
        "Runtime/New/C.cs.meta": "",
    }
    write(tmp_path / "package", files)
    write(tmp_path / "PackageCache/package@1", files)
    with tarfile.open(tmp_path / "package.tgz", "w:gz") as archive:
        archive.add(tmp_path / "package", "package")

    with build.built(FolderTree(tmp_path / "package", "local", PACKAGE), Plan(), Progress()) as made:
        assert made.report.stubs == []
    kept_by_unity = FolderTree(tmp_path / "PackageCache/package@1", "kept", PACKAGE)
    for tree in (archives.package_in(tmp_path / "package.tgz"), kept_by_unity):
        with (
            pytest.raises(BrokenCSharp, match="'B' could not be found") as raised,
            build.built(tree, Plan(), Progress()),
        ):
            pass
        assert f"Add {RUNTIME}/B.cs.meta and {RUNTIME}/New.meta." in raised.value.fix


def test_the_editor_of_the_users_project_decides_the_language(tmp_path):
    write(tmp_path / "Packages" / PACKAGE, working_package.package_files() | {"Runtime/A.cs": CSHARP_9})
    manifest = tmp_path / "Packages" / PACKAGE / "package.json"
    manifest.write_text(manifest.read_text().replace("2020.3", "2021.3"))
    write(tmp_path, {"ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2021.1.5f1\n"})
    write(tmp_path, {"Assets/Yard.unity": unity.HEADER + unity.agent()})
    package = by_name.resolve(parse_package(str(tmp_path)), None)

    with pytest.raises(BrokenCSharp, match="CS8400") as raised:
        DotnetProvider(Settings(), None, Progress()).prepare(package, CHOSEN_SCENE)
    assert "Unity 2021.1.5f1" in raised.value.fix
