"""Names the changed code that a pass says nothing about, because it was stubbed out or may not compile in Unity."""

from collections.abc import Iterator, Sequence

from compat_harness.players.dotnet.changes import Changes
from compat_harness.players.dotnet.roslyn import ApiUse, Compilation
from compat_harness.system import text

_MOST_NAMED = 5


def of(report: Compilation, changes: Changes) -> tuple[str, ...]:
    """Phrases for the answer."""
    return (
        *_phrases("was stubbed out because an engine API is missing", report.stubs, changes),
        *_phrases("is beyond .NET Standard 2.0, and may not compile in Unity", report.late_apis, changes),
    )


def _phrases(trouble: str, uses: Sequence[ApiUse], changes: Changes) -> Iterator[str]:
    # A dropped attribute stops no code, and a package has about a hundred, which would bury the rest.
    in_code = [use for use in uses if not use.api.startswith("[")]
    if in_code and not changes.baselines:
        yield f"code that you may have changed, and that {trouble}: {_named(in_code)}"
    for baseline in changes.baselines:
        if changed := [use for use in uses if changes.since(use.declaration) == baseline.label]:
            yield f"code that changed since {baseline.label}, and {trouble}: {_named(changed)}"


def _named(uses: Sequence[ApiUse]) -> str:
    apis: dict[str, list[str]] = {}
    for use in uses:
        apis.setdefault(use.declaration.name, []).append(use.api)
    members = (f"{member} (needs {text.listed(dict.fromkeys(needed), 3)})" for member, needed in apis.items())
    return text.listed(members, _MOST_NAMED)
