"""Reads users' YAML within stated limits, with errors that name the place."""

from pathlib import Path
from typing import Any

import yaml

from compat_harness.errors import UsageError
from compat_harness.system.decoding import decoded

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 200_000
_MOST_QUOTED = 120


def read(path: Path, *, as_text: bool = False) -> Any:
    """Load a file. With `as_text` every scalar stays as typed, so `0.20` is never `0.2`."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    return parse(content, str(path), as_text=as_text)


def parse(content: bytes, name: str, *, as_text: bool = False) -> Any:
    if len(content) > MAX_BYTES:
        raise UsageError(f"{name} is larger than the limit for a config, {MAX_BYTES // 1024} KiB.")
    try:
        _check_size(content, name)
        return yaml.load(content, _TextLoader if as_text else yaml.CSafeLoader)
    except yaml.reader.ReaderError as error:
        raise UsageError(f"{name} is not text: {error.reason}.", fix="Save it as UTF-8.") from error
    except (yaml.YAMLError, ValueError) as error:
        problem = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise UsageError(
            f"{name} is not valid YAML: {problem}.{_faulty_line(content, error)}",
            fix="Indent with plain spaces, and put quotes round a value that starts with a sign, as in '>=1.0.0'.",
        ) from error


def _faulty_line(content: bytes, error: Exception) -> str:
    """Quotes the line with `repr`, which makes a tab or a no-break space visible."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return ""
    lines = decoded(content).splitlines()[error.problem_mark.line :]
    return f" That line is {lines[0][:_MOST_QUOTED]!r}." if lines else ""


def _check_size(content: bytes, name: str) -> None:
    """Measure the document as it would be with aliases expanded, without expanding them."""
    anchors: dict[str | None, tuple[int, int]] = {}
    open_nodes: list[tuple[str | None, int]] = []
    deepest = [0]
    values = 0
    for event in yaml.parse(content, yaml.CBaseLoader):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in open_nodes):
                raise UsageError(f"{name}: the alias *{event.anchor} contains itself.")
            size, height = anchors.get(event.anchor, (1, 0))
            values += size
            deepest[-1] = max(deepest[-1], len(open_nodes) + height)
        elif isinstance(event, yaml.ScalarEvent):
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
            deepest.append(len(open_nodes))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = open_nodes.pop()
            depth = deepest.pop()
            anchors[anchor] = (values - values_before, depth - len(open_nodes))
            deepest[-1] = max(deepest[-1], depth)
        if deepest[-1] > MAX_DEPTH:
            raise UsageError(f"{name} is nested deeper than the limit, {MAX_DEPTH} levels.")
        if values > MAX_VALUES:
            raise UsageError(f"{name} holds more than the limit of {MAX_VALUES:,} values.")


class _TextLoader(yaml.CBaseLoader):
    """Keeps scalars as text, folds keys to lower case, and refuses a key given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        merged: dict[str, Any] = {}
        mapping: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key = str(key_node.value).strip().lower().replace("-", "_")
            value = self.construct_object(value_node, deep=True)
            if key == "<<" and isinstance(value, dict):
                merged |= value
            elif key in mapping:
                raise ValueError(f"the key {key!r} is given twice, at line {key_node.start_mark.line + 1}")
            else:
                mapping[key] = value
        return merged | mapping
