"""Follows the statements of a method, down every branch that may run."""

from dataclasses import dataclass, replace
from typing import Any

from tree_sitter import Node

from compat_harness.checks.project.tracing.classes import Classes, Declared
from compat_harness.checks.project.tracing.expressions import Expressions
from compat_harness.checks.project.tracing.state import ActionUse, Frame, State
from compat_harness.checks.project.tracing.values import Role, Value
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, operands
from compat_harness.formats.csharp.types import Type

# A longer method is left unread from there on.
MAX_STATEMENTS = 20_000
_NEXT, _RETURN, _BREAK, _CONTINUE = "next", "return", "break", "continue"
_JUMPS = {"return_statement": _RETURN, "break_statement": _BREAK, "continue_statement": _CONTINUE}

# The state in which a statement is left, by each way of leaving it.
Exits = dict[str, State]


@dataclass(frozen=True)
class Trace:
    # The observations that it writes. `most` is infinite where there is no telling.
    least: int
    most: float
    uses: list[ActionUse]


def follow(classes: Classes, agent: Type, method: Declared, saved: dict[str, Any], sizes: dict[Role, int]) -> Trace:
    """`saved` are the agent's fields in its scene, and `sizes` its numbers of actions."""
    statements, state = _Statements(classes, agent, saved, sizes), State()
    roles = {"VectorSensor": Role.SENSOR, "ActionBuffers": Role.BUFFERS, "float[]": Role.ACTIONS}
    given = [Value(role=roles.get(syntax.short_name(field(each, "type")))) for each in method.parameters]
    given = [replace(each, length=sizes[each.role]) if each.role is Role.ACTIONS else each for each in given]
    statements.expressions.has_no_sensor = not given
    try:
        statements.call(method, given, state, Frame(method.owner, method.where, is_the_agent=True))
    except RecursionError:
        return Trace(0, float("inf"), [])
    return Trace(state.least, state.most, statements.expressions.uses)


