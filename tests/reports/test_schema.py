"""The generated schema is the published one, and promises all that format 1 did."""

import copy
import json
from pathlib import Path

import jsonschema
import pytest

from compat_harness.reports import schema

FORMAT_1 = json.loads((Path(__file__).parent.parent / "data/report-format-1.schema.json").read_text())
TODAY = json.loads(schema.text())
# Format 1 listed the players and checks of its day, and `identify` then took only players, which all have a protocol.
WIDENED = {"results[].player: lost its list of values", "results[].check: lost its list of values", "api: other types"}
JSON_TYPES = {str: "string", int: "integer", type(None): "null"}


def flattened(node, root):
    """One node with its references followed and its alternatives joined."""
    if "$ref" in node:
        return flattened(root["$defs"][node["$ref"].rpartition("/")[2]], root)
    if "anyOf" in node and "type" not in node:
        parts = [flattened(part, root) for part in node["anyOf"]]
        return parts[0] | {"type": set().union(*(part["type"] for part in parts))}
    values = node.get("enum", [node["const"]] if "const" in node else [])
    types = node.get("type") or [JSON_TYPES[type(value)] for value in values]
    return node | {"type": {types} if isinstance(types, str) else set(types), "enum": set(values) - {None}}


def broken_promises(was, now, root, path=""):
    was, now = flattened(was, FORMAT_1), flattened(now, root)
    if was["type"] != now["type"]:
        yield f"{path}: other types"
    if was["enum"] - now["enum"]:
        yield f"{path}: lost {'a value' if now['enum'] else 'its list of values'}"
    for name in set(was.get("required", ())) - set(now.get("required", ())):
        yield f"{path}.{name}: no longer required"
    for name, inner in was.get("properties", {}).items():
        place = f"{path}.{name}".lstrip(".")
        if name in now["properties"]:
            yield from broken_promises(inner, now["properties"][name], root, place)
        else:
            yield f"{place}: removed"
    for key in ("items", "additionalProperties"):
        if key in was:
            yield from broken_promises(was[key], now[key], root, f"{path}[]")


def test_the_published_file_is_the_generated_schema():
    assert json.loads(schema.FILE.read_text()) == TODAY, "Run: python -m compat_harness.reports.schema"
    jsonschema.Draft202012Validator.check_schema(TODAY)


def test_nothing_of_format_1_is_removed_or_redefined():
    assert set(broken_promises(FORMAT_1, TODAY, TODAY)) == WIDENED


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        (lambda defs: defs["Result"]["properties"].pop("rerun"), "results[].rerun: removed"),
        (lambda defs: defs["Result"]["required"].remove("run_id"), "results[].run_id: no longer required"),
        (lambda defs: defs["Reason"]["enum"].remove("no-update"), "results[].reason: lost a value"),
        (lambda defs: defs["Shard"]["properties"]["plan"].update(type="integer"), "shard.plan: other types"),
    ],
)
def test_a_broken_promise_would_be_noticed(damage, found):
    damaged = copy.deepcopy(TODAY)
    damage(damaged["$defs"])
    assert set(broken_promises(FORMAT_1, damaged, damaged)) - WIDENED == {found}
