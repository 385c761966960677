"""The release gate: whether this tree may be tagged. Anything untested or unread makes the answer no."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from compat_harness.checks import table as check_table
from compat_harness.compatibility.names import LOCAL, parse_package
from compat_harness.diff import Comparison, Finding, Versions, compare
from compat_harness.diff.revision import Revision
from compat_harness.errors import Exit, SetupError, UsageError
from compat_harness.jobs import matrix
from compat_harness.jobs.release import baseline as baselines
from compat_harness.jobs.release import inference, run_gates, settling, source_gates
from compat_harness.pairs.pair import Pair, partner_of_package
from compat_harness.pairs.resolver import Resolver
from compat_harness.reports import findings as findings_report
from compat_harness.results import Gate, Report
from compat_harness.settings import ALL_CHECKS
from compat_harness.settings.config_file import Config
from compat_harness.source.repository import Repository
from compat_harness.system.text import counted, listed

_MOST_CHANGES_NAMED = 10


@dataclass(frozen=True)
class Candidate:
    """The tree to be tagged, and what can be said of it before anything runs."""

    commit: str | None
    uncommitted: list[str]
    baseline: str | None
    pairs: list[Pair]
    gates: list[Gate]
    comparison: Comparison
    # The files of inference code that changed since the baseline.
    inference_changes: list[str]


def required_checks(resolver: Resolver) -> dict[str, tuple[str, ...]]:
    """As settings: the checks that were asked for, and those that the gate requires on this player."""
    asked, required = resolver.settings.check, resolver.provider.release_checks
    if not required or ALL_CHECKS in asked:
        return {"check": asked}
    wanted = {*required, *(check.name for check in resolver.checks)}
    # These run where they can. The gate downloads nothing under a licence that the user has not asked to see.
    unasked = tuple(name for name in wanted if check_table.find(name).scene.needs_library and name not in asked)
    return {"check": tuple(name for name in check_table.words() if name in wanted), "unasked": unasked}


def examine(resolver: Resolver, config: Config, named_baseline: str | None = None) -> Candidate:
    repository = _checkout(resolver)
    resolver.from_wheels = True
    tree = Revision.of(repository.working_tree)
    if named_baseline is None:
        baseline, warnings = baselines.choose(repository, tree.versions.package)
    else:
        baseline, warnings = named_baseline, []
    old = None if baseline is None else baselines.revision(repository, baseline)
    findings = compare(old, tree) if old else []
    gates = source_gates.of(repository, old, tree, findings)
    if old:
        gate, stale_lines = source_gates.own_csharp(old, tree)
        gates.append(gate)
        findings += stale_lines
    findings += [*warnings, *source_gates.version_warnings(tree)]
    comparison = Comparison(old.versions if old else Versions(None, None), tree.versions, findings)
    pairs = _pairs(config, baseline)
    commit, changes = repository.working_tree.commit, inference.changes(old, tree) if old else []
    return Candidate(commit, repository.uncommitted(), baseline, pairs, gates, comparison, changes)


def decide(candidate: Candidate, tested: Report, resolver: Resolver, *, allow_simulated: bool) -> Report:
    gates = [
        *candidate.gates,
        run_gates.wheels(resolver),
        *run_gates.payloads(candidate.comparison.findings, tested),
        *run_gates.own_pair(tested),
        *inference.gate(candidate.inference_changes, tested),
        run_gates.coverage(tested),
        run_gates.evidence(resolver, allow_simulated=allow_simulated),
    ]
    comparison = candidate.comparison
    if candidate.baseline:
        findings = settling.settled(comparison.findings, candidate.baseline, tested.results)
        comparison = replace(comparison, findings=list(findings))
    report = replace(tested, gates=gates)
    ready = report.exit_code is Exit.OK
    release = {
        "ready": ready,
        "commit": candidate.commit,
        "uncommitted": candidate.uncommitted,
        "baseline": candidate.baseline,
    }
    extra = {"release": release, "tested_versions": _tested_versions(candidate.pairs, resolver)}
    return replace(
        report,
        headline=[_answer(ready, comparison.findings), _state(candidate)],
        extra=extra | findings_report.as_fields(comparison),
    )


def _checkout(resolver: Resolver) -> Repository:
    repository = resolver.repository
    if repository is None:
        raise UsageError("release-check judges a checkout, and this folder is not in one.", fix="Give --repo.")
    if repository.package_only:
        raise UsageError(
            f"release-check judges both halves, and {repository.root} holds only the package.",
            fix="Use `compat-harness matrix --csharp=local` and `compat-harness diff`.",
        )
    if not resolver.provider.takes_package:
        fix = "Use --player=unity or --player=dotnet."
        raise UsageError("A prebuilt player says nothing about this tree's C#.", fix=fix)
    return repository


def _pairs(config: Config, baseline: str | None) -> list[Pair]:
    trainers = matrix.names((name for block in config.matrix for name in block.python), "python")
    packages = matrix.names((name for block in config.matrix for name in block.csharp), "csharp")
    if not config.matrix and baseline:
        trainers, packages = [partner_of_package(parse_package(baseline)).text], [baseline]
    return matrix.distinct(
        [
            Pair.named(LOCAL, LOCAL),
            *(Pair.named(LOCAL, name) for name in packages),
            *(Pair.named(name, LOCAL) for name in trainers),
        ]
    )


def _tested_versions(pairs: list[Pair], resolver: Resolver) -> dict[str, dict[str, str]]:
    """The version that each name stands for. A half that cannot be set up has none."""
    versions: dict[str, dict[str, str]] = {"python": {}, "csharp": {}}
    for pair in pairs:
        with suppress(SetupError):
            versions["python"][pair.python.text] = resolver.trainer(pair.python).version
        with suppress(SetupError):
            if pair.csharp:
                versions["csharp"][pair.csharp.text] = resolver.package(pair.csharp).version
    return versions


def _answer(ready: bool, findings: list[Finding]) -> str:
    if not ready:
        return "No: do not tag this tree."
    levels = Counter(finding.level for finding in findings if finding.level != "info")
    to_read = listed(counted(count, level) for level, count in sorted(levels.items()))
    return "Yes: this tree may be tagged." + (f" Read the {to_read} first." if levels else "")


def _state(candidate: Candidate) -> str:
    changes = candidate.uncommitted
    if not changes:
        return f"Commit {candidate.commit}, with no uncommitted changes."
    named = listed(changes, _MOST_CHANGES_NAMED)
    return f"Commit {candidate.commit}, with {counted(len(changes), 'uncommitted change')}: {named}."
