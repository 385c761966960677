"""Turns the differences between two Python APIs into findings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import griffe
from griffe import BreakageKind

from compat_harness.diff.defaults import KEEP_THE_OLD
from compat_harness.diff.finding import Finding, Level, additions, unread
from compat_harness.diff.python_api.modules import ENVS, PythonApi
from compat_harness.system.text import listed

_DIRECTION = "old scripts with new package"
_UPDATE = "Update its callers, or keep the old form as a deprecated alias."
_NEARLY_ALL = 0.9
_SETTINGS = "mlagents.trainers.settings."
_SIGNATURE_CHANGES = {
    BreakageKind.PARAMETER_MOVED: "moved {}",
    BreakageKind.PARAMETER_REMOVED: "lost {}",
    BreakageKind.PARAMETER_CHANGED_KIND: "takes {} in another way",
    BreakageKind.PARAMETER_CHANGED_REQUIRED: "now requires {}",
    BreakageKind.PARAMETER_ADDED_REQUIRED: "now requires {}",
}


def compare(old: PythonApi, new: PythonApi) -> Iterator[Finding]:
    try:
        for finding in _changes(old, new):
            yield replace(finding, message=finding.message.replace(f"{ENVS}.", f"{new.envs_name}."))
    except griffe.CyclicAliasError as error:
        why = f"Imports go round in a circle: {listed(list(dict.fromkeys(error.chain)))}."
        yield unread("python-api", "the rest of the Python API", "one of the revisions", why)


def _changes(old: PythonApi, new: PythonApi) -> Iterator[Finding]:
    yield from (*old.unread.values(), *new.unread.values())
    if old.envs_name != new.envs_name:
        message = f"The package {old.envs_name} became {new.envs_name}, so every import of it fails."
        yield _finding("break", "name-moved", message, new.packages[ENVS], f"Import {new.envs_name} instead.")
    signatures: dict[str, list[griffe.Breakage]] = {}
    for name, package in old.packages.members.items():
        if name not in new.packages.members:
            if name not in new.unread:
                yield _removal(package, new)
            continue
        breakages = list(griffe.find_breaking_changes(package, new.packages[name]))
        removed = {each.obj.path for each in breakages if each.kind is BreakageKind.OBJECT_REMOVED}
        for breakage in breakages:
            if _touches_unread(breakage.obj, old, new) or _went_with_its_base(breakage.obj, removed):
                continue
            if breakage.kind in _SIGNATURE_CHANGES:
                signatures.setdefault(breakage.obj.path, []).append(breakage)
            else:
                yield from _other(breakage, new)
        yield from _beyond_griffe(package, new.packages[name])
    yield from map(_signature, signatures.values())
    yield from additions("python-api", "modules", _added_modules(old, new))


def _added_modules(old: PythonApi, new: PythonApi) -> list[str]:
    """The modules that are new. For a new package, only the package is named."""
    known = {module.path for module in _modules(old)} | set(old.unread)
    fresh = {module.path for module in _modules(new) if module.is_public} - known
    return [path for path in fresh if path.rpartition(".")[0] not in fresh and path != "mlagents"]


def _touches_unread(member: griffe.Object | griffe.Alias, old: PythonApi, new: PythonApi) -> bool:
    modules = [member.module.path] if not member.is_alias else []
    if isinstance(member, griffe.Alias):
        # An inherited or imported name is lost from sight with the module that defines it.
        modules = [member.target_path.rsplit(".", up)[0] for up in (1, 2)]
        modules.append(member.path.rpartition(".")[0])
    return any(module in api.unread for module in modules for api in (old, new))


def _went_with_its_base(member: griffe.Object | griffe.Alias, removed: set[str]) -> bool:
    return isinstance(member, griffe.Alias) and member.inherited and member.target_path in removed


def _other(breakage: griffe.Breakage, new: PythonApi) -> Iterator[Finding]:
    member, before, after = breakage.obj, breakage.old_value, breakage.new_value
    match breakage.kind:
        case BreakageKind.OBJECT_REMOVED if not _is_incidental(member) and not _is_config_key(member):
            yield _removal(member, new)
        case BreakageKind.OBJECT_CHANGED_KIND:
            message = f"{member.path} changed from {before.value} to {after.value}."
            yield _finding("break", "name-changed", message, member)
        case BreakageKind.CLASS_REMOVED_BASE:
            if lost := [str(base) for base in before if str(base) not in ("object", *map(str, after))]:
                message = f"{member.path} no longer derives from {listed(lost)}."
                yield _finding("break", "base-removed", message, member)
        case BreakageKind.PARAMETER_CHANGED_DEFAULT:
            message = f"In {member.path}, {after.name} now defaults to {after.default}, not {before.default}."
            yield _finding("warning", "default-changed", message, member, KEEP_THE_OLD)


def _is_incidental(member: griffe.Object | griffe.Alias) -> bool:
    """Whether the member only looks public, or is still inherited from `object`."""
    return member.name in ("logger", "__init__", "__str__", "__repr__")


def _is_config_key(member: griffe.Object | griffe.Alias) -> bool:
    """The config surface reports the fields of the settings classes."""
    parent = member.parent
    in_class = parent is not None and parent.is_class
    return in_class and member.path.startswith(_SETTINGS) and member.is_attribute


def _removal(member: griffe.Object | griffe.Alias, new: PythonApi) -> Finding:
    wanted = {member.name} if member.is_alias or not member.is_module else _defined_in(member)
    at_top_level = member.parent is None or member.parent.is_module
    home, names = _new_home(wanted, new) if at_top_level else ("", set())
    if len(names) * 2 <= len(wanted):
        return _finding("break", "name-removed", f"{member.path} was removed.", member)
    message = f"{member.path} is gone; {listed(sorted(names), 4)} can now be found in {home}."
    if names == {member.name}:
        message = f"{member.path} moved to {home}."
    return _finding("break", "name-moved", message, member, "Import these from their new places.")


def _new_home(wanted: set[str], new: PythonApi) -> tuple[str, set[str]]:
    """The innermost module or package that defines most of these names, and those that it defines."""
    within: dict[str, set[str]] = {}
    for module, names in new.definitions.items():
        parts = module.split(".")
        for depth in range(2, len(parts) + 1):
            within.setdefault(".".join(parts[:depth]), set()).update(names & wanted)
    most = max(map(len, within.values()), default=0)
    # Prefer an inner package: an outer one may hold one or two more of the names by coincidence.
    homes = [home for home, names in within.items() if len(names) >= most * _NEARLY_ALL]
    home = max(homes, key=lambda name: name.count("."), default="")
    return home, within.get(home, set())


def _modules(api: PythonApi) -> list[griffe.Module]:
    found = list(api.packages.members.values())
    for module in found:
        found += [member for member in module.members.values() if isinstance(member, griffe.Module)]
    return found


def _defined_in(module: griffe.Object | griffe.Alias) -> set[str]:
    own = [member for member in module.members.values() if not member.is_alias and member.is_public]
    names = {member.name for member in own if member.is_class or member.is_function}
    return names.union(*(_defined_in(member) for member in own if member.is_module))


def _signature(breakages: list[griffe.Breakage]) -> Finding:
    names: dict[str, list[str]] = {}
    for breakage in breakages:
        parameter = breakage.old_value or breakage.new_value
        names.setdefault(_SIGNATURE_CHANGES[breakage.kind], []).append(parameter.name)
    changes = "; ".join(wording.format(listed(each)) for wording, each in names.items())
    function = breakages[0].obj
    return _finding("break", "signature-changed", f"{function.path} changed its parameters: {changes}.", function)


def _beyond_griffe(old: griffe.Object, new: griffe.Object) -> Iterator[Finding]:
    """griffe compares neither annotations nor what a subclass has to implement."""
    for name, now in new.members.items():
        was = old.members.get(name)
        if isinstance(now, griffe.Alias) or isinstance(was, griffe.Alias) or not now.is_public:
            continue
        if "abstractmethod" in now.labels and (was is None or "abstractmethod" not in was.labels):
            message = f"{now.path} is a new abstract member, which subclasses must implement."
            yield _finding("break", "abstract-added", message, now, "Implement it in every subclass.")
        if isinstance(was, griffe.Function) and isinstance(now, griffe.Function):
            if changed := list(_retyped(was, now)):
                message = f"{now.path} changed the type of {listed(changed)}."
                yield _finding("warning", "type-changed", message, now, "Check what its callers pass and expect.")
        elif was is not None and was.kind == now.kind:
            yield from _beyond_griffe(was, now)


def _retyped(was: griffe.Function, now: griffe.Function) -> Iterator[str]:
    before = _annotations(was)
    for name, after in _annotations(now).items():
        widened = name in now.parameters and after == f"Optional[{before.get(name)}]"
        if before.get(name, after) != after and not widened:
            yield f"{name} from {before[name]} to {after}"


def _annotations(function: griffe.Function) -> dict[str, str]:
    declared = {p.name: p.annotation for p in function.parameters} | {"its result": function.returns}
    return {name: str(annotation) for name, annotation in declared.items() if annotation}


def _finding(
    level: Level, kind: str, message: str, member: griffe.Object | griffe.Alias, action: str | None = None
) -> Finding:
    where = None
    with suppress(griffe.AliasResolutionError, griffe.CyclicAliasError):
        where = member.filepath.as_posix() if not isinstance(member.filepath, list) else None
    fix = action or _UPDATE
    return Finding(
        level, "python-api", kind, message, where, _DIRECTION, fix, action or "Update your scripts and plugins."
    )
