"""Finds the lines of a script that the package's changes break."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from compat_harness.compatibility import csharp_names
from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.csharp_api.runtime import reach
from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import line, text
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.jobs.upgrade.scripts.api import TYPE_GONE, Api
from compat_harness.jobs.upgrade.scripts.rewriting import arguments_of, call_of
from compat_harness.jobs.upgrade.scripts.sequences import LIST, SEQUENCE, is_only_a_sequence
from compat_harness.jobs.upgrade.scripts.site import Site
from compat_harness.projects.scripts.expressions import variable_named
from compat_harness.projects.scripts.script import TYPE_DECLARATIONS, UserScript
from compat_harness.projects.scripts.uses import Use, is_a, is_a_type, uses_in
from compat_harness.system.text import listed

_NO_SUCCESSOR = "Stop using it. The package's migration guide may name a replacement."
_SEARCH = re.compile(r"\b(?:Find\w*Type\w*|(?:Get|Add)Component\w*)\s*<\s*([\w.]+)\s*>$")
_MEMBER_DECLARATIONS = ("method_declaration", "property_declaration")


def sites_in(script: UserScript, api: Api) -> list[Site]:
    found = [*_imports(script, api)]
    for node in syntax.descendants(script.root, *TYPE_DECLARATIONS):
        if own := script.enclosing(node):
            found += _overrides(script, api, node, own)
            found += _missing_members(script, api, node, own)
    for use in uses_in(script, api.changed_member_names):
        found += _use(script, api, use)
    found += _former_components(script, api)
    reported = {site.finding.where for site in found if site.finding.level == "break"}
    return found + [replace(site, is_incidental=site.finding.where in reported) for site in _named_types(script, api)]


def findings_of(sites: list[Site]) -> list[Finding]:
    """A line that is left to the user needs no second finding for the types that it names."""
    left = {site.finding.where for site in sites if not site.is_incidental and not site.finding.patched}
    shown = [
        site.finding
        for site in sites
        if not site.is_incidental or not (site.finding.patched or site.finding.where in left)
    ]
    # Two uses on one line give one finding, which is patched only if both are.
    found = [each for each in dict.fromkeys(shown) if not each.patched or replace(each, patched=False) not in shown]
    return sorted(found, key=lambda each: 0 if each.kind == UNREAD else int(str(each.where).rpartition(":")[2]))


def new_homes(script: UserScript, api: Api, namespace: str) -> list[str]:
    """Where the types that the script names went, from a namespace that is gone."""
    moved = (change.new_type for change in api.changes if change.type.namespace == namespace)
    named = syntax.identifiers(script.root)
    named |= {f"{name}Attribute" for name in named}
    homes = {now.namespace for now in moved if now and now.name in named and now.namespace}
    # A script that names only types which went keeps a `using` line, so that its names can still be followed.
    names_what_went = any(
        each.namespace == namespace for name in named & api.changed_type_names for each in api.old.named(name)
    )
    successors = sorted((now for now, former in api.former_namespaces.items() if namespace in former), key=len)
    return sorted(homes) or (successors[:1] if names_what_went else [])


def _imports(script: UserScript, api: Api) -> Iterator[Site]:
    for node in syntax.descendants(script.root, "using_directive"):
        name = text(syntax.operands(node)[-1])
        if name in api.old.namespaces and not api.new.has_namespace(name) and not script.project_has(name):
            homes = new_homes(script, api, name)
            fix = f"Use {listed(homes)} instead." if homes else "Remove this line."
            message, where = f"The namespace {name} is gone.", f"{script.where}:{line(node)}"
            yield Site(Finding("break", "scripts", "namespace-changed", message, where, fix=fix), node)


def _overrides(script: UserScript, api: Api, node: Node, own: Type) -> Iterator[Site]:
    ancestors = script.lineage(own)[1:]
    body = node.child_by_field_name("body")
    declared = [(member, False) for member in script.members_declared_by(node)]
    for explicit in body.named_children if body else ():
        if explicit.type in _MEMBER_DECLARATIONS and syntax.children(explicit, "explicit_interface_specifier"):
            namesakes = script.members(own, syntax.field(explicit, "name"))
            declared += [(replace(member, line=line(explicit)), True) for _, member in namesakes]
    for member, is_explicit in declared:
        for change in api.about(ancestors):
            if change.member is None or change.member.signature != member.signature or change.kind == "abstract-added":
                continue
            # A method that an interface no longer asks for does no harm.
            implements = change.type.kind == "interface" and (is_explicit or change.kind != "member-removed")
            if implements or ("override" in member.modifiers and change.type.kind != "interface"):
                verb = "Override" if "override" in member.modifiers else "Implement"
                finding = _finding(script, api, member.line, change, verb)
                can_be_mended = verb == "Override" or api.only_renames_parameter_types(change)
                yield Site(finding, _declaration(body, member) if can_be_mended else None, change)


def _declaration(body: Node | None, member: Member) -> Node | None:
    """None if two of one name share a line."""
    names = (each.child_by_field_name("name") for each in (body.named_children if body else ()))
    found = [name.parent for name in names if name and (text(name), line(name)) == (member.name, member.line)]
    return found[0] if len(found) == 1 else None


def _missing_members(script: UserScript, api: Api, node: Node, own: Type) -> Iterator[Site]:
    """The class that names an interface must implement it. Abstract members fall to the first concrete class."""
    if own.kind == "interface":
        return
    line_of_descent = [each for each in script.lineage(own) if script.is_own(each)]
    classes = [each for each in line_of_descent if each.kind == own.kind]
    is_first_concrete = "abstract" not in own.modifiers and all("abstract" in each.modifiers for each in classes[1:])
    for descendant in line_of_descent:
        bases = filter(None, (script.find(base, descendant.where) for base in descendant.bases))
        for change in api.about(bases):
            if change.kind != "abstract-added" or change.member is None:
                continue
            if change.type.kind == "interface":
                is_owed = descendant == own or descendant.kind == "interface"
            else:
                is_owed = is_first_concrete
            has_it = any(member.name == change.member.name for each in classes for member in each.members)
            if is_owed and not has_it and f".{change.member.name}(" not in text(node):
                fix = f"Add {change.member.type} {change.member.signature}."
                where = f"{script.where}:{line(node.child_by_field_name('name') or node)}"
                yield Site(Finding("break", "scripts", change.kind, change.message, where, fix=fix), node, change)


def _use(script: UserScript, api: Api, use: Use) -> Iterator[Site]:
    if use.receiver is None:
        yield from map(Site, _possible_use(script, api, use))
        return
    meant = use.meant(script)
    by_overload: dict[str, list[ApiChange]] = {}
    for owner, member in meant:
        # A type that is gone matters only if no other declares the member, and the project itself names it.
        rests_on_its_type = member.signature not in by_overload and not script.is_the_packages(use.receiver.seen_from)
        changes = (change for change in api.about([owner]) if _is_about(change, member, rests_on_its_type))
        by_overload.setdefault(member.signature, []).extend(
            change for change in changes if _affects(change, use, script, api)
        )
    if by_overload and all(by_overload.values()):
        for change in next(iter(by_overload.values())):
            yield Site(_finding(script, api, use.line, change, "Use", use.name), use.node, change, use)
        return
    # The overloads cannot be told apart, and only some of them changed.
    for change in (change for changes in by_overload.values() for change in changes if change.level == "break"):
        is_meant = _is_meant(script, use, change.member)
        finding = _finding(script, api, use.line, change, "Use", use.name)
        if is_meant:
            yield Site(finding, use.node, change, use)
        elif is_meant is None:
            message = f"{change.message} This line may use it: the type of an argument could not be told."
            yield Site(replace(finding, level="warning", kind="possible-use", message=message))


def _is_meant(script: UserScript, use: Use, overload: Member | None) -> bool | None:
    """None if the arguments do not tell."""
    taken = overload.parameters or () if overload else ()
    values = arguments_of(use.node if use.name in ("new", "this") else use.node and call_of(use.node))
    if SEQUENCE in taken[: len(values)]:
        return is_only_a_sequence(script, values[taken.index(SEQUENCE)])
    given = use.arguments or ()
    could_fit = all(not name or is_a(name, each) for name, each in zip(given, taken, strict=False))
    return None if could_fit and "" in given else False


def _possible_use(script: UserScript, api: Api, use: Use) -> Iterator[Finding]:
    """The object's type is unknown, so the member is matched by its name alone."""
    for change in api.changes:
        member = change.member
        if member is None or member.name != use.name or change.level != "break" or change.kind == "abstract-added":
            continue
        is_same_kind = (member.parameters is None) == (use.arguments is None)
        has_overloads = sum(other.name == use.name for other in change.type.members) > 1
        fits = use.matches(member) if has_overloads else use.fits(member)
        if is_same_kind and fits and script.sees_the_package and _affects(change, use, script, api):
            found = _finding(script, api, use.line, change, "Use")
            message = f"{change.message} This line may use it: the type before `.{use.name}` could not be told."
            yield replace(found, level="warning", kind="possible-use", message=message)
            return


