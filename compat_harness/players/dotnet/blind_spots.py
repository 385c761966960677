"""Names the changed code that a pass says nothing about, because it was stubbed out or may not compile in Unity."""

from collections.abc import Iterator, Sequence

from compat_harness.packages.package import Package
from compat_harness.players.dotnet.roslyn import ApiUse, Compilation
from compat_harness.source.git_trees import WorkingTree
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import tagged_commit
from compat_harness.source.trees import Tree
from compat_harness.system import text

_MOST_NAMED = 5


def of(package: Package, report: Compilation, repository: Repository | None) -> tuple[str, ...]:
    """Phrases for the answer. A published release has no changes of the user's, and so gets none."""
    if package.catalogued:
        return ()
    baselines = list(_baselines(package, repository))
    return (
        *_phrases("was stubbed out because an engine API is missing", report.stubs, baselines),
        *_phrases("is beyond .NET Standard 2.0, and may not compile in Unity", report.late_apis, baselines),
    )


def _phrases(trouble: str, uses: Sequence[ApiUse], baselines: Sequence[Tree]) -> Iterator[str]:
    # A dropped attribute stops no code, and a package has about a hundred, which would bury the rest.
    in_code = [use for use in uses if not use.api.startswith("[")]
    if in_code and not baselines:
        yield f"code that you may have changed, and that {trouble}: {_named(in_code)}"
    for baseline in baselines:
        sources = {path: _words(baseline.text(path) or "") for path in {use.declaration.path for use in uses}}
        changed = [use for use in uses if _words(use.declaration.text) not in sources[use.declaration.path]]
        uses = [use for use in uses if use not in changed]
        if changed:
            yield f"code that changed since {baseline.label}, and {trouble}: {_named(changed)}"


def _baselines(package: Package, repository: Repository | None) -> Iterator[Tree]:
    """The revisions that the user may have started from, nearest first."""
    tree = package.tree
    if repository is None or tree is None or tree.commit is None:
        return
    if isinstance(tree, WorkingTree):
        yield repository.at(tree.commit, "HEAD")
    if release := tagged_commit(repository, package.release):
        yield repository.at(release, package.release.tag)
    elif parent := repository.resolve(f"{tree.commit}^"):
        yield repository.at(parent)


def _named(uses: Sequence[ApiUse]) -> str:
    apis: dict[str, list[str]] = {}
    for use in uses:
        apis.setdefault(use.declaration.name, []).append(use.api)
    members = (f"{member} (needs {text.listed(dict.fromkeys(needed), 3)})" for member, needed in apis.items())
    return text.listed(members, _MOST_NAMED)


def _words(source: str) -> str:
    return " ".join(source.split())
