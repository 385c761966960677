"""Python sources as they were at one moment, so that an edit during a run changes nothing."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.source.trees import Tree
from compat_harness.system.text import listed, size

# Upstream's three distributions come to about 5 MB together.
MAX_BYTES = 64_000_000


@dataclass(frozen=True)
class Sources:
    files: dict[str, bytes] = field(repr=False)
    digest: str
    left_out: tuple[str, ...]

    @classmethod
    def of(cls, files: dict[str, bytes], left_out: Iterable[str] = ()) -> "Sources":
        digest = hashlib.sha256()
        for path in sorted(files):
            digest.update(ascii(path).encode() + hashlib.sha256(files[path]).digest())
        return cls(files, digest.hexdigest(), tuple(sorted(left_out)))

    def notes(self, owner: str) -> tuple[str, ...]:
        if not self.left_out:
            return ()
        return (f"Only {size(MAX_BYTES)} of {owner} is copied, so these files were left out: {listed(self.left_out)}.",)

    def write(self, folder: Path, previous: Iterable[str] = ()) -> None:
        """Bring a copy that holds the `previous` files up to date, keeping the bytecode of those that are the same."""
        for name in [*previous, *self.files]:
            file = folder / name
            wanted = self.files.get(name)
            present = file.read_bytes() if file.is_file() else None
            if wanted == present:
                continue
            # Python compares only a source's size and whole seconds with its bytecode, and could miss a quick edit.
            for bytecode in (file.parent / "__pycache__").glob(f"{file.stem}.*.pyc"):
                bytecode.unlink()
            if wanted is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(wanted)


def read(tree: Tree, paths: Iterable[str]) -> Sources:
    """As many of the files as fit within the limit: modules first, and then the smallest."""
    sizes = {path: tree.size(path) for path in paths}
    room = MAX_BYTES
    files, left_out = {}, []
    for path in sorted(sizes, key=lambda path: (not path.endswith(".py"), sizes[path], path)):
        if sizes[path] > room:
            left_out.append(path)
        elif (content := tree.read(path)) is not None:
            files[path] = content
            room -= len(content)
    return Sources.of(files, left_out)
