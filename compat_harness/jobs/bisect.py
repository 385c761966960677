"""Finds the first release or commit of one side that breaks a pair."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from compat_harness.config.settings import GIT_PREFIX, LOCAL
from compat_harness.diff import Finding
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.jobs import diff, search
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.runner import Runner
from compat_harness.releases import catalog, selection
from compat_harness.releases.selection import Side
from compat_harness.results import Result, Verdict
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit


@dataclass(frozen=True)
class Span:
    """The revisions after the good end, each with its parents, parents first. The last is the bad end."""

    good: str
    parents: dict[str, list[str]]
    content: Callable[[str], object]
    of_commits: bool
    # Where the good end branched off, if the bad end does not descend from it.
    fork: str | None = None

    @property
    def bad(self) -> str:
        return list(self.parents)[-1]


@dataclass
class Search:
    side: Side
    span: Span
    fixed: str | None
    runner: Runner
    tested: Callable[[Result], None]
    runs: dict[str, Result] = field(default_factory=dict)
    candidates: list[str] = field(default_factory=list)

    def run(self) -> None:
        span = self.span
        self._verify(span.good, "The good end", Verdict.PASS)
        self._verify(span.bad, "The bad end", Verdict.FAIL)
        if span.fork and span.content(span.fork) != span.content(span.good):
            self._verify(span.fork, "The ends are on different branches, and their merge base", Verdict.PASS)
        self.candidates = search.first_bad(span.parents, span.content, self._answer)

    def evidence(self) -> Result:
        """The run that shows the last candidate to be bad."""
        wanted = self.span.content(self.candidates[-1])
        return next(result for name, result in self.runs.items() if self.span.content(name) == wanted)

    def findings(self) -> list[Finding]:
        """The diff across all the candidates."""
        before = next(iter(self.span.parents[self.candidates[0]]), self.span.good)
        # A trainer's release is what PyPI holds, whether or not this repository has a tag for it.
        repository = self.runner.repository if self.span.of_commits or self.side == "csharp" else None
        try:
            return diff.diff(repository, before, self.candidates[-1]).findings
        except HarnessError as error:
            self.runner.progress.note(f"The diff could not be made. {error.message}")
            return []

    def _verify(self, revision: str, role: str, wanted: Verdict) -> None:
        result = self._test(revision)
        if result.verdict is wanted:
            return
        if result.verdict in (Verdict.ERROR, Verdict.SKIP):
            raise SetupError(f"{role}, {revision}, could not be tested. {result.message}", fix=result.fix)
        raise UsageError(
            f"{role}, {revision}, is not {'good' if wanted is Verdict.PASS else 'bad'}: "
            f"{result.outcome}. {result.message}",
            fix="--good must pass and --bad must fail, with the same other side and --check.",
        )

    def _answer(self, revision: str) -> search.Answer:
        result, target = self._test(revision), self.runs[self.span.bad]
        if result.verdict is Verdict.PASS:
            return "good"
        return "bad" if result.verdict is Verdict.FAIL and result.reason is target.reason else "skip"

    def _test(self, revision: str) -> Result:
        """The first check that does not pass stands for the revision."""
        if self.side == "csharp":
            pair = Pair(self.fixed or LOCAL, revision)
        else:
            is_ref = self.span.of_commits and revision != LOCAL
            pair = Pair(f"{GIT_PREFIX}{revision}" if is_ref else revision, self.fixed)
        for check in self.runner.settings.check:
            result = self.runner.run_or_error(pair, check)
            if result.verdict is not Verdict.PASS:
                break
        self.runs[revision] = result
        self.tested(result)
        return result


def span_between(good: str, bad: str, side: Side, runner: Runner) -> Span:
    releases = selection.expand(selection.ALL, side)
    ends = [selection.canonical(end, side) for end in (good, bad)]
    if ends[0] == ends[1]:
        raise UsageError("--good and --bad name the same revision.")
    if all(end in releases for end in ends):
        start, stop = map(releases.index, ends)
        chain = releases[start : stop + 1] if start < stop else releases[stop : start + 1][::-1]
        return Span(chain[0], {name: [parent] for parent, name in pairwise(chain)}, str, False)
    if runner.repository is None:
        unknown = next(end for end in ends if end not in releases)
        raise UsageError(
            f"{unknown!r} is not a release, and a search of commits needs an ML-Agents repository.",
            fix=f"{catalog.suggestion(unknown, releases)} For a repository, give --repo.",
        )
    read_by_trainer = (places.ENVS_DISTRIBUTION, places.TRAINER_DISTRIBUTION, *places.TRAINER_CONFIGS)
    gym = (places.GYM_DISTRIBUTION,) if "gym" in runner.settings.check else ()
    return _commits(good, bad, runner.repository, read_by_trainer + gym if side == "python" else places.CSHARP_FOLDERS)


def _commits(good: str, bad: str, repository: Repository, side_places: tuple[str, ...]) -> Span:
    ends_in_tree = bad.strip().lower() == LOCAL
    start, stop = (
        find_commit(repository, end.strip().removeprefix(GIT_PREFIX)) for end in (good, "HEAD" if ends_in_tree else bad)
    )
    parents = repository.history(stop, after=start)
    if ends_in_tree and any(path.startswith(side_places) for path in repository.uncommitted()):
        parents[LOCAL] = [stop]
    fork = repository.merge_base(start, stop)
    if not parents or fork is None:
        raise UsageError(f"{bad} does not come after {good} in this history.", fix="--good is the older end.")

    @cache
    def content(commit: str) -> object:
        return LOCAL if commit == LOCAL else tuple(repository.object_id(commit, place) for place in side_places)

    return Span(start, parents, content, True, fork if fork != start else None)
