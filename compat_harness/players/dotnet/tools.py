"""What every build needs. It is set up for a command's first build, and kept until the command ends."""

import atexit
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from compat_harness.players.dotnet import roslyn, stand_ins, toolchain
from compat_harness.system import cache
from compat_harness.system.progress import Progress


@dataclass(frozen=True)
class Tools:
    driver: roslyn.Driver
    stand_ins: cache.Entry


_setting_up = threading.Lock()
_by_cache: dict[Path, Tools] = {}


def of_this_command(progress: Progress) -> Tools:
    with _setting_up, ExitStack() as held:
        if cache.root() not in _by_cache:
            sdk = held.enter_context(toolchain.held(progress))
            driver = held.enter_context(roslyn.driver(sdk, progress))
            _by_cache[cache.root()] = Tools(driver, held.enter_context(stand_ins.held(driver, progress)))
            atexit.register(held.pop_all().close)
        return _by_cache[cache.root()]
