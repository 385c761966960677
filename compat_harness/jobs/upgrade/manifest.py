"""The manifest's entry for the package, and a copy of the old one that lies in the project."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from compat_harness.diff.finding import Finding
from compat_harness.jobs.upgrade import extensions
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.packages.unity_project import COPIED_SDK, MANIFEST
from compat_harness.source.places import EXTENSIONS, PACKAGE

_ENTRY = rb'"%s"\s*:\s*("(?:[^"\\]|\\.)*")'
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
    manifest = move.project.files.text(MANIFEST) or ""
    found = [
        (finding, _edits(manifest, EXTENSIONS, new) if new else []) for finding, new in extensions.to_replace(move)
    ]
    if entry is None or move.project.folder.dependencies.get(PACKAGE) != entry:
        message = f"{MANIFEST} must name package {move.new.name}."
        fix = f'Write "{PACKAGE}": {json.dumps(entry)} there.' if entry else "Give it the package's folder or address."
        finding = Finding("info", "requirements", "manifest", message, MANIFEST, fix=fix)
        found.append((finding, _edits(manifest, PACKAGE, entry) if entry else []))
    is_taken = move.mend(MANIFEST, [edit for _, edits in found for edit in edits])
    yield from (replace(finding, patched=is_taken and bool(edits)) for finding, edits in found)


def _edits(manifest: str, package: str, entry: str) -> list[Edit]:
    if found := re.search(_ENTRY % re.escape(package).encode(), manifest.encode()):
        return [Edit(*found.span(1), json.dumps(entry))]
    if found := _DEPENDENCIES.search(manifest.encode()):
        comma = "" if found[2] == b"}" else ","
        return [Edit(found.start(1), found.start(1), f'{found[1].decode()}"{package}": {json.dumps(entry)}{comma}')]
    return []
