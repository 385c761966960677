"""The namespaces that a C# file declares, imports and names."""

from functools import lru_cache

from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import descendants, field, parse_leniently, text

_DOTTED = ("qualified_name", "member_access_expression")


@lru_cache(maxsize=1024)
def visible_in(source: str) -> frozenset[str]:
    """The namespaces that a file imports, its own, and those that enclose its own."""
    found = {"", *(target for alias, target in _usings(source) if not alias)}
    for node in descendants(parse_leniently(source), "namespace_declaration", "file_scoped_namespace_declaration"):
        parts = field(node, "name").split(".")
        found.update(".".join(parts[: length + 1]) for length in range(len(parts)))
    return frozenset(found)


@lru_cache(maxsize=1024)
def aliases_in(source: str) -> dict[str, str]:
    return {alias: target for alias, target in _usings(source) if alias}


def lines_naming(source: str, namespace: str) -> list[int]:
    """The lines that import the namespace, or write it before a name."""
    lines = set()
    for node in descendants(parse_leniently(source), "identifier", "alias_qualified_name", *_DOTTED):
        outer = node.parent
        is_the_start = (
            outer and outer.type in (*_DOTTED, "using_directive") and outer.child_by_field_name("name") != node
        )
        if is_the_start and text(node).removeprefix("global::") == namespace:
            lines.add(syntax.line(node))
    return sorted(lines)


def _usings(source: str) -> list[tuple[str, str]]:
    """The alias and the target of each `using`. The alias is empty for a plain import."""
    directives = descendants(parse_leniently(source), "using_directive")
    return [(field(node, "name"), text(last)) for node in directives for last in syntax.operands(node)[-1:]]
