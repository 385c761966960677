"""How `mlagents_envs` starts a player, greets it and reads its agents."""

import ast
from itertools import pairwise

from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.declarations.fact import Found
from compat_harness.declarations.python import syntax
from compat_harness.declarations.python.syntax import last_name, nodes_in, parsed_file
from compat_harness.errors import Unreadable
from compat_harness.source.places import ENVS_ROOTS
from compat_harness.source.source_files import SourceFiles, file_name

ENVIRONMENT = "environment.py"
_AXIS_MOVES = {"moveaxis", "transpose", "swapaxes", "rollaxis"}
# This transposes only to pick channels out, and returns them in the order that it was given.
_CHANNEL_MAPPER = "_process_images_mapping"


def protocol(files: SourceFiles) -> Found[ProtocolVersion]:
    module, path = _environment(files)
    version = syntax.fixed_string(module, "API_VERSION") or syntax.fixed_string(module, "_version_")
    for node in nodes_in(module):
        if isinstance(node, ast.keyword) and node.arg == "communication_version":
            version = syntax.string_value(module, node.value)
    if not version:
        raise Unreadable(f"{ENVIRONMENT} has no API_VERSION with one fixed value.")
    return ProtocolVersion(version), path


def compares_protocols_exactly(files: SourceFiles) -> Found[bool]:
    module, path = _environment(files)
    functions = [node.name for node in nodes_in(module) if isinstance(node, ast.FunctionDef)]
    return not any("_compatibility" in name for name in functions), path


def port_flag(files: SourceFiles) -> Found[str]:
    """The flag before the port in the player's arguments, whatever its constant is called."""
    module, path = _environment(files)
    flags = set()
    for node in nodes_in(module):
        for flag, value in pairwise(node.elts) if isinstance(node, ast.List) else ():
            if isinstance(value, ast.Call) and ast.unparse(value) in ("str(self.port)", "str(self._port)"):
                flags.add(syntax.string_value(module, flag))
    only = flags.pop() if len(flags) == 1 else None
    if only is None:
        raise Unreadable(f"{ENVIRONMENT} does not pass the port after one fixed flag.")
    return only, path


def capabilities(files: SourceFiles) -> Found[dict[str, bool]]:
    module, path = _environment(files)
    flags = {}
    for target, value in syntax.assignments(module):
        if isinstance(target, ast.Attribute) and last_name(target.value) == "capabilities":
            if not isinstance(value, ast.Constant):
                raise Unreadable(f"{ENVIRONMENT} computes the capability {target.attr}.")
            flags[target.attr.lower()] = bool(value.value)
    if not flags and "UnityRLCapabilitiesProto" in _names(module):
        raise Unreadable(f"{ENVIRONMENT} sets its capabilities in an unknown way.")
    return flags, path


def answers_done_agents(files: SourceFiles) -> Found[bool]:
    """A trainer that returns terminal steps separately sends no action for them."""
    module, path = _environment(files)
    names = _names(module)
    if "TerminalSteps" in names:
        return False, path
    if names & {"BatchedStepResult", "BrainInfo", "AllBrainInfo"}:
        return True, path
    raise Unreadable(f"{ENVIRONMENT} returns the agents' steps in an unknown form.")


def channels_first(files: SourceFiles) -> Found[bool]:
    """PNGs decode with the channel last, so a trainer that wants it first has to move that axis."""
    path = files.named(ENVS_ROOTS, "rpc_utils.py", "brain.py")
    statements = (part for part in parsed_file(files, path).body if getattr(part, "name", "") != _CHANNEL_MAPPER)
    calls = (node for statement in statements for node in nodes_in(statement) if isinstance(node, ast.Call))
    moves = [call for call in calls if last_name(call.func) in _AXIS_MOVES]
    for move in moves:
        if last_name(move.func) != "moveaxis" or list(map(ast.unparse, move.args[1:])) != ["-1", "0"]:
            raise Unreadable(f"{file_name(path)} rearranges an image's axes in an unknown way, at line {move.lineno}.")
    return bool(moves), path


def _environment(files: SourceFiles) -> Found[ast.Module]:
    path = files.named(ENVS_ROOTS, ENVIRONMENT)
    return parsed_file(files, path), path


def _names(module: ast.Module) -> set[str]:
    return set(map(last_name, nodes_in(module)))
