"""Rewrites `OnActionReceived` and `Heuristic` from a `float[]` to `ActionBuffers`, so that the values stay the same."""

import re
from collections.abc import Callable

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts.action_kinds import CONTINUOUS, ByHand
from compat_harness.jobs.upgrade.scripts.rewriting import (
    LINQ,
    Rewrite,
    after,
    arguments_of,
    parent,
    part,
    replaced,
    separator,
    unused_name,
)
from compat_harness.projects.scripts.expressions import type_of, variable_named
from compat_harness.projects.scripts.script import UserScript

RECEIVED, HEURISTIC = "OnActionReceived", "Heuristic"

_ROUNDINGS = ("Mathf.FloorToInt", "Mathf.RoundToInt", "Mathf.CeilToInt", "Convert.ToInt32", "System.Convert.ToInt32")
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_WHOLE_FLOAT = re.compile(r"(\d+)(?:\.0+)?[fF]")


def base_calls(method: Node) -> list[Node]:
    """The calls that hand the method's own parameters to the method that it overrides."""
    names = [field(each, "name") for each in syntax.children(part(method, "parameters"), "parameter")]
    return [
        call
        for call in syntax.descendants(method, "invocation_expression")
        if field(call, "function") == f"base.{field(method, 'name')}" and list(map(text, arguments_of(call))) == names
    ]


def rewrite(script: UserScript, code: bytes, method: Node, name: str, kind_of_actions: Callable[[], str]) -> Rewrite:
    """The array's name stays, as a variable, so that the body changes as little as it can."""
    listing, body = part(method, "parameters"), method.child_by_field_name("body")
    parameters = syntax.children(listing, "parameter")
    array, buffers = field(parameters[0], "name"), unused_name("actionBuffers", method)
    if any(syntax.line(method) + offset in syntax.conditional_lines(code.decode()) for offset in range(3)):
        raise ByHand("It lies under an `#if`.")
    passed_on = base_calls(method)
    if any(uses_of(method, other, passed_on) for other in parameters[1:]):
        raise ByHand("It uses the text action, which the package no longer has.")
    uses = uses_of(method, parameters[0], passed_on)
    done = Rewrite([replaced(part(method, "name"), name)], ["Unity.MLAgents.Actuators"])
    declared = f"{'in ' if name == HEURISTIC else ''}ActionBuffers {buffers}"
    done.edits.append(Edit(parameters[0].start_byte, parameters[-1].end_byte, declared))
    done.edits += [replaced(call, f"base.{name}({buffers})") for call in passed_on]
    if not uses:
        return done
    if body is None or body.type != "block":
        raise ByHand("Its body is one expression.")
    kind = kind_of_actions()
    value = f"{buffers}.{kind}Actions"
    if name == HEURISTIC:
        done.edits += [edit for use in uses for edit in in_heuristic(script, use, kind)]
    elif not all(_works_on_a_segment(use, kind) for use in uses):
        if any(_is_written(_element(use)) for use in uses):
            raise ByHand("It changes the array, and a copy would not keep that for the next step.")
        each = unused_name("action", method)
        value += ".ToArray()" if kind == CONTINUOUS else f".Select({each} => (float){each}).ToArray()"
        done.usings.append(LINQ)
    # Straight after the brace, since the first statement may lie under an `#if`.
    first, brace = body.named_children[0], body.children[0]
    done.edits.append(after(brace, f"{separator(code, first)}var {array} = {value};"))
    return done


def uses_of(method: Node, parameter: Node, skipped: list[Node]) -> list[Node]:
    name = field(parameter, "name")
    return [
        node
        for body in [method.child_by_field_name("body")]
        for node in (syntax.descendants(body, "identifier") if body else ())
        if text(node) == name
        and parent(node).child_by_field_name("name") != node
        and variable_named(node) == parameter
        and not any(call.start_byte <= node.start_byte < call.end_byte for call in skipped)
    ]


def _element(use: Node) -> Node | None:
    return parent(use) if parent(use).type == "element_access_expression" else None


def _is_written(element: Node | None) -> bool:
    if element is None:
        return False
    outer = parent(element)
    is_assigned = outer.type == "assignment_expression" and outer.child_by_field_name("left") == element
    return is_assigned or any(child.type in ("++", "--", "ref", "out") for child in outer.children)


def _works_on_a_segment(use: Node, kind: str) -> bool:
    """A segment has a length and an indexer. A discrete one holds integers, which divide and overload differently."""
    element = _element(use)
    if element is None:
        return text(parent(use)) == f"{text(use)}.Length"
    outer = parent(element)
    if kind == CONTINUOUS:
        return not any(child.type in ("ref", "out", "in") for child in outer.children)
    if outer.type == "argument" and not _is_written(element):
        return field(parent(parent(outer)), "function") in _ROUNDINGS
    is_compared = outer.type == "binary_expression" and field(outer, "operator") in _COMPARISONS
    return is_compared or outer.type == "cast_expression"


def in_heuristic(script: UserScript, use: Node, kind: str) -> list[Edit]:
    """A heuristic fills its array, so a copy is of no use."""
    array, element = text(use), _element(use)
    call = next((outer for outer in syntax.ancestors(use) if outer.type == "invocation_expression"), None)
    if call and "".join(text(call).split()).removeprefix("System.") == f"Array.Clear({array},0,{array}.Length)":
        return [replaced(call, f"{array}.Clear()")]
    if _works_on_a_segment(use, kind):
        return []
    if element is None:
        raise ByHand(f"It hands `{array}` on, or replaces it.")
    outer = parent(element)
    if outer.type != "assignment_expression" or part(outer, "left") != element or field(outer, "operator") != "=":
        raise ByHand(f"It computes with `{text(element)}`, which becomes an integer.")
    return as_an_integer(script, part(outer, "right"))


def as_an_integer(script: UserScript, value: Node) -> list[Edit]:
    if value.type == "conditional_expression":
        return [edit for name in ("consequence", "alternative") for edit in as_an_integer(script, part(value, name))]
    if value.type == "parenthesized_expression" or (value.type == "prefix_unary_expression" and text(value)[0] == "-"):
        return as_an_integer(script, syntax.operands(value)[-1])
    if whole := _WHOLE_FLOAT.fullmatch(text(value)):
        return [replaced(value, whole[1])]
    typed = type_of(script, value)
    if (typed and typed.name == "int") or field(value, "function") in _ROUNDINGS:
        return []
    if field(value, "function").endswith("Random.Range") and not any(
        as_an_integer(script, each) for each in arguments_of(value)
    ):
        return []
    raise ByHand(f"`{' '.join(text(value).split())}` may not be a whole number, as a discrete action must be.")
