"""Turns parsed messages into values."""

from typing import Any

from compat_harness.formats.wire.hello import Hello


def hello(message: Any) -> Hello:
    capabilities = tuple(field.name for field, value in message.capabilities.ListFields() if value)
    return Hello(message.communication_version, message.package_version or None, capabilities)


def by_key(entries: Any) -> dict[str, Any]:
    """A map of lists, such as the agents or the actions of each behaviour."""
    return {entry.key: entry.value.value for entry in entries}
