"""Gives the value of an expression, and records what it writes to the sensor and which actions it uses."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tree_sitter import Node

from compat_harness.checks.project.tracing import values
from compat_harness.checks.project.tracing.classes import Classes, Declared
from compat_harness.checks.project.tracing.state import ActionUse, Frame, State
from compat_harness.checks.project.tracing.values import UNKNOWN, Role, Value
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, operands, text
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.formats.scenes import values as saved_values

MAX_DEPTH = 12
# Before 0.15 an agent wrote its observations through a method of its own.
OLD_WRITER = "AddVectorObs"
_SEGMENTS = {"ContinuousActions": Role.CONTINUOUS, "DiscreteActions": Role.DISCRETE}
_STEPS = {"++": "+", "--": "-"}

Call = Callable[[Declared, list[Value], State, Frame], None]


class Expressions:
    def __init__(
        self, classes: Classes, agent: Type, saved: dict[str, Any], sizes: dict[Role, int], call: Call
    ) -> None:
        """`saved` are the agent's fields in its scene, `sizes` its numbers of actions, and `call` follows a method."""
        self._classes = classes
        self._agent = agent
        self._saved = saved
        self._sizes = sizes
        self._call = call
        self.uses: list[ActionUse] = []
        self.has_no_sensor = False

    def value(self, node: Node | None, state: State, frame: Frame) -> Value:
        if node is None:
            return UNKNOWN

        def inner(name: str) -> Value:
            return self.value(node.child_by_field_name(name), state, frame)

        match node.type:
            case "integer_literal":
                return Value("int", int(text(node)) if text(node).isdecimal() else None)
            case "real_literal":
                return Value("float")
            case "boolean_literal":
                return Value("bool", text(node) == "true")
            case "this" | "base":
                return Value(frame.owner.name, role=Role.AGENT if frame.is_the_agent else None)
            case "identifier":
                return self._named(text(node), state, frame)
            case "member_access_expression":
                return self._member(inner("expression"), field(node, "name"), frame)
            case "invocation_expression":
                return self._invocation(node, state, frame)
            case "element_access_expression":
                return self._element(node, inner("expression"), state, frame)
            case "cast_expression":
                return inner("value").stored_as(field(node, "type"))
            case "parenthesized_expression" | "arrow_expression_clause":
                return self.value(_last_operand(node), state, frame)
            case "binary_expression":
                return self._binary(node, state, frame)
            case "conditional_expression":
                return self._either(node, inner("condition"), state, frame)
            case "prefix_unary_expression" | "postfix_unary_expression":
                return self._unary(node, state, frame)
            case "assignment_expression":
                return self._assignment(node, state, frame)
            case "array_creation_expression" | "implicit_array_creation_expression" | "initializer_expression":
                return self._array(node, state, frame)
            case "object_creation_expression" | "implicit_object_creation_expression":
                for listing in syntax.children(node, "argument_list"):
                    self._hand_over(self._arguments(listing, state, frame), state)
                for initializer in syntax.children(node, "initializer_expression"):
                    self.skip(initializer, state)
                return Value(field(node, "type"))
        self.skip(node, state)
        return UNKNOWN

    def skip(self, node: Node, state: State) -> None:
        """Allows for anything that code which is not followed may do."""
        named = syntax.identifiers(node) & state.variables.keys()
        has_calls = any(syntax.descendants(node, "invocation_expression"))
        if any(state.variables[name].role is Role.SENSOR for name in named) or (self.has_no_sensor and has_calls):
            state.write(None)
        for name in named:
            if state.variables[name].role is None:
                state.variables[name] = Value(state.variables[name].type)

    def _named(self, name: str, state: State, frame: Frame) -> Value:
        if name in state.variables:
            return state.variables[name]
        own = self._declared(frame.owner, name, frame, is_the_agent=frame.is_the_agent)
        found = own or values.engine_member("", name)
        # What is left may be a type, as in `Vector3.zero`.
        return found if found.type else Value(name)

    def _member(self, owner: Value, name: str, frame: Frame) -> Value:
        if owner.role is Role.BUFFERS and name in _SEGMENTS:
            return Value("ActionSegment", length=self._sizes[_SEGMENTS[name]], role=_SEGMENTS[name])
        if name in ("Length", "Count") and owner.length is not None:
            return Value("int", owner.length)
        declared = self._classes.find(owner.type, frame.where)
        own = self._declared(declared, name, frame, is_the_agent=owner.role is Role.AGENT)
        return own or values.engine_member(owner.type, name)

    def _declared(self, start: Type | None, name: str, frame: Frame, *, is_the_agent: bool) -> Value | None:
        found = self._classes.member(start, name)
        if found is None:
            return None
        owner, member = found
        if owner.kind == "enum":
            return Value(owner.name, int(member.value or "") if saved_values.is_integer(member.value) else None)
        is_static = bool(member.modifiers & {"const", "static"})
        may_be_known = member.is_field and (is_the_agent or is_static) and frame.depth < MAX_DEPTH
        if not may_be_known or member.type in ("float", "Vector3"):
            return Value(member.type)
        changes = self._classes.changes(owner, member)
        if changes <= 0 and not is_static and name in self._saved:
            return _as_saved(member, self._saved[name])
        if changes <= 0:
            given = self._classes.initial_value(owner, name)
        else:
            given = self._classes.value_at_the_start(owner, name) if changes == 1 and not is_static else None
        if given is None:
            return Value(member.type)
        inside = Frame(owner, given.where, is_the_agent=changes > 0, depth=frame.depth + 1)
        value = self.value(given.node, State(), inside).stored_as(member.type)
        return Value(member.type) if member.type.startswith("List<") else value

    def _invocation(self, node: Node, state: State, frame: Frame) -> Value:
        function = node.child_by_field_name("function")
        assert function is not None
        if function.type not in ("identifier", "generic_name", "member_access_expression"):
            self.skip(node, state)
            return UNKNOWN
        before = function.child_by_field_name("expression")
        this = Value(frame.owner.name, role=Role.AGENT if frame.is_the_agent else None)
        receiver = self.value(before, state, frame) if before else this
        name, _, type_argument = syntax.last_name(function).removesuffix(">").partition("<")
        arguments = self._arguments(node.child_by_field_name("arguments"), state, frame)
        if receiver.role is Role.SENSOR or name == OLD_WRITER:
            _write(name, arguments, state)
            return UNKNOWN
        is_of_the_base = before is not None and before.type == "base"
        method = self._method(receiver, name, len(arguments), frame, is_of_the_base=is_of_the_base)
        is_the_agent = receiver.role is Role.AGENT
        matters = any(each.role not in (None, Role.AGENT) for each in arguments) or (
            self.has_no_sensor and is_the_agent
        )
        if method and matters and frame.depth < MAX_DEPTH:
            self._call(method, arguments, state, Frame(method.owner, method.where, is_the_agent, frame.depth + 1))
        elif not is_of_the_base or method or self._inherited(frame, name):  # Agent's own methods write nothing.
            self._hand_over(arguments, state)
        if name.startswith("GetComponent") and not name.startswith("GetComponents"):
            return Value(type_argument)
        return Value(field(method.node, "returns")) if method else values.engine_member(receiver.type, name)

    def _method(self, receiver: Value, name: str, count: int, frame: Frame, *, is_of_the_base: bool) -> Declared | None:
        """None unless it is certain which one runs."""
        is_the_agent = receiver.role is Role.AGENT
        if is_of_the_base:
            found = self._inherited(frame, name)
        else:
            found = self._classes.methods(self._classes.find(receiver.type, frame.where), name)
            if is_the_agent and found and _may_be_overridden(found[0]):
                found = self._classes.methods(self._agent, name)
        fitting = [each for each in found if len(each.parameters) == count]
        if len({tuple(field(parameter, "type") for parameter in each.parameters) for each in fitting}) != 1:
            return None
        return fitting[0] if is_the_agent or not _may_be_overridden(fitting[0]) else None

    def _inherited(self, frame: Frame, name: str) -> list[Declared]:
        return [each for each in self._classes.methods(frame.owner, name) if each.owner != frame.owner]

    def _arguments(self, listing: Node | None, state: State, frame: Frame) -> list[Value]:
        found = []
        for argument in syntax.children(listing, "argument") if listing else ():
            given = _last_operand(argument)
            found.append(self.value(given, state, frame))
            if given.type == "declaration_expression":
                state.variables[field(given, "name")] = Value(field(given, "type").replace("var", ""))
            elif argument.children[0].type in ("ref", "out") or argument.child_by_field_name("name"):
                self.skip(given, state)
                found[-1] = UNKNOWN
        return found

    def _hand_over(self, given: list[Value], state: State) -> None:
        """Whatever gets the sensor may write to it."""
        if any(each.role is Role.SENSOR for each in given):
            state.write(None)

    def _element(self, node: Node, collection: Value, state: State, frame: Frame) -> Value:
        index = next(iter(self._arguments(node.child_by_field_name("subscript"), state, frame)), UNKNOWN)
        if collection.role not in self._sizes:
            return collection.element
        state.has_used_actions = True
        if index.constant is not None:
            where = f"{frame.where}:{syntax.line(node)}"
            self.uses.append(ActionUse(collection.role, index.constant, where, state.is_certain))
        return Value("int" if collection.role is Role.DISCRETE else "float")

    def _binary(self, node: Node, state: State, frame: Frame) -> Value:
        sign, second = field(node, "operator"), node.child_by_field_name("right")
        left = self.value(node.child_by_field_name("left"), state, frame)
        if sign not in ("&&", "||", "??"):
            return values.combined(left, sign, self.value(second, state, frame))
        if left.constant is not None:
            return left if bool(left.constant) == (sign == "||") else self.value(second, state, frame)
        right = self._perhaps([second, None], state, frame)[0]
        if sign == "??":
            return Value(right.type)
        return right if right.constant == (sign == "||") else Value("bool")

    def _either(self, node: Node, condition: Value, state: State, frame: Frame) -> Value:
        branches = [node.child_by_field_name(name) for name in ("consequence", "alternative")]
        if condition.constant is not None:
            return self.value(branches[not condition.constant], state, frame)
        one, other = self._perhaps(branches, state, frame)
        return one.or_else(other)

    def _perhaps(self, choices: list[Node | None], state: State, frame: Frame) -> list[Value]:
        """The values of two expressions, of which only one is evaluated."""
        one, other = state.branch(), state.branch()
        found = [self.value(choices[0], one, frame), self.value(choices[1], other, frame)]
        one.merge(other)
        vars(state).update(vars(one) | {"is_certain": state.is_certain})
        return found

    def _unary(self, node: Node, state: State, frame: Frame) -> Value:
        operand, is_prefix = _last_operand(node), node.type == "prefix_unary_expression"
        sign, before = node.children[0 if is_prefix else -1].type, self.value(operand, state, frame)
        if sign in _STEPS:
            after = values.combined(before, _STEPS[sign], Value("int", 1))
            self._store(operand, after, state)
            return after if is_prefix else before
        if sign == "!" and is_prefix:
            return Value("bool", None if before.constant is None else not before.constant)
        return values.combined(Value("int", -1), "*", before) if sign == "-" else Value(before.type)

    def _assignment(self, node: Node, state: State, frame: Frame) -> Value:
        target, sign = node.child_by_field_name("left"), field(node, "operator").removesuffix("=")
        assert target is not None
        old, given = self.value(target, state, frame), self.value(node.child_by_field_name("right"), state, frame)
        new = values.combined(old, sign, given) if sign else given
        self._store(target, new, state)
        return new

    def _store(self, target: Node, value: Value, state: State) -> None:
        if text(target) in state.variables:
            state.variables[text(target)] = value.stored_as(state.variables[text(target)].type)
        else:
            self._hand_over([value], state)

    def _array(self, node: Node, state: State, frame: Frame) -> Value:
        kind = node.child_by_field_name("type")
        listings = [node] if node.type == "initializer_expression" else syntax.children(node, "initializer_expression")
        name = f"{field(kind, 'type')}[]" if kind else ""
        if listings:
            items = [self.value(item, state, frame) for item in operands(listings[0])]
            self._hand_over(items, state)
            is_flat = all(item.type != "initializer_expression" for item in operands(listings[0]))
            implied = "float[]" if any(item.type == "float" for item in items) else ""
            return Value(name or implied, length=len(items) if is_flat else None)
        rank = kind.child_by_field_name("rank") if kind else None
        sizes = [self.value(size, state, frame) for size in (operands(rank) if rank else ())]
        return Value(name, length=sizes[0].constant if len(sizes) == 1 else None)


