"""Whether the project's scripts import, override and call only what its package has."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from compat_harness.checks.project.review import Review
from compat_harness.compatibility import csharp_names
from compat_harness.errors import SetupError
from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.syntax import line, short_name, text
from compat_harness.formats.csharp.types import Type
from compat_harness.packages.package import Package
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript
from compat_harness.projects.scripts.sources import Sources
from compat_harness.projects.scripts.uses import uses_in
from compat_harness.system.text import listed

# Every namespace of every package has this in its name.
MARK = "MLAgents"
# The extensions, the generated messages and the Editor's code lie outside the source that is read.
_OWN_NAMESPACE = re.compile(r"(Unity\.)?MLAgents(\.(?!Extensions|CommunicatorObjects|Editor|Tests)\w+)?")
_OF_EVERY_OBJECT = ("ToString", "Equals", "GetHashCode", "GetType", "ReferenceEquals", "MemberwiseClone", "new", "this")
# The engine's base classes, which have nothing to override.
_ENGINE_BASES = ("MonoBehaviour", "ScriptableObject")
_EXTENSION_METHOD = re.compile(r"static\s[^(;{]*?(\w+)\s*(?:<[^()]*>)?\s*\(\s*this\s")
_NO_SUCCESSOR = "Remove it, or move to a package that has it."

# A line, the kind of finding, what the package lacks, and the fix.
Lack = tuple[int, str, str, str]


def review(sources: Sources, package: Package, found: Review) -> None:
    assert package.tree is not None
    api = Index.of_package(package.tree)
    extensions = {name for index in (api, sources.index) for name in _extension_methods(index)}
    agents = sources.index.with_descendants(["Agent"]) - {"Agent"}
    for where, code in sources.every.items():
        if MARK not in code and not any(name in code for name in agents):
            continue
        root = syntax.parse(code)
        if root is None:
            found.unread("scripts", where, SetupError("It does not parse as C#.", fix="Check it by hand."))
            continue
        script = UserScript(where, root, sources.index, api)
        # An alias may give a type another name.
        overrides = () if namespaces.aliases_in(code).keys() & _parameter_types(root) else _overrides(script)
        for number, kind, what, fix in (*_imports(script, api), *overrides, *_calls(script, api, extensions)):
            if number not in syntax.conditional_lines(code):
                message = f"Package {package.own_version} has no {what}, so this script does not compile."
                found.add("scripts", kind, message, f"{where}:{number}", fix, breaks=True)


def _imports(script: UserScript, api: Index) -> Iterator[Lack]:
    for node in syntax.descendants(script.root, "using_directive"):
        name = text(syntax.operands(node)[-1])
        is_plain = len(syntax.operands(node)) == 1 and not syntax.children(node, "static")
        if is_plain and _OWN_NAMESPACE.fullmatch(name) and not api.has_namespace(name) and not script.project_has(name):
            nearest = [other for other in sorted(api.namespaces) if short_name(other) in short_name(name)]
            fix = f"Use {listed(nearest)} instead." if nearest else _NO_SUCCESSOR
            yield line(node), "namespace-missing", f"namespace {name}", fix


def _overrides(script: UserScript) -> Iterator[Lack]:
    for node in syntax.descendants(script.root, *TYPE_DECLARATIONS):
        lineage = script.lineage(script.enclosing(node))
        theirs = [each for each in lineage if not script.is_own(each)]
        if not any(each.kind == "class" for each in theirs) or not _is_whole(
            script, lineage, may_end_in_the_engine=True
        ):
            continue
        for member in script.members_declared_by(node):
            namesakes = [
                (owner, each) for owner, each in script.members(lineage[0], member.name) if owner != lineage[0]
            ]
            is_found = any(script.is_own(owner) or each.signature == member.signature for owner, each in namesakes)
            if "override" in member.modifiers and not is_found and member.name not in _OF_EVERY_OBJECT:
                offered = [f"{owner.name}.{each.signature}" for owner, each in namesakes]
                successor = next(iter(offered or _successors(theirs, member.name)), None)
                fix = f"Override {successor} instead." if successor else _NO_SUCCESSOR
                yield member.line, "override-missing", f"{theirs[0].name}.{member.signature} to override", fix


def _calls(script: UserScript, api: Index, extensions: set[str]) -> Iterator[Lack]:
    local = {syntax.field(node, "name") for node in syntax.descendants(script.root, "local_function_statement")}
    has_static_imports = any(
        syntax.children(node, "static") for node in syntax.descendants(script.root, "using_directive")
    )
    called = {
        syntax.last_name(node.child_by_field_name("function"))
        for node in syntax.descendants(script.root, "invocation_expression")
    }
    names = called | {name for name in syntax.identifiers(script.root) if csharp_names.is_a_member(name)}
    for use in uses_in(script, names - local - extensions):
        owner = use.receiver.declared if use.receiver else None
        lineage = script.lineage(owner)
        theirs = [each for each in lineage if not script.is_own(each)]
        is_found = use.name in _OF_EVERY_OBJECT or script.members(owner, use.name) or api.named(use.name)
        if not theirs or is_found or (use.is_bare and (has_static_imports or "." in lineage[0].name)):
            continue
        # The engine's members are not known. On a component, only a name that some package has had is certain.
        was_theirs = any(csharp_names.with_same_purpose(f"{each.name}.{use.name}") for each in theirs)
        is_closed = not use.is_bare and theirs[0].kind != "enum"
        if (was_theirs or is_closed) and _is_whole(script, lineage, may_end_in_the_engine=was_theirs):
            successor = next(iter(_successors(theirs, use.name, api)), None)
            fix = f"Use {successor} instead." if successor else _NO_SUCCESSOR
            yield use.line, "member-missing", f"{theirs[0].name}.{use.name}", fix


def _is_whole(script: UserScript, lineage: list[Type], *, may_end_in_the_engine: bool) -> bool:
    """Whether every base that could declare a member is known."""
    unknown = [base for each in lineage for base in each.bases if script.find(base, each.where) is None]
    if not may_end_in_the_engine:
        return not unknown
    return all(base in _ENGINE_BASES or re.match(r"I[A-Z]", base) for base in unknown)


def _successors(owners: list[Type], name: str, api: Index | None = None) -> Iterator[str]:
    """What this package has for the same purpose."""
    for other in (other for owner in owners for other in csharp_names.with_same_purpose(f"{owner.name}.{name}")):
        type_name, _, member_name = other.partition(".")
        for declared in api.named(type_name) if api else owners:
            yield from (f"{declared.name}.{each.signature}" for each in declared.members if each.name == member_name)


def _extension_methods(index: Index) -> Iterator[str]:
    return (name for code in index.sources.values() for name in _EXTENSION_METHOD.findall(code))


def _parameter_types(root: Node) -> set[str]:
    return {syntax.field(node, "type") for node in syntax.descendants(root, "parameter")}
