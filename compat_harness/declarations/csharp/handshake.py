"""The versions, port flag and capabilities with which the C# connects, and the trainers that it refuses."""

import re

from tree_sitter import Node

from compat_harness.compatibility.versions import PackageVersion, ProtocolVersion
from compat_harness.declarations import manifest
from compat_harness.declarations.csharp.constants import Constants
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp.syntax import descendants, field, identifiers, last_name, operands, parsed_file, text
from compat_harness.source.places import CSHARP_ROOTS
from compat_harness.source.source_files import SourceFiles, file_name

ACADEMY = "Academy.cs"
COMMUNICATOR = "RpcCommunicator.cs"
_CAPABILITIES = "UnityRLCapabilities"
_TRAINER_BOUNDS = "PythonTrainerVersions"
_REFUSING_BOUND = "s_MaxCompatibleVersion"
# A trainer version outside these bounds only causes a warning.
_ADVISORY_BOUNDS = {"s_MinSupportedVersion", "s_MaxSupportedVersion"}


def protocol(files: SourceFiles) -> Found[ProtocolVersion]:
    path = files.named(CSHARP_ROOTS, ACADEMY)
    names = ("k_ApiVersion", "k_KApiVersion", "kApiVersion")
    announced = _announced(parsed_file(files, path), "unityCommunicationVersion", *names)
    if announced is None:
        raise Unreadable(f"{ACADEMY} has no k_ApiVersion with one fixed value.")
    return ProtocolVersion(announced), path


def package_version(files: SourceFiles) -> Found[PackageVersion]:
    path = files.named(CSHARP_ROOTS, ACADEMY)
    academy = parsed_file(files, path)
    if announced := _announced(academy, "unityPackageVersion", "k_PackageVersion"):
        return PackageVersion(announced), path
    if identifiers(academy) & {"unityPackageVersion", "k_PackageVersion"}:
        raise Unreadable(f"{ACADEMY} has no k_PackageVersion with one fixed value.")
    return manifest.version(files)


def port_flag(files: SourceFiles) -> Found[str]:
    """The flag that the code looks for on its command line, whatever its constant is called."""
    path = files.named(CSHARP_ROOTS, ACADEMY)
    academy = parsed_file(files, path)
    constants = Constants(academy)
    flags = set()
    for method in descendants(academy, "method_declaration", "constructor_declaration"):
        if re.search("Port|Args", field(method, "name")) or "GetCommandLineArgs" in text(method):
            values = map(constants.value, descendants(method, "identifier", "string_literal", "binary_expression"))
            flags |= {value for value in values if isinstance(value, str) and value.startswith("-")}
    if len(flags) != 1:
        looked_for = f"several flags: {', '.join(sorted(flags))}" if flags else "no fixed flag"
        raise Unreadable(f"{ACADEMY} looks for {looked_for} on its command line.")
    return flags.pop(), path


def capabilities(files: SourceFiles) -> Found[dict[str, bool]]:
    if not any("Capabilities" in file_name(path) for path in files.csharp_files(*CSHARP_ROOTS)):
        return {}, None  # Before Release 1.
    academy = parsed_file(files, files.named(CSHARP_ROOTS, ACADEMY))
    for creation in descendants(academy, "object_creation_expression"):
        is_ours = last_name(creation.child_by_field_name("type")) == _CAPABILITIES
        if is_ours and any(descendants(creation, "argument", "initializer_expression")):
            raise Unreadable(f"{ACADEMY} does not take the default capabilities.")
    path = files.named(CSHARP_ROOTS, f"{_CAPABILITIES}.cs")
    defaults = {}
    for constructor in descendants(parsed_file(files, path), "constructor_declaration"):
        for parameter in descendants(constructor, "parameter"):
            defaults[field(parameter, "name").lower()] = text(operands(parameter)[-1])
    if not defaults or set(defaults.values()) - {"true", "false"}:
        raise Unreadable(f"The constructor of {_CAPABILITIES} does not default each capability to true or false.")
    return {name: default == "true" for name, default in defaults.items()}, path


def highest_trainer(files: SourceFiles) -> Found[str | None]:
    path = files.named(CSHARP_ROOTS, COMMUNICATOR)
    uses = descendants(parsed_file(files, path), "member_access_expression")
    bounds = [use for use in uses if field(use, "expression") == _TRAINER_BOUNDS]
    binding = [bound for bound in bounds if last_name(bound) not in _ADVISORY_BOUNDS]
    if not binding:
        return None, path
    if not all(map(_is_upper_bound, binding)):
        raise Unreadable(f"{COMMUNICATOR} checks the trainer's version in an unknown way.")
    holder = files.named(CSHARP_ROOTS, "Constants.cs", f"{_TRAINER_BOUNDS}.cs")
    highest = Constants(parsed_file(files, holder)).named(_REFUSING_BOUND)
    if not isinstance(highest, str):
        raise Unreadable(f"{file_name(holder)} has no {_REFUSING_BOUND} with one fixed value.")
    return highest, holder


def _is_upper_bound(bound: Node) -> bool:
    """Whether the constant is used as in `version > bound`."""
    comparison = bound.parent
    if comparison is None or last_name(bound) != _REFUSING_BOUND:
        return False
    return field(comparison, "operator") == ">" and comparison.child_by_field_name("right") == bound


def _announced(academy: Node, parameter: str, *usual_constants: str) -> str | None:
    """The value that the Academy passes for this parameter, or else the value of the usual constant."""
    constants = Constants(academy)
    values = {
        constants.value(assignment.child_by_field_name("right"))
        for assignment in descendants(academy, "assignment_expression")
        if last_name(assignment.child_by_field_name("left")) == parameter
    }
    if not values:
        values = {constants.named(name) for name in usual_constants if name in constants.names()}
    value = values.pop() if len(values) == 1 else None
    return value if isinstance(value, str) and value else None
