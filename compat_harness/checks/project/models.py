"""Whether the model that an agent is given fits it, and loads in the package."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from compat_harness.checks.project.review import Review
from compat_harness.compatibility import loading
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.diff.finding import UNREAD
from compat_harness.errors import SetupError
from compat_harness.formats import models
from compat_harness.formats.models import Model, exported
from compat_harness.formats.scenes import code
from compat_harness.formats.scenes.agents import HEURISTIC_ONLY, INFERENCE_ONLY
from compat_harness.formats.scenes.assets import Asset
from compat_harness.packages.package import Package
from compat_harness.projects.agents import Agent
from compat_harness.projects.project import Project
from compat_harness.projects.training import Training

AGAIN = "Train it again, or give the agent a model that was trained with these shapes. To train, clear its Model."


def review(training: Training, package: Package | None, found: Review) -> None:
    project, read = training.project, cache(_read)
    release = package.as_held_by(project.folder) if package else None
    for agent in training.cast.agents:
        kind, guid = agent.saved.only_runs_as, agent.saved.model_guid
        runs_it, asset = surely_runs_its_model(agent), asset_of(agent, project)
        if asset is None and kind == INFERENCE_ONLY and runs_it:
            lack = "its model is not in the project" if guid else "it has no model"
            message = f"This agent of {agent.behavior.name} is set to {kind}, and {lack}. It throws when it starts."
            fix = "Give it a model, or set its Behavior Type to Default."
            found.add("model", "model-missing", message, agent.where, fix, breaks=not guid)
        if asset is None:
            continue
        if not asset.path.endswith(exported.SUFFIXES):
            found.cannot_tell("the model {}, whose format we do not read", asset.path)
            continue
        model = read(project.files.file(asset.path))
        if isinstance(model, exported.ForeignModel):
            found.add("model", "model-unloadable", model.message, agent.where, model.fix or AGAIN, breaks=runs_it)
        elif isinstance(model, SetupError):
            if runs_it:
                found.unread("model", asset.path, model)
        else:
            problems = list(_problems(agent, model, release, found))
            if release and runs_it and not problems and (doubt := loading.doubt(release, model.traits)):
                found.add("model", UNREAD, doubt, asset.path, loading.TRY_IT, breaks=False)
            for name, message, fix in problems:
                excuse = "" if agent.is_active else " The agent is switched off."
                found.add("model", name, message + excuse, agent.where, fix, breaks=runs_it)


def surely_runs_its_model(agent: Agent) -> bool:
    is_heuristic = agent.saved.only_runs_as == HEURISTIC_ONLY
    return agent.is_active and not is_heuristic and not agent.set_in_code.keys() & {code.MODEL, code.KIND}


def asset_of(agent: Agent, project: Project) -> Asset | None:
    """The model that the scene gives it."""
    guid = agent.saved.model_guid
    assets = (project.loader.assets.find(guid, suffix) for suffix in (*exported.SUFFIXES, ".sentis") if guid)
    return next(filter(None, assets), None)


def _read(file: Path) -> Model | SetupError:
    try:
        return exported.read(file)
    except SetupError as error:
        return error


def _problems(
    agent: Agent, model: Model, release: PackageRelease | None, found: Review
) -> Iterator[tuple[str, str, str]]:
    if release is None:
        found.cannot_tell("whether the package loads {}", model.path.name)
    elif refusal := next(loading.refusals(release, model.traits), None):
        yield "model-unloadable", refusal.message, refusal.fix
    elif (fault := model.fault_in(release)) and fault.is_certain:
        yield fault.problem.reason.value, f"{model.path.name} does not run. {fault.problem.message}", fault.problem.fix
    if agent.unread_shapes:
        found.cannot_tell("whether {} fits its agent, whose shapes only the running game knows", model.path.name)
        return
    try:
        models.require_fit(model, agent.behavior, "its agent")
    except models.InvalidModel as misfit:
        yield "model-misfit", f"{model.path.name} {misfit}.", AGAIN
