"""The values of a C# file's constants and enum members."""

from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.formats.csharp.syntax import descendants, field, last_name, operands, strings, text

_MOST_STEPS = 20
_MOST_DIGITS = 20
_WRAPPERS = ("argument", "parenthesized_expression", "cast_expression")


class Constants:
    """A name with two values, as in the branches of an `#if`, counts as unknown."""

    def __init__(self, root: Node) -> None:
        self._given: dict[str, list[Node]] = {}
        for declaration in descendants(root, "field_declaration", "enum_member_declaration"):
            for name, value in _initialised(declaration):
                self._given.setdefault(name, []).append(value)

    def names(self) -> list[str]:
        return list(self._given)

    def named(self, name: str, steps: int = _MOST_STEPS) -> str | int | None:
        values = {self.value(node, steps - 1) for node in self._given.get(name, [])}
        return values.pop() if len(values) == 1 else None

    def value(self, node: Node | None, steps: int = _MOST_STEPS) -> str | int | None:
        """A string or a whole number. None for an expression that would have to be run."""
        if node is None or steps <= 0:
            return None
        if node.type in ("string_literal", "verbatim_string_literal"):
            return None if "\\" in text(node) else "".join(strings(node))
        if node.type in ("integer_literal", "prefix_unary_expression"):
            return _whole_number(text(node))
        if node.type in ("identifier", "member_access_expression"):
            return self.named(last_name(node), steps)
        if node.type in _WRAPPERS:
            return self.value(operands(node)[-1], steps - 1)
        if node.type == "binary_expression" and field(node, "operator") == "+":
            left, right = (self.value(side, steps // 2) for side in operands(node))
            return left + right if isinstance(left, str) and isinstance(right, str) else None
        if node.type == "object_creation_expression" and last_name(node.child_by_field_name("type")) in (
            "Guid",
            "Version",
        ):
            arguments = list(descendants(node, "argument"))
            return self.value(arguments[0], steps - 1) if len(arguments) == 1 else None
        return None


def _initialised(declaration: Node) -> Iterator[tuple[str, Node]]:
    is_field = declaration.type == "field_declaration"
    for holder in descendants(declaration, "variable_declarator") if is_field else [declaration]:
        if any(part.type == "=" for part in holder.children):
            yield field(holder, "name"), operands(holder)[-1]


def _whole_number(literal: str) -> int | None:
    digits = literal.rstrip("uUlL")
    is_decimal = digits.removeprefix("-").isdecimal() and len(digits) <= _MOST_DIGITS
    return int(digits) if is_decimal else None
