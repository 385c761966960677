"""Runs a pair's checks at the same time, where they do not depend on each other."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from compat_harness.checks.check import Check
from compat_harness.pairs.resolver import Resolver
from compat_harness.players import arguments
from compat_harness.system import limits, process


def most_at_once(checks: Sequence[Check], resolver: Resolver) -> int:
    # Two revisions of the trainer take turns in one environment, and `-logFile` gets the log of the last check.
    must_take_turns = any(check.first_run for check in checks) or arguments.log_file(resolver.settings)
    return limits.runs_at_once() if resolver.provider.runs_side_by_side and not must_take_turns else 1


def run_each(checks: Sequence[Check], run: Callable[[Check], None], at_once: int) -> None:
    """A check that builds on another follows it, in the same thread."""
    lanes: dict[str, list[Check]] = {}
    for check in checks:
        lanes.setdefault((check.builds_on or check).name, []).append(check)

    def run_in_turn(lane: Sequence[Check]) -> None:
        for check in lane:
            process.stop_if_interrupted()
            run(check)

    if at_once == 1 or len(lanes) < 2:
        run_in_turn(checks)
        return
    with ThreadPoolExecutor(at_once) as workers:
        try:
            longest_first = sorted(lanes.values(), key=lambda lane: not lane[0].is_long)
            running = [workers.submit(run_in_turn, lane) for lane in longest_first]
            # On Windows, Ctrl-C cannot end a wait that has no timeout.
            while wait(running, timeout=0.2).not_done:
                pass
        except KeyboardInterrupt:
            process.interrupted.set()
            raise
    for lane in running:
        lane.result()
