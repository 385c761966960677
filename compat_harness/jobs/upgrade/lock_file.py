"""The lock file's entry for the package, which Unity keeps while it is higher than the manifest's."""

import re
from collections.abc import Iterator

from compat_harness.compatibility.versions import resolved
from compat_harness.diff.finding import Finding
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.packages.unity_project import LOCK_FILE
from compat_harness.source import manifests
from compat_harness.source.places import PACKAGE
from compat_harness.system.text import listed

_ENTRY = rb'"%s"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*\}'


def findings(move: Move, entry: str | None) -> Iterator[Finding]:
    """Unity resolves a deleted entry again. A changed number would keep the old version's dependencies."""
    folder = move.project.folder
    locked = manifests.text_at(folder.locked, PACKAGE, "version")
    if entry is None or resolved(entry, locked) == entry:
        return
    # A library that only the package asked for would stay at its higher version too.
    libraries = [
        name
        for name in manifests.table_at(folder.locked, PACKAGE, "dependencies")
        if name not in folder.dependencies and manifests.text_at(folder.locked, name, "source") == "registry"
    ]
    stale = [PACKAGE, *libraries]
    content = (move.project.files.text(LOCK_FILE) or "").encode()
    found = {name: re.search(_ENTRY % re.escape(name).encode(), content) for name in folder.locked}
    spans = [(*match.span(), name in stale) for name, match in found.items() if match]
    is_patched = all(found.values()) and move.mend(LOCK_FILE, _deletions(sorted(spans)))
    message = f"{LOCK_FILE} has {locked}, which Unity would keep in place of {entry}."
    fix = f"Delete {listed(stale)} from its entries."
    yield Finding("info", "requirements", "manifest", message, LOCK_FILE, fix=fix, patched=is_patched)


def _deletions(entries: list[tuple[int, int, bool]]) -> Iterator[Edit]:
    """Each has its start, its end and whether it goes. It takes the comma after it, or at the end the one before."""
    last_kept = max((number for number, (_, _, goes) in enumerate(entries) if not goes), default=-1)
    for number, (start, end, goes) in enumerate(entries):
        if goes and number < last_kept:
            yield Edit(start, entries[number + 1][0], "")
        elif goes:
            yield Edit(entries[number - 1][1] if number else start, end, "")
