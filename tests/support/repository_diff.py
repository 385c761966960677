"""Compares an edited revision with what it was, all in memory."""

from compat_harness.diff import compare
from compat_harness.diff.revision import Revision
from tests.support.repository_memory import ENVS, RUNTIME, release


class Draft:
    """A generated release, with the edits made to it since the last `commit`."""

    def __init__(self):
        self.checkout("release_19")

    def checkout(self, tag):
        self.committed = self.tree = release(tag)

    def commit(self):
        self.committed = self.tree

    def edit(self, path, old, new):
        self.tree = self.tree.edited(path, old, new)

    def write(self, files):
        self.tree = self.tree.written(files)

    def remove(self, *places):
        self.tree = self.tree.without(*places)

    def move(self, old, new):
        self.tree = self.tree.moved(old, new)

    def regenerate(self, change, sides=("csharp", "python", "proto")):
        self.tree = self.tree.regenerated(change, sides)

    def set_protocol(self, version, old="1.5.0"):
        self.edit(f"{RUNTIME}/Academy.cs", f'k_ApiVersion = "{old}"', f'k_ApiVersion = "{version}"')
        self.edit(f"{ENVS}/environment.py", f'API_VERSION = "{old}"', f'API_VERSION = "{version}"')

    def changes(self):
        return between(self.committed, self.tree)


def between(old, new):
    """Each is a tree or a tag."""
    trees = (release(each) if isinstance(each, str) else each for each in (old, new))
    return compare(*map(Revision.of, trees))


def kinds(findings, level="break", surface=None):
    return {f.kind for f in findings if f.level == level and surface in (None, f.surface)}


def the(findings, kind):
    found = [finding for finding in findings if finding.kind == kind]
    assert len(found) == 1, (kind, findings)
    return found[0]
