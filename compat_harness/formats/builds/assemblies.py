"""Reads the package's constants out of a build's .NET assemblies."""

import logging
import re
from pathlib import Path
from typing import Any

from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.wire.hello import Hello

MAX_BYTES = 128 * 1024 * 1024

# Each assembly, with the form of its protocol version. Before 0.14, ML-Agents was in the game's assembly.
_ASSEMBLIES = {"Unity.ML-Agents.dll": r"API-\d+.*|\d+\.\d+\.\d+.*", "Assembly-CSharp.dll": r"API-\d+.*"}
_PROTOCOL_NAMES = ("k_ApiVersion", "kApiVersion")
_PACKAGE_NAME = "k_PackageVersion"
# The number of the type `string` in .NET's metadata.
_STRING = 14


def announced(managed: Path) -> Hello | None:
    """What the player would say in its handshake. None if no assembly in this folder holds ML-Agents."""
    for name, form in _ASSEMBLIES.items():
        if not (managed / name).is_file():
            continue
        constants = _string_constants(managed / name)
        protocols = (value for key, value in constants if key in _PROTOCOL_NAMES and re.fullmatch(form, value))
        if protocol := next(protocols, None):
            return Hello(ProtocolVersion(protocol), dict(constants).get(_PACKAGE_NAME))
    return None


def _string_constants(path: Path) -> list[tuple[str, str]]:
    import dnfile

    whole_files.require_whole(path, "an assembly", MAX_BYTES)
    logging.getLogger("dnfile").setLevel(logging.CRITICAL)
    try:
        assembly: Any = dnfile.dnPE(data=path.read_bytes(), clr_lazy_load=True)  # type: ignore[no-untyped-call]
        strings = (row for row in assembly.net.mdtables.Constant or () if row.Type == _STRING)
        return [(str(getattr(row.Parent.row, "Name", "")), row.Value.value.decode("utf-16-le")) for row in strings]
    except Exception as error:  # dnfile raises errors of many types for a damaged file.
        raise SetupError(f"{path} is cut short, or is not a .NET assembly.", fix=whole_files.AGAIN) from error
