"""Which models the C# loads, and how a built player is told to run one."""

import re

from tree_sitter import Node

from compat_harness.declarations.csharp.constants import Constants
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp.syntax import descendants, field, identifiers, operands, parsed_file, strings
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles, file_name

_LOADERS = {"BarracudaModelParamLoader.cs": ("nn", "onnx"), "SentisModelParamLoader.cs": ("onnx",)}
_LIST_OF_NAMES = "RequiredConstants"
_FLAG_PREFIX = "--mlagents-"
_VERSION_2_WITH_MEMORY = re.compile(r"\w+==\(int\)ModelApiVersion\.MLAgents1_0&&memorySize>0")


def versions(files: SourceFiles) -> Found[tuple[int, int]]:
    path = files.named(places.CSHARP_ROOTS, *_LOADERS)
    constants = Constants(parsed_file(files, path))
    if "MinSupportedVersion" in constants.names():
        low, high = constants.named("MinSupportedVersion"), constants.named("MaxSupportedVersion")
    else:
        low = high = constants.named("k_ApiVersion")
    if not isinstance(low, int) or not isinstance(high, int):
        raise Unreadable(f"{file_name(path)} states the versions that it loads in an unknown way.")
    return (low, high), path


def formats(files: SourceFiles) -> Found[tuple[str, ...]]:
    """The model formats follow from the inference library, whose name is in the loader's name."""
    path = files.named(places.CSHARP_ROOTS, *_LOADERS)
    return _LOADERS[file_name(path)], path


def loads_version_2_memory(files: SourceFiles) -> Found[bool]:
    path = files.named(places.CSHARP_ROOTS, *_LOADERS)
    for test in descendants(parsed_file(files, path), "if_statement"):
        names = " ".join(identifiers(operands(test)[0])).lower()
        if "memory" not in names or "version" not in names:
            continue
        condition = "".join(field(test, "condition").split())
        if _VERSION_2_WITH_MEMORY.fullmatch(condition) and "Error" in identifiers(operands(test)[1]):
            return False, path
        raise Unreadable(f"{file_name(path)} checks a model's version and memory in an unknown way.")
    return True, path


def tensor_names(files: SourceFiles) -> Found[frozenset[str]]:
    path = files.named(places.CSHARP_ROOTS, "TensorNames.cs")
    constants = Constants(parsed_file(files, path))
    values = [constants.named(name) for name in constants.names() if name != _LIST_OF_NAMES]
    if not values or None in values:
        raise Unreadable("TensorNames.cs does not give each name as a fixed string.")
    return frozenset(value for value in values if isinstance(value, str)), path


def override_flags(files: SourceFiles) -> Found[tuple[str, ...]]:
    overrider, path = _overrider(files)
    if overrider is None:
        return (), None
    flags = [string for string in strings(overrider) if re.fullmatch(rf"{_FLAG_PREFIX}[\w-]+", string)]
    if not flags:
        raise Unreadable(f"ModelOverrider.cs names no flag that starts with {_FLAG_PREFIX}.")
    return tuple(flag.removeprefix(_FLAG_PREFIX) for flag in flags), path


def override_formats(files: SourceFiles) -> Found[tuple[str, ...]]:
    """Three releases listed `onnx` but could not convert it, so this looks for the converter."""
    overrider, path = _overrider(files)
    if overrider is None:
        return (), None
    names = identifiers(overrider)
    if "ModelAsset" in names:
        return (), path  # It loads only Sentis's own files, which no trainer exports.
    if "NNModel" not in names:
        raise Unreadable("ModelOverrider.cs loads models in an unknown way.")
    return (("nn", "onnx") if "ONNXModelConverter" in names else ("nn",)), path


def _overrider(files: SourceFiles) -> Found[Node | None]:
    files.require(*places.PROJECTS)
    for path in places.files_named(files, places.PROJECTS, "ModelOverrider.cs"):
        return parsed_file(files, path), path
    return None, None