def _is_about(change: ApiChange, member: Member, rests_on_its_type: bool) -> bool:
    if change.member is None:
        return rests_on_its_type and change.kind in TYPE_GONE
    return change.member.signature == member.signature and change.kind != "abstract-added"


def _affects(change: ApiChange, use: Use, script: UserScript, api: Api) -> bool:
    """Some changes matter only to overriders, or only to some callers."""
    was, now = change.member, change.successor
    if change.kind == "axes-reordered":
        return not _names_its_axes(use)
    if was is None or now is None or change.kind not in ("signature-changed", "member-hidden"):
        return True
    if change.kind == "member-hidden":
        receiver = use.receiver.declared if use.receiver else None
        return not (reach(now.modifiers) and receiver and script.is_own(receiver))
    is_narrower = any(was.type in declared.bases for declared in api.old.named(now.type))
    if was.type != now.type and (use.is_write or not is_narrower):
        return True
    is_static = "static" in now.modifiers
    if is_static != ("static" in was.modifiers) and not (is_static and use.is_bare):
        return True
    if not use.fits(now):
        return True
    if was.parameters != now.parameters:
        slots = zip(use.arguments or (), was.parameters or (), now.parameters or (), strict=False)
        return use.arguments is None or not all(old == new or is_a(given, new) for given, old, new in slots)
    return ("set" if use.is_write else "get") in was.accessors - now.accessors


