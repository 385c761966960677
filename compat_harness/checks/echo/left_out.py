"""What a run leaves out although both halves have it."""

from ctypes.util import find_library
from functools import cache

from compat_harness.packages.package import Package
from compat_harness.players.dotnet.compiler_settings import CompilerSettings

_PHYSICS = "com.unity.modules.physics"


@cache
def has_cultures() -> bool:
    """.NET knows cultures through ICU, which has these names on Linux, macOS and Windows."""
    return any(map(find_library, ("icuuc", "icucore", "icu")))


def for_want_of_parts(package: Package) -> dict[str, tuple[str, ...]]:
    """The features, by why they cannot be tested here."""
    assert package.tree is not None
    project = CompilerSettings.of(package.tree, package.project.tree if package.project else None)
    wanting: dict[str, tuple[str, ...]] = {}
    if not has_cultures():
        wanting["this machine has no ICU library"] = ("other cultures",)
    if not project.has(_PHYSICS, "", "echo"):
        wanting[f"the project does not have {_PHYSICS}"] = ("ray sensors", "grid sensors")
    return wanting
