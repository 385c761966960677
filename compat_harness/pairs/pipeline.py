"""The one way from pairs to a report: run each check, ask the catalogue, apply `expect`, and find who is at fault."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Protocol

from compat_harness.checks.check import Check
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.pairs import catalogued, control, expectations, explain, reach, side_by_side
from compat_harness.pairs.journal import Journal
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import blank_result
from compat_harness.results import Report, Result, Verdict
from compat_harness.settings.config_file import KnownBreak
from compat_harness.system import process

Listener = Callable[[Pair, list[Result]], None]


class RunsChecks(Protocol):
    """`Runner` runs real trainers. Tests replace it with scripted answers."""

    def run(self, pair: Pair, check: Check, *, alone: bool = False) -> Result: ...

    def importing(self, pair: Pair, checks: Sequence[Check]) -> AbstractContextManager[None]: ...


@dataclass
class Pipeline:
    resolver: Resolver
    runner: RunsChecks
    known_breaks: Sequence[KnownBreak] = ()
    # Usage errors that were found only after a check had begun, such as a scene that one revision lacks.
    usage_errors: list[UsageError] = field(default_factory=list)

    def test(
        self,
        pairs: Sequence[Pair],
        *,
        jobs: int = 1,
        journal: Journal | None = None,
        finished: Listener = lambda pair, results: None,
    ) -> Report:
        """Results are in the order of `pairs`. After an interruption the report holds those that had finished.

        Call `resolver.validate` first.
        """
        done: dict[Pair, list[Result]] = {}
        try:
            self._run_all(pairs, jobs, journal, done, finished)
            for pair, results in done.items():
                for position, result in enumerate(results):
                    results[position] = self._attributed(pair, result)
        except KeyboardInterrupt:
            process.interrupted.set()
        results = [result for pair in pairs for result in done.get(pair, [])]
        read = [result.evidence["findings"] for result in results if "findings" in result.evidence]
        findings = {str(finding): finding for each in read for finding in each}
        extra = {"findings": list(findings.values())} if read else {}
        return Report(results, interrupted=process.interrupted.is_set(), extra=extra)

    def test_one(self, pair: Pair) -> Report:
        """Like `test`, but an interrupted check has a result too, so that the report says what was asked."""
        report = self.test([pair])
        message, found = "Interrupted before there was a verdict.", {result.check: result for result in report.results}
        results = [
            found.get(check.name) or replace(blank_result(pair, check, self.resolver), message=message)
            for check in self.resolver.checks_of(pair)
        ]
        return replace(report, results=results) if report.interrupted else report

    def deciding_result(self, pair: Pair) -> Result:
        """The first check that fails or cannot be tested, else the first. No expectation is applied."""
        results: list[Result] = []
        for check in self.resolver.checks_of(pair):
            result = self.result_of(pair, check)
            results.append(control.excused_by_damage(pair, result, self.resolver) or result)
            # The catalogue may yet excuse an `echo` that fails.
            if results[-1].is_trouble and not check.scene.own_plan:
                break
        results = catalogued.applied(pair, results, self.resolver)
        ran = [result for result in results if result.verdict is not Verdict.SKIP] or results
        return next((result for result in ran if result.is_trouble), ran[0])

    def result_of(self, pair: Pair, check: Check) -> Result:
        """One check, with no expectation applied. A usage error becomes its result, so that other checks still run."""
        try:
            return self.runner.run(pair, check)
        except UsageError as error:
            self.usage_errors.append(error)
            return explain.from_error(blank_result(pair, check, self.resolver), error, "resolve", None)

    def _attributed(self, pair: Pair, result: Result) -> Result:
        """If the control run cannot be made, the result stands, with a note."""
        if result.from_catalogue:
            return result
        try:
            return control.attributed(pair, result, self.resolver, self.runner.run)
        except HarnessError as error:
            return replace(result, notes=[*result.notes, f"No control run could be made. {error.message}"])

    def _run_all(
        self,
        pairs: Sequence[Pair],
        jobs: int,
        journal: Journal | None,
        done: dict[Pair, list[Result]],
        finished: Listener,
    ) -> None:
        def run_pair(pair: Pair) -> Pair:
            checks, found = self.resolver.checks_of(pair), {}

            def run(check: Check) -> None:
                found[check.name] = self._recalled_or_run(pair, check, journal)

            def in_order() -> list[Result]:
                return [found[check.name] for check in checks if check.name in found]

            results = None
            try:
                to_run = [check for check in checks if not (journal and journal.has(pair, check))]
                with self.runner.importing(pair, to_run):
                    at_once = side_by_side.most_at_once(checks, self.resolver) if jobs == 1 else 1
                    side_by_side.run_each(checks, run, at_once)
                results = reach.joined(catalogued.applied(pair, in_order(), self.resolver))
            finally:
                done[pair] = expectations.applied(self.known_breaks, results or in_order())
            return pair

        workers = ThreadPoolExecutor(jobs)
        try:
            if jobs == 1:
                # In this thread, where a signal interrupts any wait. The worker makes the next pair's player meanwhile.
                for pair, following in zip_longest(pairs, pairs[1:]):
                    if following:
                        workers.submit(self._prepare, following, journal)
                    finished(run_pair(pair), done[pair])
            else:
                for future in as_completed([workers.submit(run_pair, pair) for pair in self._spread_out(pairs)]):
                    finished(future.result(), done[future.result()])
        except KeyboardInterrupt:
            process.interrupted.set()
            raise
        finally:
            workers.shutdown(cancel_futures=True)

    def _prepare(self, pair: Pair, journal: Journal | None) -> None:
        """Makes a pair's players early. An error here is ignored, and happens again when the pair runs."""
        provider = self.resolver.require_player()
        for check in self.resolver.checks_of(pair):
            if (
                pair.csharp
                and check.run
                and provider.can_hold(check.scene)
                and not (journal and journal.has(pair, check))
            ):
                provider.prepare(self.resolver.package_to_run(pair.csharp), check.scene)

    def _recalled_or_run(self, pair: Pair, check: Check, journal: Journal | None) -> Result:
        if journal is None:
            return self.result_of(pair, check)
        if recalled := journal.recall(pair, check):
            return recalled
        result = self.result_of(pair, check)
        journal.keep(pair, check, result)
        return result

    def _spread_out(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Keeps a trainer's pairs together, so that it is imported once.

        It separates pairs that are likely to share a run, since a worker would sit idle waiting for that run.
        """
        trainers = list(dict.fromkeys(pair.python for pair in pairs))
        earlier_alike: Counter[object] = Counter()
        rank = {}
        for pair in pairs:
            try:
                protocol = self.resolver.package(pair.csharp).protocol if pair.csharp else None
            except SetupError:
                protocol = None
            rank[pair] = (trainers.index(pair.python), earlier_alike[pair.python, protocol])
            earlier_alike[pair.python, protocol] += 1
        return sorted(pairs, key=rank.__getitem__)