def _names_its_axes(use: Use) -> bool:
    call = use.node if use.name == "this" else use.node and call_of(use.node)
    listing = call and (call.child_by_field_name("arguments") or call.child_by_field_name("subscript"))
    given = syntax.children(listing, "argument") if listing else []
    return bool(given) and all(syntax.field(each, "name") for each in given[:3])


def _named_types(script: UserScript, api: Api) -> Iterator[Site]:
    imported: set[str] = set()
    for node in syntax.descendants(script.root, "identifier"):
        named = type_named_by(script, node) if text(node) in api.changed_type_names else None
        if named is None or script.is_own(named):
            continue
        for change in api.about([named]):
            if change.member is not None:
                continue
            if change.kind == "namespace-changed" and change.new_type:
                # One new `using` line fixes every use. A `using` of a removed namespace has its own finding.
                home, is_qualified = change.new_type.namespace, _written(node) != text(node)
                has_a_finding = not api.new.has_namespace(named.namespace) and not script.project_has(named.namespace)
                if is_qualified or not (script.imports(home) or home in imported or has_a_finding):
                    imported.add(home)
                    fix = f"Write {home}.{named.name}." if is_qualified else f"Add `using {home};`."
                    yield Site(replace(_finding(script, api, line(node), change, "Use"), fix=fix), node, change)
            elif _concerns(change, node):
                yield Site(_finding(script, api, line(node), change, "Use"), node, change)


