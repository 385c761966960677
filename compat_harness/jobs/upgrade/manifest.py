"""The manifest's entry for the package, and a copy of the old one that lies in the project."""

import json
import re
from collections.abc import Iterator

from compat_harness.diff.finding import Finding
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.packages.unity_project import COPIED_SDK, MANIFEST
from compat_harness.source.places import PACKAGE

_ENTRY = re.compile(rb'"%s"\s*:\s*("(?:[^"\\]|\\.)*")' % re.escape(PACKAGE).encode())
_DEPENDENCIES = re.compile(rb'"dependencies"\s*:\s*\{(\s*)(.)')


def findings(move: Move, entry: str | None) -> Iterator[Finding]:
    """`entry` is how a manifest names the new package. A commit of a local repository has no such name."""
    origin = COPIED_SDK if move.has_an_sdk else move.project.held_package.origin
    is_a_copy = origin.startswith(("Assets/", "Packages/")) and not origin.endswith(".json")
    if move.has_an_sdk or (is_a_copy and move.project.held_package.version != move.new.own_version):
        message = f"The project has its own copy of ML-Agents, which cannot stay beside package {move.new.name}."
        fix = "Move out any files of your own, and delete the folder."
        if move.has_an_sdk:
            message += " Its files, and Unity's examples in it, are left out of this list."
            fix += (
                " Then see that each agent has Behavior Parameters and, unless it asks in code, a Decision Requester."
            )
        yield Finding("break", "requirements", "bundled-copy", message, origin, fix=fix)
    if entry is None or move.project.folder.dependencies.get(PACKAGE) != entry:
        message = f"{MANIFEST} must name package {move.new.name}."
        fix = f'Write "{PACKAGE}": {json.dumps(entry)} there.' if entry else "Give it the package's folder or address."
        patched = entry is not None and move.mend(MANIFEST, _edits(move.project.files.text(MANIFEST) or "", entry))
        yield Finding("info", "requirements", "manifest", message, MANIFEST, fix=fix, patched=patched)


def _edits(manifest: str, entry: str) -> list[Edit]:
    if found := _ENTRY.search(manifest.encode()):
        return [Edit(*found.span(1), json.dumps(entry))]
    if found := _DEPENDENCIES.search(manifest.encode()):
        comma = "" if found[2] == b"}" else ","
        return [Edit(found.start(1), found.start(1), f'{found[1].decode()}"{PACKAGE}": {json.dumps(entry)}{comma}')]
    return []
