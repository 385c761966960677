"""Finds the first release or commit of one side that breaks a pair."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from compat_harness.compatibility import catalog, selection
from compat_harness.compatibility.names import GIT_PREFIX, LOCAL, parse_package, parse_trainer
from compat_harness.compatibility.selection import Side
from compat_harness.diff import Finding
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.jobs import diff, search
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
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
    # The other side as it was named, if it was.
    fixed: str | None
    pipeline: Pipeline
    tested: Callable[[Result], None]
    runs: dict[str, Result] = field(default_factory=dict)
    candidates: list[str] = field(default_factory=list)

    def run(self) -> None:
        span = self.span
        # Releases may lie in different places, and one player must serve them all.
        revisions = [span.good] if span.of_commits else [span.good, *span.parents]
        self.pipeline.resolver.validate([self._pair(revision) for revision in revisions])
        self._verify(span.good, "The good end", Verdict.PASS)
        self._verify(span.bad, "The bad end", Verdict.FAIL)
        if span.fork and span.content(span.fork) != span.content(span.good):
            self._verify(span.fork, "The ends are on different branches, and their merge base", Verdict.PASS)
        self.candidates = search.first_bad(span.parents, span.content, self._answer)

    def evidence(self) -> Result:
        """The run that shows the last candidate to be bad."""
        wanted = self.span.content(self.candidates[-1])
        return next(result for name, result in self.runs.items() if self.span.content(name) == wanted)

    def describe(self, revision: str) -> str:
        """A commit is shown with its subject."""
        repository = self.pipeline.resolver.repository
        if repository and self.span.of_commits and revision != LOCAL:
            return f"{revision} {repository.subject(revision)}"
        return revision

    def findings(self) -> list[Finding]:
        """The diff across all the candidates."""
        before = next(iter(self.span.parents[self.candidates[0]]), self.span.good)
        # A trainer's release is what PyPI holds, whether or not this repository has a tag for it.
        repository = self.pipeline.resolver.repository if self.span.of_commits or self.side == "csharp" else None
        try:
            return diff.diff(repository, before, self.candidates[-1]).findings
        except HarnessError as error:
            self.pipeline.resolver.progress.note(f"The diff could not be made. {error.message}")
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

    def _pair(self, revision: str) -> Pair:
        """If the other side was left out, it is the good end's default throughout."""
        resolver = self.pipeline.resolver
        if self.side == "csharp":
            python = resolver.complete(self.fixed, self.span.good).python
            return Pair(python, parse_package(revision))
        csharp = resolver.complete(self._as_trainer(self.span.good), self.fixed).csharp
        return Pair(parse_trainer(self._as_trainer(revision)), csharp)

    def _as_trainer(self, revision: str) -> str:
        return f"{GIT_PREFIX}{revision}" if self.span.of_commits and revision != LOCAL else revision

    def _test(self, revision: str) -> Result:
        result = self.pipeline.deciding_result(self._pair(revision))
        self.runs[revision] = result
        self.tested(result)
        return result


def span_between(good: str, bad: str, side: Side, resolver: Resolver) -> Span:
    releases = selection.expand(selection.ALL, side)
    ends = [selection.canonical(end, side) for end in (good, bad)]
    if ends[0] == ends[1]:
        raise UsageError("--good and --bad name the same revision.")
    if all(end in releases for end in ends):
        start, stop = map(releases.index, ends)
        chain = releases[start : stop + 1] if start < stop else releases[stop : start + 1][::-1]
        return Span(chain[0], {name: [parent] for parent, name in pairwise(chain)}, str, False)
    if resolver.repository is None:
        unknown = next(end for end in ends if end not in releases)
        raise UsageError(
            f"{unknown!r} is not a release, and a search of commits needs an ML-Agents repository.",
            fix=f"{catalog.suggestion(unknown, releases)} For a repository, give --repo.",
        )
    read_by_trainer: tuple[str, ...] = (places.ENVS_DISTRIBUTION, places.TRAINER_DISTRIBUTION, *places.TRAINER_CONFIGS)
    if any(check.needs_gym for check in resolver.checks):
        read_by_trainer += (places.GYM_DISTRIBUTION,)
    return _commits(good, bad, resolver.repository, read_by_trainer if side == "python" else places.CSHARP_FOLDERS)


def _commits(good: str, bad: str, repository: Repository, side_places: tuple[str, ...]) -> Span:
    ends_in_tree = parse_package(bad).is_local
    start = find_commit(repository, parse_package(good).ref or good)
    stop = find_commit(repository, "HEAD" if ends_in_tree else parse_package(bad).ref or bad)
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