def _former_components(script: UserScript, api: Api) -> Iterator[Site]:
    """Unity's searches take only its own objects. A class of the project's stops being one when its base does."""
    for call in syntax.descendants(script.root, "invocation_expression"):
        search = _SEARCH.search(syntax.field(call, "function"))
        named = script.find(search[1]) if search else None
        for change in api.about(script.lineage(named)) if named and script.is_own(named) else ():
            if change.member is None and "no longer derives from MonoBehaviour" in change.message:
                yield Site(_finding(script, api, line(call), change, "Use"))


def type_named_by(script: UserScript, name: Node) -> Type | None:
    parent = name.parent
    assert parent is not None
    if _written(name) != text(name):
        return script.find(_written(name))
    if parent.type == "generic_name" or is_a_type(name):
        return script.find(text(name))
    is_receiver = parent.type == "member_access_expression" and parent.child_by_field_name("expression") == name
    is_attribute_or_pattern = parent.type in ("attribute", "constant_pattern")
    if (is_receiver or is_attribute_or_pattern) and not variable_named(name):
        return None if script.members(script.enclosing(name), text(name)) else script.find(text(name))
    return None


def _written(name: Node) -> str:
    """The name as written, with any namespace or outer type before it."""
    parent = name.parent
    is_qualified = parent and parent.type in ("qualified_name", "member_access_expression")
    return text(parent if parent and is_qualified and parent.child_by_field_name("name") == name else name)


def _concerns(change: ApiChange, name: Node) -> bool:
    """A type that is now sealed or abstract can still be named."""
    outer = next(node for node in syntax.ancestors(name) if node.type not in ("qualified_name", "generic_name"))
    if change.message.endswith("is now sealed."):
        return outer.type == "base_list"
    if change.message.endswith("is now abstract."):
        return outer.type == "object_creation_expression"
    if "no longer derives" in change.message:
        return outer.type in ("base_list", "type_argument_list")
    return True


def _finding(
    script: UserScript, api: Api, number: int, change: ApiChange, verb: str, member: str | None = None
) -> Finding:
    """For a removed type, `member` is the member that the script used."""
    member = change.member.name if change.member else member
    successor = change.successor if change.kind in ("signature-changed", "member-renamed") else None
    if successor and change.member and successor.signature != change.member.signature:
        fix = f"{verb} {change.type.name}.{successor.signature}."
        missing = [name for name in api.namespaces_for(successor) if not script.imports(name)]
        if missing and verb != "Use":
            fix += f" Add {listed(f'`using {name};`' for name in missing)}."
    elif advice := _advice(api, change, member):
        fix = advice
    elif new_form := api.new_form(script.lineage(change.type), member) or api.new_form([change.type], None):
        fix = f"{verb} {new_form}."
    else:
        fix = _NO_SUCCESSOR if change.kind in ("member-removed", "member-hidden", *TYPE_GONE) else change.fix
    return Finding(change.level, "scripts", change.kind, change.message, f"{script.where}:{number}", fix=fix)


def _advice(api: Api, change: ApiChange, member: str | None) -> str | None:
    was, owner = change.member, change.type.name
    if was and (successor := csharp_names.successor_of_overload(f"{owner}.{was.signature}")):
        return f"Use {successor}."
    if was and SEQUENCE in (was.parameters or ()):
        now = next((each for each in api.heirs(change.type, was) if LIST in (each.parameters or ())), None)
        if now:
            return f"Use {owner}.{now.signature}. Add `.ToList()` to a sequence that is no list or array."
    is_about_the_type = was is None and member is None
    about_the_type = csharp_names.advice_for(owner) if is_about_the_type or not api.new.named(owner) else None
    return csharp_names.advice_for(f"{owner}.{member}") or about_the_type
