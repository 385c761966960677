"""Compares what two revisions declare. Nothing is installed, imported or run."""

from typing import get_args

from compat_harness.diff.finding import Finding, Level, Surface
from compat_harness.source.trees import Tree

__all__ = ["Finding", "Level", "Surface", "compare"]


def compare(old: Tree, new: Tree) -> list[Finding]:
    """Breaks first, then warnings, then the rest; within each, by surface."""
    # Imported here, so that code that only shows findings loads no parser.
    from compat_harness.diff import config, csharp_api, model, options, python_api, wire
    from compat_harness.diff.revision import Revision

    before, after = Revision(old), Revision(new)
    surfaces = (wire, model, options, config, python_api, csharp_api)
    findings = dict.fromkeys(finding for surface in surfaces for finding in surface.compare(before, after))
    return sorted(findings, key=lambda finding: get_args(Level).index(finding.level))
