"""The lines of a project's scripts that the new package breaks."""

import re
from collections.abc import Iterator

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.csharp import syntax
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.scripts import inference_library
from compat_harness.jobs.upgrade.scripts.api import Api
from compat_harness.jobs.upgrade.scripts.breaks import breaks_in
from compat_harness.projects.files import ProjectFiles
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import UserScript

MAX_BYTES = 4 * 1024 * 1024

# Every namespace of every package has this in its name.
_MARK = "MLAgents"


def findings(move: Move, why_no_source: SetupError | None) -> Iterator[Finding]:
    sources = {}
    for path in move.project.files.imported(".cs", ".asmdef"):
        where = move.project.files.place_of(path)
        try:
            sources[where] = _text(move.project.files, where)
        except SetupError as error:
            yield move.unread("scripts", where, error)
    yield from inference_library.findings(move, sources)
    scripts = {where: code for where, code in sources.items() if where.lower().endswith(".cs")}
    if not any(_MARK in code for code in scripts.values()):
        return
    try:
        if why_no_source:
            raise why_no_source
        assert move.old
        api = Api(move.old, move.new)
    except SetupError as error:
        yield Finding("warning", "scripts", UNREAD, f"The scripts were unread. {error.message}", fix=error.fix)
        return
    if api.changes:
        yield from _in_scripts(Index(scripts), api)


def _in_scripts(project: Index, api: Api) -> Iterator[Finding]:
    """Only a script that names something changed, or a type that derives from one, is parsed."""
    words = {_MARK, *api.changed_member_names, *project.with_descendants(api.changed_type_names)}
    concerns_us = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(words)))})\b")
    for where, code in project.sources.items():
        if not concerns_us.search(code):
            continue
        if root := syntax.parse(code):
            yield from breaks_in(UserScript(where, root, project, api.old), api)
        else:
            yield inference_library.unparsed(where)


def _text(files: ProjectFiles, where: str) -> str:
    path = files.file(where)
    whole_files.require_whole(path, "a script", MAX_BYTES, may_be_empty=True)
    text = files.text(where) or ""
    if "\0" in text and _MARK not in text:
        raise SetupError(f"{path} is not text.", fix="Save it as UTF-8.")
    return text
