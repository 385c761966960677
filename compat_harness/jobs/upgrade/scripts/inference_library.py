"""Scripts and assembly definitions that use the inference library which the old package brought in."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.compatibility import csharp_names
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.syntax import text
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts.rewriting import parent, replaced
from compat_harness.projects.scripts.expressions import variable_named
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.uses import is_a_type

_KIND = "inference-library"
# A finding, with the edit that mends it if there is one.
Found = tuple[Finding, Edit | None]


def _is_replaced(move: Move) -> bool:
    if move.old is None:
        return False
    old, new = move.old.release, move.new.release
    is_kept = (
        old.inference_package != new.inference_package and old.inference_package in move.project.folder.dependencies
    )
    return old.inference_namespace != new.inference_namespace and not is_kept


def _leaves_barracuda(move: Move) -> bool:
    had, has = (each is not None and "Barracuda" in each.release.inference_namespace for each in (move.old, move.new))
    return had and not has and _is_replaced(move)


def renamed_types(move: Move) -> dict[str, str]:
    return csharp_names.barracuda().renamed if _leaves_barracuda(move) else {}


def uses(move: Move, where: str, code: str, own: Index) -> Iterator[Found]:
    """This needs neither package's source."""
    if move.old is None or not _is_replaced(move):
        return
    old, new = move.old.release.inference_namespace, move.new.release.inference_namespace
    message = f"Package {move.new.name} brings in {new}, and no longer {old}."

    def finding(line: int) -> Finding:
        return Finding("break", "scripts", _KIND, message, f"{where}:{line}", fix=f"Move this to {new}.")

    if not where.lower().endswith(".cs"):
        names = [old, *([f"GUID:{csharp_names.barracuda().assembly_guid}"] if _leaves_barracuda(move) else [])]
        for found in re.finditer("|".join(f'"{re.escape(name)}"' for name in names).encode(), code.encode()):
            yield finding(code.encode().count(b"\n", 0, found.start()) + 1), Edit(*found.span(), f'"{new}"')
        return
    if old not in code:
        # Its `using` line may have been patched.
        if new in code and _leaves_barracuda(move) and (root := syntax.parse(code)):
            yield from _barracuda_types(root, where, new, own, [])
        return
    root, lines = syntax.parse(code), namespaces.lines_naming(code, old)
    if root is None:
        yield from ((finding(line), None) for line in lines)
        yield unparsed(where), None
        return
    for node in syntax.descendants(root, "identifier", "qualified_name", "member_access_expression"):
        outer = parent(node)
        is_named = text(node).removeprefix("global::") == old and outer.child_by_field_name("name") != node
        if is_named and syntax.line(node) in lines:
            # A namespace inside Barracuda's, such as that of its ONNX converter, has no equal.
            is_inner = outer.type == "qualified_name" and parent(outer).type == "using_directive"
            yield finding(syntax.line(node)), None if is_inner else replaced(node, new)
    if lines and _leaves_barracuda(move):
        yield from _barracuda_types(root, where, new, own, csharp_names.barracuda().others)
    elif lines:
        why = f"The changes to the types of {old} were unread."
        yield Finding("warning", "scripts", UNREAD, why, f"{where}:{lines[0]}", fix=f"See the manual of {new}."), None


def _barracuda_types(root: Node, where: str, new: str, own: Index, others: list[str]) -> Iterator[Found]:
    """The later libraries have types with the names of some of the `others`."""
    known = csharp_names.barracuda()
    names = {*known.renamed, *known.converters, *others}
    for node in syntax.descendants(root, "identifier"):
        name, outer = text(node), parent(node)
        if name not in names or own.named(name):
            continue
        is_a_receiver = outer.type == "member_access_expression" and outer.child_by_field_name("expression") == node
        is_qualified = text(outer).endswith((f"Barracuda.{name}", ".modelData"))
        is_qualified = is_qualified and outer.child_by_field_name("name") == node
        if not (is_a_type(node) or is_qualified or (is_a_receiver and not variable_named(node))):
            continue
        edit, fix = None, f"Rewrite this for {new}, whose tensors, workers and models differ."
        if name in known.renamed:
            edit, fix = replaced(node, known.renamed[name]), f"Use {known.renamed[name]}."
        elif name in known.converters:
            fix = f"Converting ONNX as the game runs has no equal in {new}. Import each model in the Editor."
        place = f"{where}:{syntax.line(node)}"
        yield Finding("break", "scripts", _KIND, f"{name} is Barracuda's.", place, fix=fix), edit


def unparsed(where: str) -> Finding:
    message = "This script was unread, since it does not parse as C#."
    return Finding("warning", "scripts", UNREAD, message, where, fix="Check it by hand.")
