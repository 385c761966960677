"""Names the changed code that a pass says nothing about, because it was stubbed out."""

from collections.abc import Iterator, Sequence

from compat_harness.players.dotnet.roslyn import Stub
from compat_harness.players.package import Package
from compat_harness.source.repository import Repository, WorkingTree
from compat_harness.source.revisions import tagged_commit
from compat_harness.source.trees import Tree
from compat_harness.system import text

_MOST_NAMED = 12


def of(package: Package, stubs: Sequence[Stub], repository: Repository | None) -> tuple[str, ...]:
    """Sentences for a pass. A published release has no changes of the user's, and so gets none."""
    if package.catalogued or not stubs:
        return ()
    baselines = list(_baselines(package, repository))
    if not baselines:
        return (f"No earlier revision shows what was changed. These were stubbed out, and never ran: {_named(stubs)}.",)
    notes = []
    for baseline in baselines:
        sources = {path: _words(baseline.text(path) or "") for path in {stub.error.path for stub in stubs}}
        changed = [stub for stub in stubs if _words(stub.text) not in sources[stub.error.path]]
        stubs = [stub for stub in stubs if stub not in changed]
        if changed:
            notes.append(f"Changed since {baseline.label}, but stubbed out and never run: {_named(changed)}.")
    return tuple(notes)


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


def _named(stubs: Sequence[Stub]) -> str:
    apis: dict[str, list[str]] = {}
    for stub in stubs:
        apis.setdefault(stub.member, []).append(stub.api)
    members = (f"{member} (needs {text.listed(dict.fromkeys(needed), 3)})" for member, needed in apis.items())
    return text.listed(members, _MOST_NAMED)


def _words(source: str) -> str:
    return " ".join(source.split())
