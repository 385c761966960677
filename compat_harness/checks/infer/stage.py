"""The check's player. It starts at once, and waits for its scene while the plays are being written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from compat_harness.players import methods
from compat_harness.session.setup import Setup
from compat_harness.system import process

_WAITS_FOR = "ready"


@dataclass(frozen=True)
class Stage:
    folder: Path
    log: Path
    player: process.Child

    def begin(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        (self.folder / _WAITS_FOR).touch()


@contextmanager
def opened(setup: Setup) -> Iterator[Stage]:
    player, folder, log = setup.player, setup.folder / "infer", setup.folder / "player.log"
    folder.mkdir()
    if player.methods:
        (folder / methods.FOLDER).mkdir()
    command, environment = [*player.command, "--wait-for", _WAITS_FOR], process.loopback_environment()
    with process.started(command, log=log, cwd=folder, env=environment | player.environment) as running:
        yield Stage(folder, log, running)
