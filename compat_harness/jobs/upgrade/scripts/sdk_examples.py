"""Scripts that use a type of Unity's examples, which go when a bundled SDK is deleted."""

from collections.abc import Iterator
from contextlib import suppress

from compat_harness.compatibility import csharp_names
from compat_harness.diff.finding import Finding
from compat_harness.errors import SetupError
from compat_harness.formats.csharp import syntax
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.scripts.breaks import type_named_by
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import UserScript


def findings(move: Move, own: Index) -> Iterator[Finding]:
    files = move.project.files
    sources: dict[str, str] = {}
    for where in map(files.place_of, files.imported(".cs") if move.example_folders else ()):
        with suppress(SetupError):
            if where.startswith(move.example_folders):
                sources[where] = files.text(where) or ""
    examples = Index(sources)
    # A script that was patched imports the package's namespace in place of the SDK's.
    former = {f"Unity.{name}": {name} for name in examples.namespaces}
    for where, code in own.sources.items() if sources else ():
        script = UserScript(where, syntax.parse_leniently(code), own, examples, former)
        for node in syntax.descendants(script.root, "identifier"):
            named = type_named_by(script, node) if examples.named(syntax.text(node)) else None
            if named and not script.is_own(named):
                message = f"{named.name} is of Unity's examples, which go with the project's copy of ML-Agents."
                fix = (
                    csharp_names.advice_for(named.name) or f"Move {named.where} out of that folder, and run this again."
                )
                yield Finding("break", "scripts", "type-removed", message, f"{where}:{syntax.line(node)}", fix=fix)
