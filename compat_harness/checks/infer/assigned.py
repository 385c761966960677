"""The models that a project's scenes give to their agents."""

from collections.abc import Iterator
from dataclasses import replace

from compat_harness.checks.infer import subject
from compat_harness.checks.infer.subject import Subject
from compat_harness.checks.project import models as project_models
from compat_harness.errors import SetupError
from compat_harness.formats import models
from compat_harness.formats.models import exported
from compat_harness.projects.agents import Agent
from compat_harness.projects.training import Training
from compat_harness.results import Judgement, Reason, failed, skipped, unproven


def in_scenes(training: Training) -> Iterator[Subject | Judgement]:
    """A skip holds a phrase for what is not tested."""
    seen = set()
    for agent in training.cast.agents:
        asset = project_models.asset_of(agent, training.project)
        runs_it = project_models.surely_runs_its_model(agent)
        if asset is None or (key := (asset.path, agent.behavior.describe(), runs_it)) in seen:
            continue
        seen.add(key)
        if not runs_it:
            yield skipped(f"the model {asset.path}, which its agent may never run")
        elif not asset.path.endswith(exported.SUFFIXES):
            yield skipped(f"the model {asset.path}, whose format we do not read")
        else:
            yield _for(agent, asset.path, training)


def _for(agent: Agent, asset: str, training: Training) -> Subject | Judgement:
    try:
        model = exported.read(training.project.files.file(asset))
        if not agent.unread_shapes:
            models.require_fit(model, agent.behavior, "its agent")
    except exported.ForeignModel as error:
        return failed(Reason.MODEL_UNLOADABLE, error.message, None, fix=error.fix)
    except SetupError as error:
        return unproven(error.message, fix=error.fix)
    except models.InvalidModel as misfit:
        return failed(Reason.MODEL_UNLOADABLE, f"{agent.where}: {asset} {misfit}.", None, fix=project_models.AGAIN)
    behavior = replace(agent.behavior, observations=subject.observations_of(model))
    if agent.unread_shapes:
        continuous, branches = model.actions
        # An early model gives only the total of its branches' sizes.
        is_like_the_agents = branches == (sum(behavior.discrete),)
        behavior = replace(
            behavior, continuous=continuous, discrete=behavior.discrete if is_like_the_agents else branches
        )
    if not all(size > 0 for shape in behavior.observations for size in shape):
        return skipped(f"the model {asset}, which does not state the sizes of its inputs")
    return Subject(model, behavior, asset=asset)
