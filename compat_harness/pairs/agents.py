"""Which features count for a pair: those that the user's agents use, or all if the user brought none."""

from collections.abc import Sequence
from dataclasses import replace

from compat_harness.checks import table
from compat_harness.compatibility.features import EVERY_KIND, UNKNOWN_SENSORS, WITH_MEMORY, Feature, Usage
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.results import Result
from compat_harness.trainers import configs as trainer_config


def usage_of(pair: Pair, results: Sequence[Result], resolver: Resolver) -> Usage:
    settings = resolver.settings
    if settings.behaviors and pair.csharp:
        usage = Usage.of(settings.behaviors) | Usage(_in_sessions(results).used)
    elif settings.scene or pair.csharp is None:
        usage = _in_sessions(results)
    else:
        usage = resolver.usage_in_project(pair.csharp) or EVERY_KIND
    if settings.trainer_config is None:
        return usage
    # Memory is a matter of the config alone.
    without_memory = replace(usage, used=usage.used - WITH_MEMORY.used)
    return usage | WITH_MEMORY if trainer_config.read(settings.trainer_config).has_memory else without_memory


def exercised_by(result: Result) -> Usage:
    features = Usage(frozenset(map(Feature, result.evidence.get("features", ()))))
    return features | WITH_MEMORY if result.evidence.get("models_with_memory") else features


def _in_sessions(results: Sequence[Result]) -> Usage:
    own = [each for each in results if table.find(each.check).scene is CHOSEN_SCENE and each.evidence.get("behaviors")]
    is_read = own and not any(each.evidence.get("unread_agents") for each in own)
    usage = Usage() if is_read else UNKNOWN_SENSORS
    for result in own:
        usage |= exercised_by(result)
    return usage