def _last_operand(node: Node) -> Node:
    """The grammar gives `this` no name, so `operands` leaves it out."""
    return [child for child in node.children if child.type == "this" or child in operands(node)][-1]


def _write(method: str, arguments: list[Value], state: State) -> None:
    if method in ("AddObservation", OLD_WRITER) and len(arguments) == 1:
        state.write(arguments[0].width)
    elif method in ("AddOneHotObservation", OLD_WRITER) and len(arguments) == 2:
        state.write(arguments[1].constant)
    elif method in ("Reset", "Update"):
        state.least = 0
    elif method not in ("ObservationSize", "GetName", "GetObservationSpec", "GetObservationShape"):
        state.write(None)


def _may_be_overridden(method: Declared) -> bool:
    return any(text(word) in ("virtual", "abstract", "override") for word in syntax.children(method.node, "modifier"))


def _as_saved(member: Member, saved: Any) -> Value:
    value = Value(member.type)
    if isinstance(saved, list):
        return replace(value, length=len(saved))
    if value.element.type == "int" and isinstance(saved, str) and (numbers := saved_values.unpacked(saved)) is not None:
        return replace(value, length=len(numbers))
    is_a_whole_number = saved_values.is_integer(saved) and not value.element.type and member.type != "string"
    return Value(constant=int(saved)).stored_as(member.type) if is_a_whole_number else value
