"""Whether an argument is a sequence that is no list. Package 2 takes an `IList<float>` where 1 took any sequence."""

import re

from tree_sitter import Node

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.projects.scripts.expressions import type_of, variable_named
from compat_harness.projects.scripts.script import UserScript
from compat_harness.projects.scripts.uses import is_a

SEQUENCE, LIST = "IEnumerable<float>", "IList<float>"

_VALUES = (
    "binary_expression",
    "prefix_unary_expression",
    "implicit_array_creation_expression",
    "is_pattern_expression",
)
# Types, members and methods of Unity and .NET that give a number, a vector or a list.
_VALUE_TYPES = re.compile(r"u?int|float|bool|byte|short|long|double|Vector[234](Int)?|Quaternion")
_VALUE_NAMES = re.compile(
    r"[xyzwrgba]|(local)?(position|rotation|eulerAngles|scale)|(angular|linear)?velocity|forward|up|right|normalized"
    r"|(sqr)?magnitude|mass|distance|activeSelf|activeInHierarchy|enabled|isGrounded|Count|Length|ToArray|ToList"
    r"|(Inverse)?Transform(Point|Direction|Vector)|Multiply(Point|Point3x4|Vector)|CompareTag|Contains|Equals",
    re.I,
)
_VALUE_MAKERS = re.compile(r"(UnityEngine\.|System\.)?(Mathf?|Vector[234]|Quaternion|Time|Random|Convert|Physics)\.\w+")


def is_only_a_sequence(script: UserScript, value: Node) -> bool | None:
    """None if that cannot be told."""
    typed = type_of(script, value)
    name = typed.name if typed else ""
    if is_a(name, SEQUENCE) or value.type == "query_expression":
        return True
    if is_a(name, LIST) or _VALUE_TYPES.fullmatch(name) or (value.type in _VALUES and field(value, "operator") != "??"):
        return False
    if value.type in ("parenthesized_expression", "conditional_expression"):
        return is_only_a_sequence(script, syntax.operands(value)[-1])
    if value.type == "identifier" and not name and (variable := variable_named(value)):
        given = syntax.operands(variable)[1:] if variable.type == "variable_declarator" else []
        return is_only_a_sequence(script, given[-1]) if given else None
    named = value.child_by_field_name("function") or value
    is_a_value = _VALUE_NAMES.fullmatch(field(named, "name")) or _VALUE_MAKERS.fullmatch(text(named))
    return False if is_a_value and not name else None
