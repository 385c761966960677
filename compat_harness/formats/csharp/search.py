"""A quick search of C# text, to choose the files that are worth parsing. It may match too much, as in a comment."""

import re

TYPE_NAME = re.compile(r"\b(?:class|interface|struct|enum|record)\s+(?=(\w+))")
NAMESPACE = re.compile(r"^\s*namespace\s+([\w.]+)", re.M)
PARTIAL_TYPE_NAME = re.compile(r"\bpartial\s+\w+\s+(\w+)")
_HEADING = re.compile(TYPE_NAME.pattern + r"(?=([^{;]{0,400}))")


def possible_types(source: str) -> list[tuple[str, list[str]]]:
    """The name of each type that the file may declare, with the words that may name its base types."""
    return [(name, re.findall(r"\w+", heading.partition(":")[2])) for name, heading in _HEADING.findall(source)]
