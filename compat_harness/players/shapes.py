"""Refuses behaviours that the user asks for and the package cannot send."""

from compat_harness.behaviors import Behavior
from compat_harness.errors import SetupError
from compat_harness.formats.wire.schema import WireFormat


def require_sendable(behaviors: tuple[Behavior, ...], package_name: str, schema: WireFormat) -> None:
    if not schema.declares("Brain", "action_spec") and any(behavior.is_hybrid for behavior in behaviors):
        raise SetupError(
            f"C# {package_name} cannot declare continuous and discrete actions in one behaviour.",
            fix="Choose a later release, or one kind of action.",
        )
    if not schema.declares("Agent", "group_id") and any(behavior.group_size for behavior in behaviors):
        raise SetupError(
            f"C# {package_name} has no groups of agents.", fix="Choose a later release, or leave `group_size` out."
        )
