"""The one trainer for a project: the one that best fits its package, this machine, its checkpoints and its configs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from compat_harness.compatibility import catalog, fit, rule, training_faults
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import EVERY_KIND
from compat_harness.compatibility.machines import Machine
from compat_harness.compatibility.training_faults import TrainingFault
from compat_harness.projects.runs import Run
from compat_harness.projects.training import Training
from compat_harness.system.text import listed
from compat_harness.trainers.configs import Description, TrainerConfig, keys


@dataclass(frozen=True)
class Recommendation:
    trainer: TrainerRelease
    # Why it is not the trainer that shipped with the package. Each completes "because ...".
    reasons: list[str]
    # Whole sentences: what it does not fit, and what to do about that.
    given_up: list[str]
    # Whole sentences: its known faults with these configs.
    faults: list[str]
    # The project's own configs that it takes, and the latest run whose writer is known, if it resumes that.
    configs: list[Path]
    run: Run | None


@dataclass(frozen=True)
class _Need:
    is_met: Callable[[TrainerRelease], bool]
    # Completes "because ...".
    reason: str
    # What to say if the recommended trainer does not meet it. None where the rule or the machine says it.
    giving_up: Callable[[TrainerRelease], str] | None = None


def recommend(training: Training, package: PackageRelease, machine: Machine | None = None) -> Recommendation | None:
    """`package` is the project's own, or one that would replace it. None if no published trainer trains with it."""
    partner = fit.best_trainer(package)
    if partner is None:
        return None
    project, machine = training.project, machine or Machine.current()
    usable = [row for row in catalog.trainers() if all(each.feature for each in rule.between(row, package))]
    own = training.likely_configs
    run = next((run for run in reversed(project.runs) if run.resumers), None)
    written = {project.files.place_of(path): found.written for path, found in own.items()}
    faults = {row: _faults(written, row, machine) for row in usable}

    def fewest(count: Callable[[TrainerRelease], int], reason: str) -> _Need:
        counts = {row: count(row) for row in usable}
        return _Need(lambda row: counts[row] == min(counts.values()), f"trainer {partner.version} {reason}")

    # The hardest to do without comes first. A config can be edited, and a checkpoint cannot.
    needs = [
        fewest(lambda row: len(rule.certain(row, package, project.usage)), "fails with these agents"),
        _Need(machine.installs, f"trainer {partner.version} has no build for {machine.name}"),
        *([_checkpoints(project.files.place_of(run.folder), run)] if run else []),
        *(_config(project.files.place_of(path), config) for path, config in own.items()),
        fewest(lambda row: len(rule.possible(row, package, project.usage)), "may fail with these agents"),
        _Need(
            lambda row: not machine.gpu_problem(row), f"the torch of trainer {partner.version} is too old for this GPU"
        ),
        _Need(lambda row: not faults[row], _because_of_faults(partner, faults[partner])),
    ]
    left, unmet, reasons = usable, [], []
    for need in needs:
        meeting = list(filter(need.is_met, left))
        if not meeting:
            unmet.append(need)
        elif meeting != left and not need.is_met(partner):
            reasons.append(need.reason)
        left = meeting or left
    # Failing the partner and the user's last trainer: the newest of those that suit the most kinds of agent.
    broadest = min(reversed(left), key=lambda row: len(rule.certain(row, package, EVERY_KIND)))
    trainer = next(row for row in (partner, project.latest_trainer, broadest) if row and row in left)
    return Recommendation(
        trainer,
        reasons,
        given_up=[need.giving_up(trainer) for need in unmet if need.giving_up],
        faults=[
            f"{fault.why(trainer.version)} That concerns `{fault.setting}` in {listed(places, 3)}. {fault.fix}"
            for fault, places in faults[trainer].items()
        ],
        configs=[path for path, config in own.items() if trainer.version in config.trainers],
        run=run if run and trainer in run.resumers else None,
    )


def _because_of_faults(partner: TrainerRelease, faults: Iterable[TrainingFault]) -> str:
    settings = listed(dict.fromkeys(f"`{fault.setting}`" for fault in faults))
    return f"trainer {partner.version} has a known fault with its config's {settings}"


def _checkpoints(place: str, run: Run) -> _Need:
    resumers = fit.trainer_ranges([row.version for row in run.resumers])
    return _Need(
        lambda row: row in run.resumers,
        f"the run {place} resumes only with {resumers}",
        lambda row: (
            f"Give up the checkpoints of {place}, and train afresh. They resume only with {resumers}, "
            f"and the package, its agents or this machine rule that out."
        ),
    )


def _config(place: str, config: Description) -> _Need:
    return _Need(
        lambda row: row.version in config.trainers,
        f"{place} fits only {fit.trainer_ranges(config.trainers)}",
        lambda row: (
            f"Change {place}, since no trainer that fits the rest takes it as written. "
            + " ".join(misfit.sentence for misfit in config.misfits[row.version][:4])
        ),
    )


def _faults(
    written: dict[str, TrainerConfig], trainer: TrainerRelease, machine: Machine
) -> dict[TrainingFault, list[str]]:
    """Each with the configs that bring it out."""
    found = {
        fault: [place for place, config in written.items() if _brings_out(config, fault)]
        for fault in training_faults.rows()
        if fault.is_in(trainer.version) and (fault.stops != "gpu" or machine.trains_on_gpu(trainer))
    }
    return {fault: places for fault, places in found.items() if places}


def _brings_out(config: TrainerConfig, fault: TrainingFault) -> bool:
    values = (keys.get(section, tuple(fault.setting.split("."))) for section in config.every_section().values())
    return any(value is not None and fault.value in (None, value) for value in values)
