"""Compares a generated repository's working tree with its last commit."""

from compat_harness.diff import compare
from compat_harness.source.repository import Repository
from tests.support.repository import edit

RUNTIME = "com.unity.ml-agents/Runtime"
ENVS = "ml-agents-envs/mlagents_envs"
TRAINERS = "ml-agents/mlagents/trainers"


def changes(root, old="HEAD", new=None):
    repository = Repository(root)
    after = repository.at(repository.resolve(new), new) if new else repository.working_tree
    return compare(repository.at(repository.resolve(old), old), after)


def kinds(findings, level="break", surface=None):
    return {f.kind for f in findings if f.level == level and surface in (None, f.surface)}


def the(findings, kind):
    found = [finding for finding in findings if finding.kind == kind]
    assert len(found) == 1, (kind, findings)
    return found[0]


def set_protocol(root, version, old="1.5.0"):
    edit(root, f"{RUNTIME}/Academy.cs", f'k_ApiVersion = "{old}"', f'k_ApiVersion = "{version}"')
    edit(root, f"{ENVS}/environment.py", f'API_VERSION = "{old}"', f'API_VERSION = "{version}"')
