import pytest

from compat_harness.compatibility.names import parse_package
from compat_harness.declarations.logic import changed_logic
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.jobs.diff import diff
from compat_harness.players.player import CHOSEN_SCENE
from tests.support import scripted
from tests.support.repository import edit
from tests.support.repository_memory import ENVS, RUNTIME, MemoryTree

CSHARP = """\
class Link
{
    int m_Count;
    int m_Limit = 3;
    public void Send(Message msg, int size)
    {
        var total = size + m_Count;
        if (total > m_Limit)
        {
            Debug.LogWarning($"Too many: {total}");
            throw new UnityAgentsException("Too many");
        }
        if (size > 0) msg.Write(new Part { size = size });
        Close();
    }
    void Close() { m_Count = 0; }
}
"""
PYTHON = """\
class Link:
    def send(self, msg, size: int):
        total = size + self._count
        if total > 3:
            logger.warning(f"Too many: {total}")
            raise UnityException("Too many")
        msg.write(size=size)
        self._close()

    def _close(self):
        self._count = 0
"""


def changes(declarations, path, source, old, new):
    tree = MemoryTree({path: source})
    found = changed_logic(declarations(tree), declarations(tree.edited(path, old, new)))
    return [(change.method, change.line) for change in found]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("Too many", "Over the limit", []),
        ("Close();", 'Debug.Log("Closing"); Close(); // Why.', []),
        ("    void Close() {", "    /// <summary>Ends it.</summary>\n    void Close() { /// Now.\n", []),
        ("m_Count", "m_Sent", []),
        ("total", "sum", []),
        ("Close", "Finish", []),
        ("msg.Write(new Part { size = size });", "{ msg.Write(new Part { size = size }); }", []),
        ("public void Send", "internal void Send", []),
        ("    void Close", "    public int Spare() => 1;\n    void Close", []),
        ("size + m_Count", "size - m_Count", [("Link.Send", 7)]),
        ("size + m_Count", "size + m_Limit", [("Link.Send", 7)]),
        ("m_Limit = 3", "m_Limit = 4", [("Link.m_Limit", 4)]),
        ("{ size = size }", "{ count = size }", [("Link.Send", 13)]),
        (
            "msg.Write(new Part { size = size });\n        Close();",
            "{ msg.Write(new Part { size = size }); Close(); }",
            [("Link.Send", 13)],
        ),
        ("Close();", "Debug.Log(msg.ReadInt32()); Close();", [("Link.Send", 14)]),
        ("    void Close", "    void Awake() { m_Count = 1; }\n    void Close", [("Link.Awake", 16)]),
        ("        Close();", "#if UNITY_EDITOR\nClose();\n#endif", [("#if", 14)]),
    ],
)
def test_csharp(old, new, found):
    assert changes(PackageDeclarations, f"{RUNTIME}/Communicator/Link.cs", CSHARP, old, new) == found


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("Too many", "Over the limit", []),
        ("_count", "_sent", []),
        ("total", "both", []),
        ("_close", "_finish", []),
        ("size: int):", 'size: float):\n        """Why."""', []),
        ("total > 3", "total > 4", [("Link.send", 4)]),
        ("size=size", "count=size", [("Link.send", 7)]),
        ("UnityException", "KeyError", [("Link.send", 6)]),
        ("        msg.write", "            msg.write", [("Link.send", 7)]),
        ("_count = 0", "_count = 1", [("Link._close", 11)]),
    ],
)
def test_python(old, new, found):
    assert changes(TrainerDeclarations, f"{ENVS}/rpc_utils.py", PYTHON, old, new) == found


def test_diff_and_the_simulated_player_name_the_same_changed_file(repo):
    path = f"{RUNTIME}/Policies/BehaviorParameters.cs"
    edit(repo, path, "string m_BehaviorName;", 'string m_BehaviorName = "Other";')
    resolver = scripted.pipeline(repo=repo).resolver
    with resolver.provider.provide(resolver.package(parse_package("local")), CHOSEN_SCENE) as player:
        assert path in player.blind_spots[0]
    assert [finding.where for finding in diff(resolver.repository, "release_19").findings] == [path]
