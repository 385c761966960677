"""Takes assemblies from earlier builds, so that a new scene or an edit compiles only what comes after it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from compat_harness.players.dotnet import roslyn
from compat_harness.system import cache

_FACT = "assemblies"


class Reuse:
    def __init__(self, common_inputs: object, assemblies: Sequence[roslyn.Assembly]) -> None:
        # Each key covers an assembly and all that are compiled before it.
        self.key = cache.fingerprint(common_inputs)
        self._by_key = {}
        for assembly in assemblies:
            self.key = cache.fingerprint([self.key, assembly.inputs])
            self._by_key[self.key] = assembly

    def copy_into(self, folder: Path) -> None:
        """Locks no other entry. One may be removed or damaged at any time, so its files are checked by digest."""
        wanted = set(self._by_key)
        for entry in cache.entries("players"):
            offered = (entry.facts() or {}).get(_FACT, {})
            for key in wanted & offered.keys():
                files = _outputs(self._by_key[key], entry.path)
                if roslyn.digests(files) == offered[key]:
                    wanted.remove(key)
                    for name, content in files.items():
                        (folder / name).write_bytes(content)

    def facts(self, folder: Path) -> cache.Facts:
        """The record by which later builds can reuse the assemblies in `folder`."""
        built = {key: _outputs(assembly, folder) for key, assembly in self._by_key.items()}
        return {_FACT: {key: roslyn.digests(files) for key, files in built.items() if files}}


def _outputs(assembly: roslyn.Assembly, folder: Path) -> dict[str, bytes]:
    """All its files, or none."""
    with suppress(OSError):
        return {name: (folder / name).read_bytes() for name in assembly.outputs}
    return {}
