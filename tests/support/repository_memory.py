"""A generated revision that is kept in memory, for tests that need no git."""

from compat_harness.source.trees import Tree
from tests.support import repository

PACKAGE = "com.unity.ml-agents"
RUNTIME = f"{PACKAGE}/Runtime"
ENVS = "ml-agents-envs/mlagents_envs"
TRAINERS = "ml-agents/mlagents/trainers"


class MemoryTree(Tree):
    """Each method that changes something returns a new tree. A file whose content is None is listed but lost."""

    def __init__(self, files, label="edited"):
        self.files = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
        self.label = label

    def paths(self, *places):
        folders = tuple(f"{place}/" for place in places)
        return sorted(path for path in self.files if path in places or path.startswith(folders))

    def read(self, path):
        return self.files.get(path)

    def export(self, places, destination):
        repository.write(destination, {path: self.files[path] for path in self.paths(*places)})

    def written(self, files):
        return MemoryTree(self.files | files)

    def edited(self, path, old, new):
        text = self.text(path)
        assert old in text, f"{path} does not hold {old!r}"
        return self.written({path: text.replace(old, new)})

    def without(self, *places):
        gone = set(self.paths(*places))
        assert gone, f"There is nothing in {places}"
        return MemoryTree({path: content for path, content in self.files.items() if path not in gone})

    def moved(self, old, new):
        moved = {new + path.removeprefix(old): self.files[path] for path in self.paths(old)}
        return self.without(old).written(moved)

    def regenerated(self, change, sides=("csharp", "python", "proto")):
        return self.written(repository.regenerated(self, change, sides))


def release(tag="release_19"):
    return MemoryTree(repository.files_of(tag), tag)
