"""`--watch`: tests a pair again whenever its sources change, until it is interrupted."""

import signal
from collections.abc import Callable
from typing import Any

from compat_harness.cli import STOP_SIGNALS, console, wiring
from compat_harness.errors import Exit, HarnessError
from compat_harness.jobs import watch
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.system.forks import ForkServers


def again_and_again(
    python: str | None, csharp: str | None, flags: dict[str, Any], test: Callable[[Pair, Pipeline], Exit]
) -> Exit:
    progress, fork_servers = console.ConsoleProgress(), ForkServers()
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def read_afresh() -> tuple[Pair, Pipeline]:
        pipeline, _ = wiring.pipeline_for(flags, progress, fork_servers)
        return pipeline.resolver.complete(python, csharp), pipeline

    pair, pipeline = read_afresh()
    pipeline.resolver.check_names([pair])
    tested = None
    for _ in watch.edits(watch.folders_of(pair, pipeline.resolver), pipeline.resolver.settings.output):
        try:
            pair, pipeline = read_afresh()
            code = pipeline.resolver.code_of(pair)
            if code is not None and code == tested:
                continue
            tested = code
            if test(pair, pipeline) is Exit.INTERRUPTED:
                break
        except HarnessError as error:  # The next edit may mend it.
            console.show_error(error)
        # Signals are ignored while reports are written.
        for number, handler in handlers.items():
            signal.signal(number, handler)
        console.say("\nWatching for edits. Ctrl-C ends it.", err=True)
    return Exit.INTERRUPTED
