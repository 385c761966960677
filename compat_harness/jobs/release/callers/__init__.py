"""The lines of the tree's own C# that still use something which the tree no longer has.

Only Unity compiles the Editor code, the extensions, the tests and most examples. `upgrade` judges scripts that were
written for the old package. These may have been updated, so a line counts only if it cannot compile today.
"""

import re

from compat_harness.diff.finding import Finding
from compat_harness.formats.csharp import syntax
from compat_harness.jobs.release.callers.changes import Changes
from compat_harness.jobs.release.callers.stale import doubtful_lines, stale_lines
from compat_harness.projects.scripts.script import UserScript
from compat_harness.source.source_files import SourceFiles


def findings(old: SourceFiles, new: SourceFiles) -> list[Finding]:
    """Raises SetupError if a file that matters cannot be read."""
    changes = Changes(old, new)
    if not changes.words:
        return []
    concerns_us = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(changes.words)))})\b")
    paths = [path for path, code in changes.new.sources.items() if concerns_us.search(code)]
    scripts = [UserScript(path, syntax.parsed_file(new, path), changes.new, changes.new) for path in paths]
    stale = [line for script in scripts for line in stale_lines(script, changes)]
    return list(dict.fromkeys([*stale, *doubtful_lines(scripts, changes)]))
