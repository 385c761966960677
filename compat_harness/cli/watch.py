"""`--watch`: tests a pair again whenever its sources or configs change, until it is interrupted."""

import signal
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from compat_harness.cli import console, publish, wiring
from compat_harness.cli.progress import ConsoleProgress
from compat_harness.cli.streams import STOP_SIGNALS
from compat_harness.errors import Exit, HarnessError, SetupError
from compat_harness.jobs import watch
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.runner import blank_result
from compat_harness.reports import formats
from compat_harness.results import Report, Result
from compat_harness.system.forks import ForkServers


def again_and_again(
    python: str | None, csharp: str | None, flags: dict[str, Any], test: Callable[[Pair, Pipeline], Exit]
) -> Exit:
    progress, fork_servers = ConsoleProgress(), ForkServers()
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def read_afresh() -> tuple[Pair, Pipeline]:
        pipeline, _ = wiring.pipeline_for(flags, progress, fork_servers)
        return pipeline.resolver.complete(python, csharp), pipeline

    def now_watched() -> watch.Watched:
        return watched

    pair, pipeline = read_afresh()
    pipeline.resolver.check_names([pair])
    watched = watch.inputs_of(pair, pipeline.resolver)
    watched.require_some()
    our_own = [pipeline.resolver.settings.output, *(flags[name] for name in formats.RENDERERS if flags.get(name))]
    asked = _blank_results(pair, pipeline)
    tested = None
    for _ in watch.edits(now_watched, our_own):
        try:
            saved = {file: watch.stamp(file) for file in watched.files}
            pair, pipeline = read_afresh()
            watched |= watch.inputs_of(pair, pipeline.resolver)
            asked = _blank_results(pair, pipeline)
            code = pipeline.resolver.code_of(pair)
            # A project's scenes, scripts and models are no part of `code`.
            is_a_project = pair.csharp and pipeline.resolver.project_folder(pair.csharp)
            if code is not None and (code, saved) == tested and not is_a_project:
                continue
            tested = code, saved
            if test(pair, pipeline) is Exit.INTERRUPTED:
                break
        except (HarnessError, OSError) as error:  # The next edit may mend it.
            tested = None
            _publish_untested(asked, error, flags)
        # Signals are ignored while reports are written.
        for number, handler in handlers.items():
            signal.signal(number, handler)
        console.say("\nWatching for edits. Ctrl-C ends it.", err=True)
    return Exit.INTERRUPTED


def _blank_results(pair: Pair, pipeline: Pipeline) -> list[Result]:
    return [blank_result(pair, check, pipeline.resolver) for check in pipeline.resolver.checks_of(pair)]


def _publish_untested(asked: list[Result], cause: HarnessError | OSError, flags: dict[str, Any]) -> None:
    """No report may go on showing the verdict on what was there before."""
    error = cause if isinstance(cause, HarnessError) else SetupError(f"The pair could not be read: {cause}.")
    results = [replace(blank, message=error.message, fix=error.fix, stage="resolve") for blank in asked]
    publish.publish(Report(results), flags, lambda _: console.show_error(error))
