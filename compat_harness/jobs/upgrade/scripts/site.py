"""A place in a script that a change to the package bears on."""

from dataclasses import dataclass

from tree_sitter import Node

from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.finding import Finding
from compat_harness.projects.scripts.uses import Use


@dataclass(frozen=True)
class Site:
    finding: Finding
    # A `using` line, a member's declaration, the name of a type, or the node of `use`. None if nothing can mend it.
    node: Node | None = None
    change: ApiChange | None = None
    use: Use | None = None
    # A type that is named on a line which has a finding already.
    is_incidental: bool = False
