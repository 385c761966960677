"""Launches a player with no trainer, for just long enough to learn what it speaks."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.players import arguments
from compat_harness.session import log_copy, silence
from compat_harness.session.wire.record import Record
from compat_harness.settings import Settings
from compat_harness.system import limits, process

# How long to wait for more behaviours after the first has appeared.
_LISTEN_SECONDS = 3.0
_QUIT_SECONDS = 2.0


@dataclass(frozen=True)
class Heard:
    record: Record
    # None if it still ran at the end.
    status: int | None
    # Whether it exited before it was told to.
    left_early: bool
    patience: float


def listen(
    command: Sequence[str], settings: Settings, log: Path, environment: Mapping[str, str] | None = None
) -> Heard:
    """The player runs in the log's folder."""
    from compat_harness.session.wire import server
    from compat_harness.session.wire.listener import Listener

    limits.require_room_for_threads()
    listener, patience = Listener(), settings.timeout or silence.PLAYER_PATIENCE
    variables = process.loopback_environment() | dict(environment or {})
    with server.serving(listener.exchange) as port:
        words = [*command, *arguments.headless(settings)]
        # C# ignores the port flag that it does not know.
        for flag in dict.fromkeys(row.port_flag for row in catalog.packages()):
            words += [flag, str(port)]
        words += arguments.passed_on(settings)
        with process.started(words, log=log, cwd=log.parent, env=variables) as player:
            deadline = time.monotonic() + patience
            while player.wait(0) is None and time.monotonic() < deadline:
                record = listener.recorder.record()
                if record.links[0].hung_up_at:
                    break
                if record.behaviors:
                    deadline = min(deadline, time.monotonic() + _LISTEN_SECONDS)
            left_early = player.status is not None and not listener.recorder.record().links[0].hung_up_at
            listener.closing = True
            status = player.wait(_QUIT_SECONDS if listener.recorder.record().hello else 0)
    log_copy.write(settings, [log])
    return Heard(listener.recorder.record(), status, left_early, patience)
