"""The cli surface: the options of `mlagents-learn`."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from compat_harness.declarations.python.syntax import last_name, nodes_in, parsed_file, strings_in
from compat_harness.diff import defaults
from compat_harness.diff.changed_files import unchanged
from compat_harness.diff.finding import Finding, Level, additions
from compat_harness.diff.revision import Revision
from compat_harness.errors import Unreadable
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles
from compat_harness.system.text import listed

_DIRECTION = "old command lines with new trainer"
_ROOTS = (places.TRAINERS_ROOT, *places.ENVS_ROOTS)
_FILES = (f"{places.TRAINERS_ROOT}/learn.py", f"{places.TRAINERS_ROOT}/cli_utils.py")


@dataclass(frozen=True)
class _Option:
    where: str
    destination: str
    help: str
    takes_value: bool
    required: bool
    choices: frozenset[str]
    hidden: bool
    ignored: bool
    default: str | None


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    # A default may be a constant of mlagents_envs.
    if old.python.paths(places.TRAINERS_ROOT) and unchanged(old.python, new.python, *_ROOTS):
        return
    before, after = (revision.read("cli", "the options of mlagents-learn", _options) for revision in (old, new))
    added = {flag: option for flag, option in after.items() if flag not in before}
    for flag, was in before.items():
        now = after.get(flag)
        for level, kind, text, fix in _changes(was, now) if now else [_removal(was, after, added)]:
            message = f"The mlagents-learn option {flag} {text}."
            yield Finding(level, "cli", kind, message, (now or was).where, _DIRECTION, fix, fix)
    for flag, now in added.items():
        if now.required:
            message, fix = f"mlagents-learn has the new required option {flag}.", f"Pass {flag}."
            yield Finding("break", "cli", "option-required", message, now.where, _DIRECTION, fix, fix)
    yield from additions("cli", "options", [flag for flag, now in added.items() if not now.hidden])


def _removal(was: _Option, after: dict[str, _Option], added: dict[str, _Option]) -> tuple[Level, str, str, str]:
    heirs = [name for name, now in after.items() if now.destination == was.destination]
    heirs += [name for name, now in added.items() if was.help and now.help == was.help]
    if heirs:
        return "break", "option-renamed", f"is now {heirs[0]}", f"Pass {heirs[0]} instead."
    return "break", "option-removed", "was removed", "Drop it from scripts."


def _changes(was: _Option, now: _Option) -> Iterator[tuple[Level, str, str, str]]:
    if now.ignored and not was.ignored:
        yield "break", "option-removed", "was removed: it only prints a warning", "Drop it from scripts."
    elif now.hidden and not was.hidden:
        yield "warning", "option-deprecated", "is no longer in the help", "Move off it before it is removed."
    if now.takes_value != was.takes_value:
        text = "now takes a value" if now.takes_value else "no longer takes a value"
        yield "break", "option-changed", text, "Update the scripts that pass it."
    if now.required and not was.required:
        yield "break", "option-required", "is now required", "Pass it."
    if now.choices and (lost := sorted(was.choices - now.choices)):
        yield "break", "option-changed", f"no longer takes {listed(lost)}", "Pass another value."
    if was.default and now.default and was.default != now.default and not now.ignored:
        yield "warning", "default-changed", f"now defaults to {now.default}, not {was.default}", defaults.KEEP_THE_OLD


def _options(revision: Revision) -> dict[str, _Option]:
    files = revision.python
    files.require(places.TRAINERS_ROOT)
    # Options that moved to a file of another name are still there.
    imported = [path for path in files.python_files(places.TRAINERS_ROOT) if _is_imported(files, path)]
    found: dict[str, _Option] = {}
    for path in dict.fromkeys([*_FILES, *imported]):
        if "add_argument" not in files.code(path):
            continue
        for node in nodes_in(parsed_file(files, path)):
            if isinstance(node, ast.Call) and last_name(node.func) == "add_argument":
                flags = [name for argument in node.args for name in strings_in(argument) if name.startswith("-")]
                found |= {flag: _option(files, path, flags, node) for flag in flags}
    if not found:
        raise Unreadable("Neither learn.py nor cli_utils.py declares options with argparse.")
    return found


def _is_imported(files: SourceFiles, path: str) -> bool:
    module = path.removeprefix(f"{places.TRAINER_DISTRIBUTION}/").removesuffix(".py").replace("/", ".")
    return any(f"{module} import" in files.code(importer) for importer in _FILES)


def _option(files: SourceFiles, path: str, flags: list[str], call: ast.Call) -> _Option:
    nodes = {keyword.arg: keyword.value for keyword in call.keywords}
    given = {name: ast.unparse(node) for name, node in nodes.items()}
    action = given.get("action", "").lower().replace("_", "")
    hidden = given.get("help", "").endswith("SUPPRESS")
    return _Option(
        where=path,
        destination=given.get("dest", max(flags, key=len)).strip("'-").replace("-", "_"),
        help="" if hidden else given.get("help", ""),
        takes_value=not any(word in action for word in ("storetrue", "storefalse", "version", "count", "removed")),
        required=given.get("required") == "True",
        choices=frozenset(strings_in(nodes["choices"]) if "choices" in nodes else ()),
        hidden=hidden,
        ignored="removed" in action,
        default=defaults.stated(files, nodes.get("default")),
    )
