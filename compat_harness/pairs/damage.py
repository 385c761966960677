"""Finds damage in the cache, so that a crash which it caused is not blamed on the pair."""

from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from compat_harness.checks import table
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.results import Party, Result, Verdict
from compat_harness.system import cache
from compat_harness.system.once import Once
from compat_harness.trainers import environments

# Each entry is read once for a resolver. `--watch` makes a new one for each round.
_found: WeakKeyDictionary[Resolver, Once[str | None]] = WeakKeyDictionary()


def excuse(pair: Pair, result: Result, parties: Iterable[Party], resolver: Resolver) -> Result | None:
    """A result to replace this failure, if an entry on which one of these parties ran is damaged."""
    found = _found.setdefault(resolver, Once())
    for entry in (entry for party in parties for entry in _entries(party, pair, result, resolver)):
        if damage := found.get(entry, entry.damage_by_content):
            message = f"{entry.kind}/{entry.name} in the cache is damaged: {damage}. {result.message}"
            return replace(
                result,
                verdict=Verdict.ERROR,
                reason=None,
                cause=None,
                blame=None,
                message=message,
                fix=cache.REBUILD_FIX,
            )
    return None


def _entries(party: Party, pair: Pair, result: Result, resolver: Resolver) -> list[cache.Entry]:
    if party == "player":
        return cache.used("players", "toolchains", "packages")
    # A matrix may have used many trainers, of gigabytes each.
    with_gym = table.find(result.check).needs_gym
    recipes = [resolver.recipe(half, with_gym=with_gym) for half in resolver.trainers_of(pair)]
    ran_on = [entry for entry in map(environments.entry_for, recipes) if entry in cache.used("trainers")]
    return ran_on + cache.used("interpreters")
