"""The lines of the tree's own C# that still use something which the tree no longer has.

Only Unity compiles the Editor code, the extensions, the tests and most examples. `upgrade` judges scripts that were
written for the old package. These may have been updated, so a line counts only if it cannot compile today.
"""

import re

from compat_harness.diff.finding import Finding
from compat_harness.formats.csharp import syntax
from compat_harness.jobs.release.callers.changes import Changes
from compat_harness.jobs.release.callers.stale import stale_lines
from compat_harness.projects.scripts.script import UserScript
from compat_harness.source.source_files import SourceFiles


def findings(old: SourceFiles, new: SourceFiles) -> list[Finding]:
    """Raises SetupError if a file that matters cannot be read."""
    changes = Changes(old, new)
    if not changes.words:
        return []
    concerns_us = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(changes.words)))})\b")
    found: list[Finding] = []
    for where, code in changes.new.sources.items():
        if concerns_us.search(code):
            found += stale_lines(UserScript(where, syntax.parsed_file(new, where), changes.new, changes.new), changes)
    return list(dict.fromkeys(found))
