"""What cannot be read is named as unread: never as removed, and never passed over."""

import pytest

from compat_harness.source.repository import Repository
from tests.support.repository import commit, edit, git
from tests.support.repository_diff import between, kinds, the
from tests.support.repository_memory import ENVS, RUNTIME, TRAINERS


def unread_surfaces(findings):
    return {finding.surface for finding in findings if finding.kind == "unread"}


def changes(root, old="HEAD", new=None):
    repository = Repository(root)
    after = repository.at(repository.resolve(new), new) if new else repository.working_tree
    return between(repository.at(repository.resolve(old), old), after)


def make_submodule(repo, folder):
    git(repo, "rm", "-r", "--quiet", folder)
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{folder}")
    (repo / folder).mkdir()
    commit(repo, "Make it a submodule")


@pytest.mark.parametrize("revisions", [("HEAD~", "HEAD"), ("HEAD", "HEAD~"), ("HEAD", "HEAD"), ("HEAD~", None)])
def test_a_submodule(repo, revisions):
    make_submodule(repo, "com.unity.ml-agents")
    found = changes(repo, *revisions)
    assert unread_surfaces(found) == {"requirements", "wire", "model", "demo", "csharp-api"}
    assert all(f.level == "warning" and "is a submodule" in f.message for f in found)


def test_the_python_beside_a_submodule_is_still_read(repo):
    make_submodule(repo, "com.unity.ml-agents")
    edit(repo, f"{ENVS}/environment.py", '"--mlagents-port"', '"--trainer-port"')
    assert kinds(changes(repo)) == {"port-flag", "unbumped-protocol"}


def test_a_gym_wrapper_in_a_submodule(repo):
    make_submodule(repo, "gym-unity")
    assert [(f.surface, f.kind) for f in changes(repo, "HEAD~", "HEAD")] == [("python-api", "unread")]


@pytest.mark.parametrize(
    ("path", "surface"),
    [
        (f"{RUNTIME}/Academy.cs", "wire"),
        (f"{RUNTIME}/Agent.cs", "csharp-api"),
        (f"{RUNTIME}/Grpc/CommunicatorObjects/AgentInfo.cs", "wire"),
        (f"{ENVS}/base_env.py", "python-api"),
        (f"{TRAINERS}/settings.py", "config"),
        (f"{TRAINERS}/cli_utils.py", "cli"),
    ],
)
def test_an_object_that_the_clone_lacks(draft, path, surface):
    draft.write({path: None})
    found = draft.changes()
    assert {finding.kind for finding in found} == {"unread"}
    assert any(f.surface == surface and path in f.message for f in found)


@pytest.mark.parametrize(
    ("path", "surface"),
    [
        (f"{RUNTIME}/Grpc/CommunicatorObjects/AgentInfo.cs", "wire"),
        (f"{RUNTIME}/Grpc/CommunicatorObjects/UnityToExternal.cs", "wire"),
        (f"{RUNTIME}/Communicator/UnityRLCapabilities.cs", "wire"),
        (f"{RUNTIME}/Inference/TensorNames.cs", "model"),
        (f"{ENVS}/communicator_objects/command_pb2.py", "wire"),
        (f"{TRAINERS}/settings.py", "config"),
        (f"{TRAINERS}/cli_utils.py", "cli"),
    ],
)
def test_a_missing_file(draft, path, surface):
    draft.remove(path)
    found = draft.changes()
    assert unread_surfaces(found) == {surface}
    assert not kinds(found, surface=surface)


@pytest.mark.parametrize(
    ("path", "surface"),
    [
        (f"{RUNTIME}/Agent.cs", "csharp-api"),
        (f"{ENVS}/base_env.py", "python-api"),
        (f"{ENVS}/rpc_utils.py", "wire"),
        (f"{TRAINERS}/settings.py", "config"),
        ("protobuf-definitions/proto/mlagents_envs/communicator_objects/header.proto", "wire"),
    ],
)
def test_a_file_that_does_not_parse(draft, path, surface):
    draft.write({path: draft.tree.read(path) + b"\nclass {{{ \xff"})
    found = draft.changes()
    assert surface in unread_surfaces(found)
    assert not kinds(found)


def test_a_constant_with_an_unknown_name(draft):
    draft.edit(f"{RUNTIME}/Academy.cs", "k_ApiVersion", "k_Dialect")
    assert "protocol version" in the(draft.changes(), "unread").message


def test_a_tree_with_nothing_known_in_it(draft):
    for folder in ("com.unity.ml-agents", "ml-agents", "ml-agents-envs", "gym-unity", "protobuf-definitions"):
        draft.remove(folder)
    found = draft.changes()
    assert {finding.kind for finding in found} == {"unread"}
    assert unread_surfaces(found) == {"wire", "model", "demo", "cli", "config", "python-api", "csharp-api"}
