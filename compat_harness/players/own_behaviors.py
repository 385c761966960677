"""The behaviours of a player whose agents the harness makes up."""

from compat_harness.behaviors import Behavior
from compat_harness.config.settings import Settings


def asked_for(settings: Settings) -> tuple[Behavior, ...]:
    """Empty when the settings leave the choice to the scene, or to 3DBall."""
    return settings.behaviors
