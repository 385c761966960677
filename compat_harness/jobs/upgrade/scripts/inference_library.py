"""Scripts and assembly definitions that use the inference library which the old package brought in."""

import re
from collections.abc import Iterator

from compat_harness.diff.finding import Finding
from compat_harness.jobs.upgrade.move import Move


def findings(move: Move, sources: dict[str, str]) -> Iterator[Finding]:
    """This needs neither package's source."""
    if move.old is None:
        return
    old, new = move.old.release, move.new.release
    is_kept = (
        old.inference_package != new.inference_package and old.inference_package in move.contents.project.dependencies
    )
    if old.inference_namespace == new.inference_namespace or is_kept:
        return
    name = re.escape(old.inference_namespace)
    mention = re.compile(rf'^\s*using\s+(?:static\s+|\w+\s*=\s*)?{name}\b|^[^/"]*(?<![\w.]){name}\.\w')
    reference = re.compile(f'"{name}"')
    message = f"Package {move.new.name} brings in {new.inference_namespace}, and no longer {old.inference_namespace}."
    fix = f"Move this to {new.inference_namespace}."
    for where, code in sources.items():
        if old.inference_namespace not in code:
            continue
        pattern = mention if where.lower().endswith(".cs") else reference
        for number, line in enumerate(code.split("\n"), 1):
            if pattern.search(line):
                yield Finding("break", "scripts", "inference-library", message, f"{where}:{number}", fix=fix)
