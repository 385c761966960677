"""Which checks give their models to another. Those that train for its sake alone have their models kept."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.checks.check import Check
from compat_harness.pairs import inputs
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.session.setup import Made
from compat_harness.system import cache


class _NotWorthKeeping(Exception):
    """A run that failed is made again, for its logs."""


def of(pair: Pair, check: Check, resolver: Resolver) -> list[Check]:
    """A user who names the check and brings no agents asks about every kind."""
    settings = resolver.settings
    has_agents = settings.behaviors or settings.scene or (pair.csharp and resolver.project_folder(pair.csharp))
    if settings.asks_for(check.name) and not has_agents:
        return list(check.takes_models_of)
    return [each for each in check.takes_models_of if each.scene is CHOSEN_SCENE or each in resolver.checks_of(pair)]


@contextmanager
def models(pair: Pair, source: Check, resolver: Resolver, train: Callable[[], Made]) -> Iterator[Made]:
    trains_anyway = any((check.builds_on or check) is source for check in resolver.checks_of(pair))
    key = None if trains_anyway else inputs.key(pair, source, resolver)
    if key is None:
        yield train()
        return
    entry = cache.Entry.keyed("models", source.name, key)
    fresh: list[Made] = []

    def keep() -> cache.Facts:
        fresh.append(made := train())
        if made.trouble:
            raise _NotWorthKeeping
        for path in made.models:
            shutil.copy(path, entry.path)
        return {"behaviors": {path.name: vars(behavior) for path, behavior in made.models.items()}}

    with ExitStack() as held:
        with suppress(_NotWorthKeeping):
            behaviors = held.enter_context(entry.use(keep))["behaviors"]
        if fresh:
            yield fresh[0]
        else:
            yield Made({entry.path / name: _behavior(**fields) for name, fields in behaviors.items()}, is_kept=True)


def _behavior(observations: list[list[int]], discrete: list[int], sensors: list[str], **others: Any) -> Behavior:
    return Behavior(observations=tuple(map(tuple, observations)), discrete=tuple(discrete), **others)
