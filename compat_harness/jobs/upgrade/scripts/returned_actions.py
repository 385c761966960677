"""Rewrites a `Heuristic` that returns a new array into one that fills `ActionBuffers` with the same values."""

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts import actions
from compat_harness.jobs.upgrade.scripts.action_kinds import CONTINUOUS, ActionKinds, ByHand
from compat_harness.jobs.upgrade.scripts.rewriting import (
    Rewrite,
    after,
    before,
    elements_of,
    length_of,
    parent,
    part,
    removed,
    replaced,
    results_of,
    returns_of,
    separator,
    unused_name,
)
from compat_harness.projects.scripts.expressions import variable_named
from compat_harness.projects.scripts.script import UserScript


def rewrite(script: UserScript, code: bytes, method: Node, kinds: ActionKinds, agent: str) -> Rewrite:
    body, results = method.child_by_field_name("body"), results_of(method)
    if body is None or body.type != "block" or not results:
        raise ByHand("Its body is not a block with a `return`.")
    if syntax.conditional_lines(code.decode()) & set(range(syntax.line(method), method.end_point[0] + 2)):
        raise ByHand("Some of it lies under an `#if`.")
    if actions.HEURISTIC in syntax.identifiers(body):
        raise ByHand("It calls another heuristic.")
    variable = _returned_variable(body, results)
    made = [each for each in results if each.type != "identifier"]
    lengths = {length_of(each) for each in [*made, *(syntax.operands(variable)[-1:] if variable else ())]}
    if None in lengths:
        raise ByHand("It does not return a new array of a stated length.")
    kind = kinds.of(agent)
    if len(lengths | kinds.counts_of(agent)) > 1:
        raise ByHand("The length of its array is not the number of actions in every scene and prefab.")
    buffers = unused_name("actionBuffers", method)
    array = field(variable, "name") if variable else unused_name("actions", method)
    declared = f"var {array} = {buffers}.{kind}Actions;"
    edits = [
        replaced(part(method, "returns"), "void"),
        replaced(part(method, "parameters"), f"(in ActionBuffers {buffers})"),
    ]

    def fill(statement: Node, value: Node, head: str, tail: str) -> list[Edit]:
        return _filling(script, statement, value, array, kind, (head, tail))

    if variable:
        statement, uses = parent(parent(variable)), actions.uses_of(method, variable, results)
        if any(each.start_byte < statement.start_byte or array in syntax.identifiers(each) for each in made):
            raise ByHand(f"It returns both `{array}` and another array.")
        edits += fill(statement, syntax.operands(variable)[-1], declared + separator(code, statement), "")
        edits += [edit for use in uses for edit in actions.in_heuristic(script, use, kind)]
    else:
        first = body.named_children[0]
        edits.append(before(first, declared + separator(code, first)))
    for statement in returns_of(method):
        value, is_last = syntax.operands(statement)[0], statement == syntax.operands(body)[-1]
        if value.type == "identifier":
            edits.append(removed(code, statement) if is_last else replaced(statement, "return;"))
        elif parent(statement).type in ("block", "switch_section"):
            edits += fill(statement, value, "", "" if is_last else f"{separator(code, statement)}return;")
        else:
            edits += fill(statement, value, "{ ", " return; }")
    return Rewrite(edits, ["Unity.MLAgents.Actuators"])


def _returned_variable(body: Node, results: list[Node]) -> Node | None:
    """The one local array that it returns by name, if any."""
    variables = {variable_named(each) for each in results if each.type == "identifier"}
    if not variables:
        return None
    variable = variables.pop()
    if variables or variable is None or variable.type != "variable_declarator":
        raise ByHand("It returns a field, or more than one variable.")
    if parent(parent(parent(variable))) != body or len(syntax.children(parent(variable), "variable_declarator")) > 1:
        raise ByHand(f"`{field(variable, 'name')}` is declared in an inner block, or with another variable.")
    return variable


def _filling(
    script: UserScript, statement: Node, value: Node, array: str, kind: str, around: tuple[str, str]
) -> list[Edit]:
    """Turns the statement that makes an array into those that set each action. Comments on the values stay."""
    head, tail = around
    braces = elements_of(value)
    if braces is None:
        # A new array held zeros, and package 1 leaves the last actions in the buffer.
        return [replaced(statement, f"{head}{array}.Clear();{tail}")]
    inside = braces.children[1:-1]
    is_commented = text(inside[-1]).startswith("//")
    edits = [
        Edit(statement.start_byte, inside[0].start_byte, head),
        Edit(braces.end_byte - 1 if is_commented else inside[-1].end_byte, statement.end_byte, tail),
        *(replaced(comma, "") for comma in syntax.children(braces, ",")),
    ]
    for number, element in enumerate(syntax.operands(braces)):
        edits += [before(element, f"{array}[{number}] = "), after(element, ";")]
        edits += [] if kind == CONTINUOUS else actions.as_an_integer(script, element)
    return edits
