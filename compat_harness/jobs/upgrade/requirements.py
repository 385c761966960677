"""The Editor, the trainer and the Python that the new package needs."""

from collections.abc import Iterator

from compat_harness.compatibility import catalog, editors, faults
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.jobs.identify.identity import command, environment_for
from compat_harness.jobs.upgrade.move import Move
from compat_harness.packages.unity_project import MANIFEST
from compat_harness.projects import compiling, known_faults
from compat_harness.source.manifests import VERSION_FILE


def findings(move: Move) -> Iterator[Finding]:
    yield _editor(move)
    yield from _compiling(move)
    yield from _known_faults(move)
    yield from _faults_left_out(move)
    yield from _trainer(move)


def _editor(move: Move) -> Finding:
    needed, own = move.new.declared.minimum_unity.required(), move.project.folder.unity_version
    needs = f"Package {move.new.name} needs Unity {needed} or later"
    is_enough = editors.is_new_enough(own, needed)
    if is_enough is None:
        message = f"{needs}, and the project's own version was unread."
        return Finding("warning", "requirements", UNREAD, message, VERSION_FILE, fix="Open it once in Unity.")
    message = f"{needs}, and the project has {own}."
    if is_enough:
        return Finding("info", "requirements", "unity", message, VERSION_FILE)
    fix = f"Move the project to Unity {needed} or later first."
    return Finding("break", "requirements", "unity", message, VERSION_FILE, fix=fix)


def _compiling(move: Move) -> Iterator[Finding]:
    for problem in compiling.problems(move.project.folder, move.new):
        if problem.name != editors.TOO_OLD:
            yield Finding("break", "requirements", problem.name, problem.message, MANIFEST, fix=problem.fix)


def _known_faults(move: Move) -> Iterator[Finding]:
    had = {fault.name for fault in faults.of_package(move.old.own_version)} if move.old else set()
    for fault in faults.of_package(move.new.own_version):
        if move.project.usage.includes(fault.feature) and fault.name in had:
            yield Finding(
                "warning", "requirements", fault.name, f"{fault.message} The present package has it too.", fix=fault.fix
            )
        elif move.project.usage.includes(fault.feature):
            yield Finding("break", "requirements", fault.name, fault.message, fix=fault.fix)
        elif fault.feature and fault.feature in move.project.usage.unread:
            message = f"{fault.message} Whether this project has agents with {fault.feature.value} was unread."
            yield Finding("warning", "requirements", UNREAD, message, fix=fault.fix)


def _faults_left_out(move: Move) -> Iterator[Finding]:
    """Those that no run shows. Only one that is certain, and new to the project, is a break."""
    had = {fault.name for fault in faults.findable(move.old.release.version)} if move.old else set()
    of_trainer = known_faults.met(move.training, move.trainer.version, "trainer") if move.trainer else ()
    for met in (*known_faults.met(move.training, move.new.release.version), *of_trainer):
        fault = met.fault
        message = f"{fault.message} The present package has it too." if fault.name in had else fault.message
        breaks = met.is_certain and fault.name not in had
        yield Finding("break" if breaks else "warning", "requirements", fault.name, message, met.where, fix=fault.fix)


def _trainer(move: Move) -> Iterator[Finding]:
    if move.recommended is None:
        message = f"No published trainer speaks protocol {move.new.protocol}, as package {move.new.name} does."
        yield Finding("break", "requirements", "trainer", message, fix="Choose another package.")
        return
    trainer = move.recommended.trainer
    install = command("env", trainer.version, environment_for(trainer.version))
    if (current := _current_trainer(move)) and (problems := move.problems_with(current[0])):
        row, origin = current
        agents = f", for agents with {problems[0].feature.value}" if problems[0].feature else ""
        message = (
            f"Trainer {row.version}, {origin}, does not fit package {move.new.name}{agents}. {problems[0].message}"
        )
        yield Finding("warning", "requirements", "old-trainer", message, fix=f"Move to trainer {trainer.version}.")
    if problem := move.machine.gpu_problem(trainer):
        yield Finding("warning", "requirements", "gpu-too-new", problem)
    for fault in move.recommended.faults:
        yield Finding("info", "requirements", "trainer-fault", fault)
    because = "".join(f", because {reason}" for reason in move.recommended.reasons[:1])
    message = f"Use trainer {trainer.version}, on Python {trainer.python}{because}."
    yield Finding("info", "requirements", "trainer", message, fix=f"Install it: {install}")


def _current_trainer(move: Move) -> tuple[TrainerRelease, str] | None:
    if move.project.latest_trainer:
        return move.project.latest_trainer, "which wrote the latest run"
    if move.old:
        return catalog.partner_of_package(move.old.release), f"which goes with package {move.old.name}"
    return None
