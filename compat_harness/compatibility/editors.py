"""Whether a Unity Editor is new enough for a package."""

from compat_harness.compatibility.versions import numbers


def is_new_enough(editor: str | None, minimum: str) -> bool | None:
    """Compares the first two numbers, as in `2022.3`. None if either version is unknown."""
    own, wanted = numbers(editor or ""), numbers(minimum)
    return None if own is None or wanted is None else own[:2] >= wanted[:2]