class _Statements:
    def __init__(self, classes: Classes, agent: Type, saved: dict[str, Any], sizes: dict[Role, int]) -> None:
        self.expressions = Expressions(classes, agent, saved, sizes, self.call)
        self._sources = classes.sources.every
        self._left = MAX_STATEMENTS

    def call(self, method: Declared, arguments: list[Value], state: State, frame: Frame) -> None:
        pairs = zip(method.parameters, arguments, strict=True)
        variables = {field(each, "name"): given.stored_as(field(each, "type")) for each, given in pairs}
        inside, body = replace(state, variables=variables), method.node.child_by_field_name("body")
        for function in syntax.descendants(method.node, "local_function_statement"):
            self.expressions.skip(function, inside)
        if body is not None and body.type == "block":
            exits = self._run(body, inside, frame)
            inside = _merged(*({_NEXT: each} for each in exits.values())).get(_NEXT, inside)
        else:
            self.expressions.value(body, inside, frame)
        state.least, state.most, state.has_used_actions = inside.least, inside.most, inside.has_used_actions

    def _run(self, node: Node | None, state: State, frame: Frame) -> Exits:
        if node is None:
            return {_NEXT: state}
        self._left -= 1
        if self._left < 0 or syntax.line(node) in syntax.conditional_lines(self._sources[frame.where]):
            return self._skip(node, state)
        match node.type:
            case "block":
                return self._block(operands(node), state, frame)
            case "expression_statement":
                self.expressions.value(operands(node)[0], state, frame)
            case "local_declaration_statement":
                return self._block(syntax.children(node, "variable_declaration"), state, frame, has_a_scope=False)
            case "variable_declaration":
                for variable in syntax.children(node, "variable_declarator"):
                    value = self.expressions.value(next(iter(operands(variable)[1:]), None), state, frame)
                    # A list may grow.
                    value = value if value.role or not value.type.startswith("List<") else Value(value.type)
                    state.variables[field(variable, "name")] = value.stored_as(field(node, "type"))
            case "if_statement":
                return self._if(node, state, frame)
            case "switch_statement":
                return self._switch(node, state, frame)
            case "for_statement":
                return self._for(node, state, frame)
            case "foreach_statement":
                return self._foreach(node, state, frame)
            case "throw_statement":
                return {}
            case jump if jump in _JUMPS:
                self.expressions.value(next(iter(operands(node)), None), state, frame)
                return {_JUMPS[jump]: state}
            case other if other.endswith("_expression"):
                self.expressions.value(node, state, frame)
            case _:
                return self._skip(node, state)
        return {_NEXT: state}

    def _skip(self, node: Node, state: State) -> Exits:
        """Code that is not followed may do anything with what it names, and leave in any way that it spells out."""
        self.expressions.skip(node, state)
        ways = {_JUMPS.get(jump.type, _RETURN) for jump in syntax.descendants(node, *_JUMPS, "goto_statement")}
        if node.type in ("for_statement", "foreach_statement", "while_statement", "do_statement"):
            ways &= {_RETURN}
        return {way: state.branch() for way in (*ways, _NEXT)} if ways else {_NEXT: state}

    def _block(self, statements: list[Node], state: State, frame: Frame, *, has_a_scope: bool = True) -> Exits:
        outer, exits = set(state.variables), {_NEXT: state}
        for statement in statements:
            if _NEXT in exits:
                current = exits.pop(_NEXT)
                exits = _merged(exits, self._run(statement, current, frame))
        for each in exits.values() if has_a_scope else ():
            each.variables = {name: value for name, value in each.variables.items() if name in outer}
        return exits

    def _if(self, node: Node, state: State, frame: Frame) -> Exits:
        condition = self.expressions.value(node.child_by_field_name("condition"), state, frame)
        branches = [node.child_by_field_name(name) for name in ("consequence", "alternative")]
        if condition.constant is not None:
            return self._run(branches[not condition.constant], state, frame)
        exits = _merged(*(self._run(branch, state.branch(), frame) for branch in branches))
        # A guard, such as `if (target == null) return;`, gives up before the method has done anything.
        if frame.depth == 0 and exits.keys() == {_NEXT, _RETURN} and not exits[_RETURN].has_begun:
            del exits[_RETURN]
        return _rejoined(exits, state)

    def _switch(self, node: Node, state: State, frame: Frame) -> Exits:
        chosen = self.expressions.value(node.child_by_field_name("value"), state, frame).constant
        # The statements of each case, with its labels' numbers. A label that is no known number is None.
        cases: list[tuple[list[int | None], list[Node]]] = []
        default: list[Node] = []
        labels: list[int | None] = []
        is_default = False
        for section in syntax.children(node.child_by_field_name("body") or node, "switch_section"):
            body = [part for part in operands(section) if part.type.endswith(("_statement", "block"))]
            label = [part for part in operands(section) if part not in body]
            is_default |= not label
            if [part.type for part in label] == ["constant_pattern"]:
                labels.append(self.expressions.value(operands(label[0])[0], state, frame).constant)
            elif label:
                labels.append(None)
            if body:
                cases.append((labels, body))
                default, labels, is_default = body if is_default else default, [], False
        if chosen is not None and all(None not in numbers for numbers, _ in cases):
            body = next((body for numbers, body in cases if chosen in numbers), default)
            return _after(_BREAK, self._block(body, state, frame))
        bodies = [*(body for _, body in cases), *([] if default else [[]])]
        return _rejoined(_after(_BREAK, _merged(*(self._block(each, state.branch(), frame) for each in bodies))), state)

    def _for(self, node: Node, state: State, frame: Frame) -> Exits:
        outer = set(state.variables)
        self._block(node.children_by_field_name("initializer"), state, frame, has_a_scope=False)
        exits = {_NEXT: state}
        while _NEXT in exits:
            current = exits.pop(_NEXT)
            goes_on = self.expressions.value(node.child_by_field_name("condition"), current, frame).constant
            if goes_on is None or self._left < 0:
                exits = _merged(exits, self._skip(node, current))
                break
            if not goes_on:
                exits[_NEXT] = current
                break
            exits = _merged(exits, self._turn(node, current, frame))
            for update in node.children_by_field_name("update") if _NEXT in exits else ():
                self.expressions.value(update if update.is_named else None, exits[_NEXT], frame)
        for each in exits.values():
            each.variables = {name: value for name, value in each.variables.items() if name in outer}
        return _after(_BREAK, exits)

    def _foreach(self, node: Node, state: State, frame: Frame) -> Exits:
        collection = self.expressions.value(node.child_by_field_name("right"), state, frame)
        if collection.length is None or collection.length > self._left:
            return self._skip(node, state)
        exits = {_NEXT: state}
        for _ in range(collection.length):
            if current := exits.pop(_NEXT, None):
                current.variables[field(node, "left")] = collection.element.stored_as(field(node, "type"))
                exits = _merged(exits, self._turn(node, current, frame))
        return _after(_BREAK, exits)

    def _turn(self, loop: Node, state: State, frame: Frame) -> Exits:
        before = replace(state)
        return _rejoined(_after(_CONTINUE, self._run(loop.child_by_field_name("body"), state, frame)), before)


def _merged(*several: Exits) -> Exits:
    found: Exits = {}
    for exits in several:
        for way, state in exits.items():
            if way in found:
                found[way].merge(state)
            else:
                found[way] = state
    return found


def _after(jump: str, exits: Exits) -> Exits:
    """The exits, seen from the place where this jump lands."""
    return _merged(*({_NEXT if way == jump else way: state} for way, state in exits.items()))


def _rejoined(exits: Exits, before: State) -> Exits:
    """If every branch goes on, what follows is as certain to run as what came before."""
    if exits.keys() == {_NEXT}:
        exits[_NEXT].is_certain = before.is_certain
    return exits
