"""The `project` check: a Unity project's scenes, scripts, config, models and Editor fit each other and the pair."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from compat_harness.checks.check import Check, Chosen, Reading
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.results import Judgement, Reason, failed, passed, unproven
from compat_harness.session.setup import Outcome
from compat_harness.system.text import counted, listed

if TYPE_CHECKING:
    from compat_harness.projects.training import Training


def read(reading: Reading) -> Outcome:
    # Imported only now, since most runs have no project.
    from compat_harness.checks.project import rules

    review = rules.applied(reading)
    findings = sorted(dict.fromkeys(review.findings), key=lambda finding: finding.level != "break")
    cast = reading.training.cast
    not_tested = [what.format(listed(names, 4)) for what, names in review.untold.items()]
    if cast.passed_over:
        not_tested.append(f"{counted(len(cast.passed_over), 'scene')} outside the build (name one with --scene)")
    evidence = {"findings": [asdict(finding) for finding in findings], "scenes": cast.read}
    return Outcome(_judgement(findings, reading.training), evidence, not_tested=tuple(not_tested))


def _judgement(findings: list[Finding], training: "Training") -> Judgement:
    if breaks := [finding for finding in findings if finding.level == "break"]:
        first = breaks[0]
        more = f" The project has {counted(len(breaks), 'break')}." if breaks[1:] else ""
        judgement = failed(Reason.PROJECT_BROKEN, f"{first.where}: {first.message}{more}", None)
        return replace(judgement, cause=first.kind, fix=first.fix)
    if not training.cast.training:
        nothing = training.why_nothing_trains()
        return unproven(nothing.message, fix=nothing.fix)
    if unread := next((finding for finding in findings if finding.kind == UNREAD), None):
        return unproven(f"No break was found in what was read. {unread.where}: {unread.message}", fix=unread.fix)
    agents = training.cast.agents
    scenes = counted(len({agent.scene for agent in agents}), "scene")
    return passed(f"No break was found in {counted(len(agents), 'agent')} of {scenes}.")


CHECK = Check("project", None, frozenset({Reason.PROJECT_BROKEN}), chosen=Chosen.BY_DEFAULT, read=read)
