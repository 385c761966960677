"""What a check's result depends on, so that what it made can be used again."""

from compat_harness import __version__
from compat_harness.checks.check import Check
from compat_harness.errors import HarnessError
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.system import cache
from compat_harness.trainers import configs as trainer_config

_BEARING_SETTINGS = (
    "scene",
    "build_method",
    "deps",
    "extra_requirements",
    "interpreter",
    "steps",
    "seed",
    "num_envs",
    "graphics",
    "env_args",
    "behaviors",
)


def conditions(resolver: Resolver) -> list[object]:
    """What bears on every result, in a form that is the same on every machine."""
    settings = resolver.settings
    config_lines = settings.trainer_config.read_bytes().splitlines() if settings.trainer_config else None
    bearing = [getattr(settings, name) for name in _BEARING_SETTINGS]
    return [__version__, resolver.provider.kind, config_lines, *bearing]


def key(pair: Pair, check: Check, resolver: Resolver) -> str | None:
    """None where some input cannot be fingerprinted."""
    settings = resolver.settings
    try:
        if pair.csharp and resolver.project_folder(pair.csharp):
            return None  # Any of its scenes, scripts and models may have changed.
        package = resolver.package_to_run(pair.csharp) if pair.csharp else None
        player = resolver.require_player().inputs(package)
        installs = [resolver.recipe(half, with_gym=check.needs_gym).inputs for half in resolver.trainers_of(pair)]
        # Demos and checkpoints may change while the config that names them does not.
        names_files = settings.trainer_config and trainer_config.named_files(
            trainer_config.read(settings.trainer_config)
        )
    except (HarnessError, OSError):
        return None
    if player is None or names_files:
        return None
    # What is asked for decides whose models such a check takes.
    asked = settings.check if check.takes_models_of else None
    code = resolver.code_of(pair)
    return cache.fingerprint(
        [pair.texts, check.name, code, player, installs, conditions(resolver), settings.timeout, asked]
    )
