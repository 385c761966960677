"""How the C# reports its agents: their names, their images and the ends of their episodes."""

from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.compatibility.catalog import EpisodeEnd
from compat_harness.declarations.csharp.handshake import COMMUNICATOR
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import descendants, field, last_name, operands, parsed_file, text
from compat_harness.source.places import CSHARP_ROOTS
from compat_harness.source.source_files import SourceFiles, file_name

_REPORTING_METHOD = "PutObservations"
_EXITS = ("return_statement", "continue_statement", "break_statement", "goto_statement")
_CHANNEL_NAMES = {"c", "ch", "channel"}
_UNKNOWN_RULE = f"{COMMUNICATOR} decides in an unknown way whether a done agent waits for an action."


def episode_end(files: SourceFiles) -> Found[EpisodeEnd]:
    """Read from the logic, because the rule once changed while the protocol version did not.

    Actions are handed out to the agents in a queue. The rule is whether a done agent joins it.
    """
    path = files.named(CSHARP_ROOTS, COMMUNICATOR)
    communicator = parsed_file(files, path)
    additions = list(_additions_to_queue(communicator))
    if len(additions) != 1:
        raise Unreadable(_UNKNOWN_RULE)
    queue, addition = additions[0]
    guards = list(_guards(addition))
    deciding_lines = {syntax.line(addition), *(syntax.line(condition) for condition, _ in guards)}
    if deciding_lines & _conditional_lines(files.code(path), addition) or _is_edited_otherwise(addition, queue):
        raise Unreadable(_UNKNOWN_RULE)
    live_joins = all(_truth(condition, done=False) == wanted for condition, wanted in guards)
    done_joins = all(_truth(condition, done=True) == wanted for condition, wanted in guards)
    if not live_joins:
        raise Unreadable(_UNKNOWN_RULE)
    if not done_joins:
        return "unanswered", path
    return ("flagged" if queue == "m_CurrentAgents" else "answered"), path


def team_in_name(files: SourceFiles) -> Found[bool]:
    path = files.named(CSHARP_ROOTS, "BehaviorParameters.cs")
    root = parsed_file(files, path)
    if any("?team=" in string for string in syntax.strings(root)):
        return True, path
    if any("team" in name.lower() for name in syntax.identifiers(root)):
        raise Unreadable("BehaviorParameters.cs knows of teams, but does not append `?team=` to the name.")
    return False, path


def channels_first(files: SourceFiles) -> Found[bool]:
    """Sensors write an image through an indexer, whose parameters name the axes."""
    path = files.named(CSHARP_ROOTS, "ObservationWriter.cs", "WriteAdapter.cs")
    for indexer in descendants(parsed_file(files, path), "indexer_declaration"):
        axes = [field(parameter, "name") in _CHANNEL_NAMES for parameter in descendants(indexer, "parameter")]
        if axes in ([True, False, False], [False, False, True]):
            return axes[0], path
    raise Unreadable(f"{file_name(path)} has no indexer with the channel first or last of three.")


def writes_reward_gauge(files: SourceFiles) -> Found[bool]:
    path = files.named(CSHARP_ROOTS, "Agent.cs")
    root = parsed_file(files, path)
    if "SetGauge" not in syntax.identifiers(root):
        return False, path
    if not any(string.endswith(".CumulativeReward") for string in syntax.strings(root)):
        raise Unreadable("Agent.cs sets a gauge of an unknown name.")
    return True, path


def _additions_to_queue(communicator: Node) -> Iterator[tuple[str, Node]]:
    """Each `queue[behaviour].Add(agent)` with the queue's name, which may be any."""
    for method in descendants(communicator, "method_declaration"):
        if field(method, "name") != _REPORTING_METHOD:
            continue
        for call in descendants(method, "invocation_expression"):
            function = call.child_by_field_name("function")
            target = function.child_by_field_name("expression") if function else None
            arguments = call.child_by_field_name("arguments")
            if target is None or arguments is None or target.type != "element_access_expression":
                continue
            if last_name(function) == "Add" and len(operands(arguments)) == 1:
                yield last_name(target.child_by_field_name("expression")), call


def _method_of(call: Node) -> Node:
    return next(node for node in syntax.ancestors(call) if node.type == "method_declaration")


def _conditional_lines(source: str, addition: Node) -> set[int]:
    """The lines of the reporting method that stand between an `#if` and its `#endif`."""
    method = _method_of(addition)
    lines, depth = set(), 0
    for number, content in enumerate(source.split("\n")[: method.end_point[0]], 1):
        if number < syntax.line(method):
            continue
        if directive := syntax.DIRECTIVE.match(content):
            depth += {"if": 1, "endif": -1}.get(directive[1], 0)
        elif depth:
            lines.add(number)
    return lines


def _is_edited_otherwise(addition: Node, queue: str) -> bool:
    """Whether `done` chooses what is added to the queue, or the method removes something from it."""
    calls = (field(call, "function") for call in descendants(_method_of(addition), "invocation_expression"))
    removes = any(call.startswith(f"{queue}[") and not call.endswith(".Add") for call in calls)
    return removes or "done" in syntax.identifiers(addition)


def _guards(call: Node) -> Iterator[tuple[Node, bool]]:
    """Each condition that must be passed to reach the call, with the value that it must have."""
    inner = call
    for outer in syntax.ancestors(call):
        if outer.type == "method_declaration":
            return
        if outer.type == "if_statement":
            yield operands(outer)[0], inner == outer.child_by_field_name("consequence")
        elif outer.type == "block":
            statements = operands(outer)
            for earlier in statements[: statements.index(inner)]:
                if any(descendants(earlier, *_EXITS)):
                    yield _condition_of_early_return(earlier), False
        elif outer.type not in ("expression_statement", "using_statement", "lock_statement"):
            raise Unreadable(_UNKNOWN_RULE)
        inner = outer


def _condition_of_early_return(statement: Node) -> Node:
    parts = operands(statement)
    if statement.type == "if_statement" and len(parts) == 2:
        condition, body = parts
        last = operands(body)[-1] if body.type == "block" else body
        if last.type == "return_statement":
            return condition
    raise Unreadable(_UNKNOWN_RULE)


def _truth(condition: Node, *, done: bool) -> bool:
    """The value of a condition that depends on nothing but the agent's `done`."""
    parts = operands(condition)
    if condition.type == "boolean_literal":
        return text(condition) == "true"
    if condition.type == "member_access_expression" and last_name(condition) == "done":
        return done
    if condition.type in ("parenthesized_expression", "constant_pattern"):
        return _truth(parts[0], done=done)
    if condition.type == "negated_pattern" or (
        condition.type == "prefix_unary_expression" and text(condition)[0] == "!"
    ):
        return not _truth(parts[0], done=done)
    operator = "==" if condition.type == "is_pattern_expression" else field(condition, "operator")
    if operator not in ("==", "!="):
        raise Unreadable(_UNKNOWN_RULE)
    equal = _truth(parts[0], done=done) == _truth(parts[1], done=done)
    return equal if operator == "==" else not equal
