"""Compares two revisions' wire, models, demos, options, configs, APIs and requirements. None of their code is run."""

from typing import TYPE_CHECKING, get_args

from compat_harness.diff.finding import Comparison, Finding, Level, Surface, Versions

if TYPE_CHECKING:
    from compat_harness.diff.revision import Revision

__all__ = ["Comparison", "Finding", "Level", "Surface", "Versions", "compare"]


def compare(old: "Revision", new: "Revision") -> list[Finding]:
    """Breaks first, then warnings, then the rest; within each, by surface."""
    # Imported here, so that code that only shows findings loads no parser.
    from compat_harness.diff import csharp_api, demos, model, options, python_api, requirements, trainer_config, wire
    from compat_harness.diff.revision import UnreadSurface

    findings: list[Finding] = []
    for surface in (requirements, wire, model, demos, options, trainer_config, python_api, csharp_api):
        try:
            findings += list(surface.compare(old, new))
        except UnreadSurface as unread:
            findings.append(unread.finding)
    return sorted(dict.fromkeys(findings), key=lambda finding: get_args(Level).index(finding.level))
