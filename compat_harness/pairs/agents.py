"""Which features count for a pair: those that the user's agents use, or all if the user brought none."""

from collections.abc import Sequence
from dataclasses import replace

from compat_harness.checks import table
from compat_harness.compatibility.features import (
    EVERY_KIND,
    IN_A_CONFIG,
    IN_A_NETWORK,
    IN_SHAPES,
    IN_THE_GAME,
    UNKNOWN_SHAPES,
    WITH_MEMORY,
    Feature,
    Usage,
)
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.results import Result
from compat_harness.trainers import configs as trainer_config


def usage_of(pair: Pair, results: Sequence[Result], resolver: Resolver) -> Usage:
    settings = resolver.settings
    if settings.behaviors and pair.csharp:
        usage = Usage.of(settings.behaviors) | Usage(_in_sessions(results).used)
    elif pair.csharp and (training := resolver.training(pair.csharp)):
        usage = training.project.usage
    else:
        usage = _in_sessions(results) if settings.scene or pair.csharp is None else EVERY_KIND
    if settings.trainer_config is None:
        return usage
    of_the_agents = replace(usage, used=usage.used - IN_A_CONFIG)
    return of_the_agents | trainer_config.read(settings.trainer_config).usage


def usage_of_every_kind(pair: Pair, results: Sequence[Result], resolver: Resolver) -> Usage:
    """`usage_of`, and the features that only the `features` check fails on. It may read all of a project's scenes."""
    settings, usage = resolver.settings, usage_of(pair, results, resolver)
    training = resolver.training(pair.csharp) if pair.csharp else None
    project = training.project if training else None
    if settings.behaviors:
        return usage
    if project is None:
        return usage | Usage(unread=IN_THE_GAME | (IN_SHAPES if _in_sessions(results).unread else frozenset()))
    unread = IN_THE_GAME | (frozenset() if project.scenes.is_complete and project.scenes.behaviors else IN_SHAPES)
    if project.configs and settings.trainer_config is None:
        unread |= IN_A_CONFIG - IN_A_NETWORK
    return usage | Usage.of(project.scenes.behaviors) | Usage(unread=unread)


def exercised_by(result: Result) -> Usage:
    features = Usage(frozenset(map(Feature, result.evidence.get("features", ()))))
    return features | WITH_MEMORY if result.evidence.get("models_with_memory") else features


def _in_sessions(results: Sequence[Result]) -> Usage:
    own = [each for each in results if table.find(each.check).scene is CHOSEN_SCENE and each.evidence.get("behaviors")]
    is_read = own and not any(each.evidence.get("unread_agents") for each in own)
    usage = Usage() if is_read else UNKNOWN_SHAPES
    for result in own:
        usage |= exercised_by(result)
    return usage
