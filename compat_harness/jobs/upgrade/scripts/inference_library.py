"""Scripts and assembly definitions that use the inference library which the old package brought in."""

from collections.abc import Iterator

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.jobs.upgrade.move import Move


def findings(move: Move, sources: dict[str, str]) -> Iterator[Finding]:
    """This needs neither package's source."""
    if move.old is None:
        return
    old, new = move.old.release, move.new.release
    is_kept = (
        old.inference_package != new.inference_package and old.inference_package in move.project.folder.dependencies
    )
    if old.inference_namespace == new.inference_namespace or is_kept:
        return
    message = f"Package {move.new.name} brings in {new.inference_namespace}, and no longer {old.inference_namespace}."
    fix = f"Move this to {new.inference_namespace}."
    for where, code in sources.items():
        if old.inference_namespace not in code:
            continue
        if not where.lower().endswith(".cs"):
            lines = [
                number for number, line in enumerate(code.split("\n"), 1) if f'"{old.inference_namespace}"' in line
            ]
        elif not (lines := namespaces.lines_naming(code, old.inference_namespace)) and not syntax.parse(code):
            yield unparsed(where)
        for number in lines:
            yield Finding("break", "scripts", "inference-library", message, f"{where}:{number}", fix=fix)


def unparsed(where: str) -> Finding:
    message = "This script was unread, since it does not parse as C#."
    return Finding("warning", "scripts", UNREAD, message, where, fix="Check it by hand.")
