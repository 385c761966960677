"""May this tree be tagged? Untested means no."""

from dataclasses import asdict, dataclass, replace

from compat_harness.config import Config
from compat_harness.config.settings import AUTO
from compat_harness.declarations import descriptors
from compat_harness.declarations.csharp import CSharpSource
from compat_harness.declarations.python import PythonSource
from compat_harness.diff import Finding, compare
from compat_harness.diff.revision import Revision
from compat_harness.errors import Exit, SetupError, UsageError
from compat_harness.jobs import matrix
from compat_harness.pairs.pair import Pair, partner_of_package
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import ReleaseEvidence
from compat_harness.releases import catalog
from compat_harness.releases.names import LOCAL, parse_package
from compat_harness.results import Gate, Report, Verdict
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit, newest_release_tag
from compat_harness.source.trees import Tree
from compat_harness.system.text import counted

_FETCH = "Run `git fetch --tags`, with --unshallow in a shallow clone."
_MOST_CHANGES_NAMED = 10


@dataclass(frozen=True)
class Candidate:
    """The tree to be tagged, and what can be said of it before anything runs."""

    commit: str | None
    uncommitted: list[str]
    baseline: str | None
    pairs: list[Pair]
    gates: list[Gate]
    findings: list[Finding]


def examine(resolver: Resolver, config: Config) -> Candidate:
    repository = resolver.repository
    if repository is None:
        raise UsageError("release-check judges a checkout, and this folder is not in one.", fix="Give --repo.")
    if not resolver.provider.takes_package:
        raise UsageError("A prebuilt player says nothing about this tree's C#.", fix="Use --player=unity.")
    tree = repository.working_tree
    baseline = newest_release_tag(repository) if tree.commit else None
    trainers = matrix.names((name for block in config.matrix for name in block.python), "python")
    packages = matrix.names((name for block in config.matrix for name in block.csharp), "csharp")
    if not config.matrix and baseline:
        trainers, packages = [partner_of_package(parse_package(baseline)).text], [baseline]
    pairs = [
        Pair.named(LOCAL, LOCAL),
        *(Pair.named(LOCAL, name) for name in packages),
        *(Pair.named(name, LOCAL) for name in trainers),
    ]
    wire_gate, findings = _wire(repository, baseline)
    gates = [_protocols(tree), _python_versions(tree), wire_gate]
    return Candidate(tree.commit, repository.uncommitted(), baseline, matrix.distinct(pairs), gates, findings)


def decide(candidate: Candidate, tested: Report, resolver: Resolver, *, allow_simulated: bool) -> Report:
    gates = [*candidate.gates, _coverage(tested), _evidence(resolver, allow_simulated)]
    report = replace(tested, gates=gates)
    ready = report.exit_code is Exit.OK
    changes = candidate.uncommitted
    more = f" and {len(changes) - _MOST_CHANGES_NAMED} more" if len(changes) > _MOST_CHANGES_NAMED else ""
    state = f"{counted(len(changes), 'uncommitted change')}: {', '.join(changes[:_MOST_CHANGES_NAMED])}{more}"
    return replace(
        report,
        headline=[
            "Yes: this tree may be tagged." if ready else "No: do not tag this tree.",
            f"Commit {candidate.commit}, with {state if changes else 'no uncommitted changes'}.",
        ],
        extra={
            "release": {
                "ready": ready,
                "commit": candidate.commit,
                "uncommitted": changes,
                "baseline": candidate.baseline,
            },
            "findings": [asdict(finding) for finding in candidate.findings],
        },
    )


def _protocols(tree: Tree) -> Gate:
    python, csharp = PythonSource(tree).protocol(), CSharpSource(tree).protocol()
    message = f"Python declares protocol {python or '(unread)'} and C# {csharp or '(unread)'}."
    return Gate("same protocol", _agreement([python, csharp]), message)


def _python_versions(tree: Tree) -> Gate:
    versions = {folder: PythonSource(tree).version(folder) for folder in places.PYTHON_FOLDERS if tree.paths(folder)}
    message = ", ".join(f"{folder} is version {version or '(unread)'}" for folder, version in versions.items())
    return Gate("Python versions agree", _agreement(list(versions.values())), f"{message or 'No Python packages'}.")


def _agreement(values: list[object]) -> Verdict:
    if len(set(values) - {None}) > 1:
        return Verdict.FAIL
    return Verdict.PASS if values and None not in values else Verdict.ERROR


def _wire(repository: Repository, baseline: str | None) -> tuple[Gate, list[Finding]]:
    name = "no silent wire break"
    if baseline is None:
        newest = catalog.tagged_packages()[-1].tag
        return Gate(
            name, Verdict.ERROR, f"HEAD reaches no release tag, such as {newest}, to compare with. {_FETCH}"
        ), []
    try:
        trees = repository.at(find_commit(repository, baseline), baseline), repository.working_tree
        findings = compare(*map(Revision.of, trees))
        unread = [tree.label for tree in trees if not (descriptors.in_csharp(tree) and descriptors.in_python(tree))]
    except SetupError as error:
        return Gate(name, Verdict.ERROR, error.message), []
    if silent := [finding.message for finding in findings if finding.kind == "unbumped-protocol"]:
        return Gate(name, Verdict.FAIL, f"Since {baseline}: {' '.join(silent)}"), findings
    if unread:
        return Gate(name, Verdict.ERROR, f"The generated protobuf code of {unread[0]} cannot be read."), findings
    breaks, warnings = (sum(finding.level == level for finding in findings) for level in ("break", "warning"))
    others = f"{counted(breaks, 'break')} and {counted(warnings, 'warning')}"
    return Gate(
        name, Verdict.PASS, f"None found since {baseline}. For the release notes, the diff has {others}."
    ), findings


def _coverage(tested: Report) -> Gate:
    untested = [result for result in tested.results if result.verdict in (Verdict.SKIP, Verdict.ERROR)]
    if untested or tested.interrupted:
        named = (
            "; ".join(f"{result.check} of {result.pair}" for result in untested[:3]) or "the rest, by the interruption"
        )
        return Gate("all tested", Verdict.ERROR, f"Untested means no: {named}{'; and more' if untested[3:] else ''}.")
    return Gate("all tested", Verdict.PASS, f"{counted(len(tested.results), 'result')}, none skipped.")


def _evidence(resolver: Resolver, allow_simulated: bool) -> Gate:
    """A player's results count only on the terms that its provider states."""
    name, provider = "real evidence", resolver.provider
    accepted = {
        ReleaseEvidence.ALWAYS: True,
        ReleaseEvidence.IF_NAMED: resolver.settings.player != AUTO,
        ReleaseEvidence.IF_ALLOWED: allow_simulated,
        ReleaseEvidence.NEVER: False,
    }
    if accepted[provider.release_evidence]:
        return Gate(name, Verdict.PASS, f"Accepted the {provider.kind} player. {provider.caveat or ''}".strip())
    message = f"The {provider.kind} player counts as evidence {provider.release_evidence.value}."
    return Gate(name, Verdict.ERROR, f"{message} Use --player=unity or --player=dotnet.")
