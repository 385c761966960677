"""The trainer for a Unity project, and the commands that install it and train the project."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from compat_harness.compatibility import fit, rule
from compat_harness.errors import SetupError
from compat_harness.jobs.identify.identity import Identity, command, environment_for
from compat_harness.packages.package import Package
from compat_harness.projects import known_faults, recommendation
from compat_harness.projects.known_faults import Met
from compat_harness.projects.project import Project
from compat_harness.projects.recommendation import Recommendation
from compat_harness.projects.training import Training
from compat_harness.system import platforms
from compat_harness.system.text import listed
from compat_harness.trainers.configs import recognition

_MOST_NOTES = 3


def advise(identity: Identity, project: Project, package: Package) -> None:
    release, training = package.as_declared, Training(project)
    fitting = fit.trainers_for(release, project.usage)
    identity.list_trainers("trainers", fitting.rows)
    identity.notes += fitting.notes_on_agents
    identity.notes += _about_faults(known_faults.met(training, package.release.version))
    chosen = recommendation.recommend(training, release)
    if chosen is None:
        identity.name_early_trainer(release)
        return
    if (last := project.latest_trainer) and (problem := rule.in_training(last, release)):
        identity.notes.append(f"Not trainer {last.version}, which wrote its latest run. {problem.message}")
    identity.notes += [*chosen.faults[:_MOST_NOTES], *_about_configs(project, chosen)[:_MOST_NOTES]]
    identity.notes += _about_faults(known_faults.met(training, chosen.trainer.version, "trainer"))
    identity.next += [problem.fix for problem in rule.certain(chosen.trainer, release, project.usage)]
    identity.next += chosen.given_up
    version = chosen.trainer.version
    if package is project.stated_package:
        identity.next.append(f"Test the pair: {command(f'--python={version}', f'--csharp={project.root}')}")
    identity.recommend(version)
    for reason in chosen.reasons[:_MOST_NOTES]:
        identity.say("because", reason)
    identity.next += _commands(project, chosen)


def _about_faults(found: Iterable[Met]) -> list[str]:
    """One note for each fault, with its first place."""
    firsts: dict[str, Met] = {}
    for met in found:
        firsts.setdefault(met.fault.name, met)
    return [f"{met.fault.message} That concerns {met.where}. {met.fault.fix}" for met in firsts.values()]


def _about_configs(project: Project, chosen: Recommendation) -> list[str]:
    problems = {path: found for path, found in project.configs.items() if isinstance(found, SetupError)}
    problems |= {path: found[0] for path in chosen.configs if (found := recognition.encoding_problem(path))}
    return [
        f"{project.files.place_of(path)}: {error.message} {error.fix or ''}".strip() for path, error in problems.items()
    ]


def _commands(project: Project, chosen: Recommendation) -> list[str]:
    """A trainer keeps its runs below the folder that it starts in, so each command names that folder."""
    platform, dialect, run = platforms.current(), chosen.trainer.dialect, chosen.run
    runs_folder = "results" if dialect.nested_config else "models"
    can_resume = run is not None and run.folder.parent.name == runs_folder
    folder = run.folder.parent.parent if run and can_resume else project.root
    config, choice = _config(project, chosen, folder)
    learn = platform.program(environment_for(chosen.trainer.version).absolute(), "mlagents-learn")
    start: list[str | Path] = [learn, *config, *(["--train"] if dialect.needs_train_flag else [])]
    unused = next(name for number in count(1) if not (folder / runs_folder / (name := f"run{number}")).exists())
    lines = [
        f"In {folder}, start a run{choice}, and press Play: {platform.command_line([*start, f'--run-id={unused}'])}"
    ]
    if run and can_resume:
        resume = platform.command_line([*start, f"--run-id={run.folder.name}", dialect.resume_flag])
        lines.append(f"Or continue the run {run.folder.name}: {resume}")
    return lines


def _config(project: Project, chosen: Recommendation, folder: Path) -> tuple[list[str], str]:
    """The command's argument, and words on how to choose it."""
    paths = [os.path.relpath(path, folder) for path in chosen.configs]
    if len(paths) == 1:
        return paths, ""
    if paths:
        return ["CONFIG"], f", where CONFIG is one of {listed(paths, 4)}"
    if project.configs or not chosen.trainer.dialect.default_settings:
        return ["CONFIG"], ", with a config that this trainer takes"
    return [], ", with the trainer's default settings"
