"""Reduces the hand-written C# of the protocol to tokens, so that two revisions can be compared."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from compat_harness.declarations.fact import Found
from compat_harness.declarations.logic import FileLogic, Routine, Token
from compat_harness.errors import Unreadable
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import children, descendants, field, line, text
from compat_harness.source.places import CSHARP_ROOTS
from compat_harness.source.source_files import SourceFiles

_PROTOCOL_FILES = re.compile(
    r"/((Communicator|Grpc|SideChannels?)/[^/]+|\w*Communicator|\w*Grpc\w*|Batcher|Academy|Agent"
    r"|BehaviorParameters|DecisionRequester|RemotePolicy|EpisodeIdCounter|StatsRecorder"
    r"|ObservationWriter|WriteAdapter)\.cs$"
)
_CONTAINERS = ("class_declaration", "struct_declaration", "interface_declaration", "record_declaration")
_ACCESS = {"public", "internal", "protected", "private"}
# Versions are compared separately.
_VERSION_CONSTANTS = {"k_ApiVersion", "k_KApiVersion", "k_PackageVersion"}
_ENGINE_MESSAGES = re.compile(r"Awake|Start|Reset|(Fixed|Late)?Update|On[A-Z]\w+")
_LOGGING = re.compile(r"(UnityEngine\.)?(Debug\.(Log|Assert)\w*|Profiler\.(Begin|End)Sample)")
_MAY_HAVE_EFFECTS = re.compile(r"\+\+|--|\.Read\w+\(|\bout\b")
_OWN_NAMESPACE = re.compile(r"(Unity\.)?MLAgents(\.(Sensors?|Policies|SideChannels|Actuators|CommunicatorObjects))?")
_IGNORED = {*syntax.COMMENTS, "attribute_list", "{", "}"}


def protocol_files(files: SourceFiles) -> Found[list[str]]:
    paths = list(filter(_PROTOCOL_FILES.search, files.csharp_files(*CSHARP_ROOTS)))
    if not paths:
        raise Unreadable("None of the files that usually hold the protocol was found.")
    return paths, None


def field_words(files: SourceFiles) -> Found[frozenset[str]]:
    words: set[str] = set()
    for path in files.csharp_files(*CSHARP_ROOTS):
        if "/CommunicatorObjects/" not in path and "Proto" in files.code(path):
            words |= _capitalised_names(syntax.parsed_file(files, path))
    if not words:
        raise Unreadable("No hand-written file uses the generated code.")
    return frozenset(words), None


def in_file(files: SourceFiles, path: str) -> FileLogic:
    root = syntax.parsed_file(files, path)
    routines, private = [], set()
    for member, owner in _members(root):
        name = _name(member)
        modifiers = set(map(text, children(member, "modifier")))
        runs_unnamed = not name or "override" in modifiers or bool(_ENGINE_MESSAGES.fullmatch(name))
        if not runs_unnamed and not modifiers & (_ACCESS - {"private"}) and name != owner:
            private.add(name)
        if name not in _VERSION_CONSTANTS:
            routines.append(Routine(owner, name, line(member), tuple(_tokens(member)), runs_unnamed))
    routines += _conditions(files.code(path))
    return FileLogic(tuple(routines), frozenset(private))


@lru_cache(maxsize=64)
def _capitalised_names(root: Node) -> frozenset[str]:
    return frozenset(name.lower() for name in syntax.identifiers(root) if name[0].isupper())


def _members(root: Node) -> Iterator[tuple[Node, str]]:
    for container in descendants(root, *_CONTAINERS, "enum_declaration"):
        if container.type == "enum_declaration":
            yield container, ""
            continue
        owner = field(container, "name")
        for bases in children(container, "base_list"):
            yield bases, owner
        for body in children(container, "declaration_list"):
            for member in syntax.operands(body):
                if member.type not in (*_CONTAINERS, "enum_declaration"):
                    yield member, owner


def _name(member: Node) -> str:
    if member.type in ("field_declaration", "event_field_declaration"):
        member = next(descendants(member, "variable_declarator"))
    return field(member, "name")


def _conditions(source: str) -> Iterator[Routine]:
    """The conditions of `#if` lines count as logic, since they decide what is compiled."""
    for directive in syntax.DIRECTIVE.finditer(source):
        if directive[1] in ("if", "elif", "define"):
            number = source.count("\n", 0, directive.start()) + 1
            condition = "".join(directive[0].partition("//")[0].split())
            yield Routine("", f"#{directive[1]}", number, (Token(condition, number),), runs_unnamed=True)


def _tokens(member: Node) -> Iterator[Token]:
    local_names = _local_names(member)
    waiting: list[Node | Token] = [member]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Token):
            yield node
        elif _cannot_matter(node):
            continue
        elif node.child_count == 0:
            word = text(node)
            yield Token(word, line(node), word in local_names and not _names_a_member(node))
        else:
            # Braces are dropped, so that adding them changes nothing. This marks where a statement ends.
            if node.type.endswith(("_statement", "initializer_expression")):
                waiting.append(Token("end", node.end_point[0] + 1))
            waiting += reversed(_parts(node))


def _parts(node: Node) -> list[Node]:
    if node.type in ("member_access_expression", "qualified_name"):
        qualifier = text(node.children[0])
        if _OWN_NAMESPACE.fullmatch(qualifier):
            return node.children[-1:]
    if node.type == "object_creation_expression" and field(node, "type").endswith("Exception"):
        return [part for part in node.children if part.type != "argument_list"]
    return node.children


def _cannot_matter(node: Node) -> bool:
    if node.type == "modifier":
        return text(node) in _ACCESS
    if node.type == "expression_statement":
        call = node.named_children[0]
        return bool(_LOGGING.fullmatch(field(call, "function"))) and not _MAY_HAVE_EFFECTS.search(_code_of(call))
    return node.type in _IGNORED


def _code_of(node: Node) -> str:
    code = text(node)
    for string in syntax.strings(node):
        code = code.replace(string, "", 1)
    return code


def _local_names(member: Node) -> set[str]:
    holders = descendants(member, "parameter", "declaration_expression", "catch_declaration", "foreach_statement")
    names = {field(holder, "name") or field(holder, "left") for holder in holders}
    names |= set(map(text, descendants(member, "implicit_parameter")))
    if member.type not in ("field_declaration", "event_field_declaration"):
        names |= {field(variable, "name") for variable in descendants(member, "variable_declarator")}
    return names


def _names_a_member(identifier: Node) -> bool:
    """Whether it names a member and not a local, like `x` in `a.x`, `F(x: 1)` and `new A { x = 1 }`."""
    parent = identifier.parent
    if parent is None:
        return False
    if parent.type in ("member_access_expression", "member_binding_expression", "argument"):
        return parent.child_by_field_name("name") == identifier
    in_initializer = parent.parent is not None and parent.parent.type == "initializer_expression"
    return in_initializer and parent.child_by_field_name("left") == identifier
