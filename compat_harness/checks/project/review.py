"""What the check has found, and what it could not tell."""

from dataclasses import dataclass, field

from compat_harness.diff.finding import UNREAD, Finding, ProjectSurface, Surface
from compat_harness.errors import HarnessError


@dataclass
class Review:
    findings: list[Finding] = field(default_factory=list)
    # By what only the running game knows: the scripts or behaviours of which that holds.
    untold: dict[str, list[str]] = field(default_factory=dict)

    def add(
        self, surface: Surface | ProjectSurface, kind: str, message: str, where: str, fix: str, *, breaks: bool
    ) -> None:
        self.findings.append(Finding("break" if breaks else "warning", surface, kind, message, where, fix=fix))

    def unread(self, surface: Surface | ProjectSurface, where: str, error: HarnessError) -> None:
        message = f"This was unread. {error.message}"
        self.findings.append(Finding("warning", surface, UNREAD, message, where, fix=error.fix or "Mend or remove it."))

    def cannot_tell(self, what: str, of: str) -> None:
        """`what` has `{}` where the names go."""
        if of not in self.untold.setdefault(what, []):
            self.untold[what].append(of)
