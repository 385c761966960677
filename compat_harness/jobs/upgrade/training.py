"""The demos, trainer configs and checkpoints that the new trainer does not take."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from compat_harness.compatibility import fit, rule
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.compatibility.demos import refusal
from compat_harness.compatibility.features import Usage
from compat_harness.diff.finding import UNREAD, Finding, ProjectSurface, Surface
from compat_harness.errors import SetupError
from compat_harness.formats import demos
from compat_harness.jobs.identify.identity import command
from compat_harness.jobs.upgrade import config_layout
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.projects.runs import Run
from compat_harness.trainers.configs import Description, changes

_MOST_MISFITS = 4


def findings(move: Move) -> Iterator[Finding]:
    if move.trainer is None:
        return
    for path in move.project.files.ending_in(demos.SUFFIX):
        yield from _demo(move, move.trainer, path)
    for path, config in move.project.configs.items():
        yield from _config(move, move.trainer, move.project.files.place_of(path), config)
    for run in move.project.runs:
        yield from _checkpoints(move, move.trainer, run)


def _demo(move: Move, trainer: TrainerRelease, path: Path) -> Iterator[Finding]:
    where = move.project.files.place_of(path)
    try:
        demo = demos.read_users_file(path)
    except SetupError as error:
        yield move.unread("demo", where, error)
        return
    if demo.behavior.has_camera and demo.channels_first is None and move.old:
        demo = replace(demo, channels_first=move.old.as_declared.channels_first)
    if why := refusal(trainer, demo):
        fix = f"Record it again, with package {move.new.name}."
        recorded, release = Usage.of([demo.behavior]), move.new.as_declared

        def takes(row: TrainerRelease) -> bool:
            """It must also train the agent that recorded the demo."""
            return refusal(row, demo) is None and not rule.certain(row, release, recorded)

        yield _refused(move, "demo", where, why, fix, takes)


def _config(move: Move, trainer: TrainerRelease, where: str, found: Description | SetupError) -> Iterator[Finding]:
    if isinstance(found, SetupError):
        yield move.unread("config", where, found)
        return
    if misfits := found.misfits.get(trainer.version):
        reasons = " ".join(misfit.sentence for misfit in misfits[:_MOST_MISFITS])
        why = f"Trainer {trainer.version} does not take it as written. {reasons}"
        ask = command(f"--python={trainer.version}", "--check=config", "--trainer-config=FILE")
        fix = f"`{ask}` says what to change."
        refused = _refused(move, "config", where, why, fix, lambda row: row.version in found.trainers)
        yield from _in_the_new_layout(move, trainer, where, refused) if move.patch else [refused]


def _in_the_new_layout(move: Move, trainer: TrainerRelease, where: str, refused: Finding) -> Iterator[Finding]:
    text = move.project.files.text(where) or ""
    new = config_layout.rewritten(move, trainer, move.project.files.file(where), text)
    if new is None or not move.mend(where, [Edit(0, len(text.encode()), new.text)]):
        yield refused
        return
    yield replace(refused, patched=True, fix="Write it in the layout with `behaviors`.")
    for sentence in changes.sentences([each for each in new.changes if each.kind == "dropped"], where):
        yield Finding("info", "config", "config-dropped", sentence, where)


def _checkpoints(move: Move, trainer: TrainerRelease, run: Run) -> Iterator[Finding]:
    where = move.project.files.place_of(run.folder)
    if trainer in run.resumers:
        return
    possible = {row for writer in run.writers for row in fit.trainers_that_resume(writer)}
    if not run.writers or (trainer in possible and run.framework in trainer.frameworks):
        why = f"The trainer that wrote this run was unread, so trainer {trainer.version} may not resume it."
        yield Finding("warning", "checkpoint", UNREAD, why, where, fix="Try --resume on a copy of the folder.")
        return
    writers = run.trainer or fit.trainer_ranges([row.version for row in run.writers])
    why = f"Trainer {trainer.version} does not resume these checkpoints, which are from trainer {writers}."
    fix = "Finish the run first, or train again from the start."
    yield _refused(move, "checkpoint", where, why, fix, lambda row: row in run.resumers)


def _refused(
    move: Move,
    surface: Surface | ProjectSurface,
    where: str,
    why: str,
    fix: str,
    takes: Callable[[TrainerRelease], bool],
) -> Finding:
    """A break only if no other trainer that fits the new package takes it."""
    kind = f"{surface}-refused"
    if others := move.trainers_where(takes):
        return Finding("warning", surface, kind, why, where, fix=f"{fix} Or use a trainer that takes it: {others}.")
    return Finding("break", surface, kind, why, where, fix=fix)
