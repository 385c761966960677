"""The lines of a project's scripts that the new package breaks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from compat_harness.diff.finding import Finding
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.csharp import syntax
from compat_harness.jobs.upgrade import extensions
from compat_harness.jobs.upgrade.move import Move
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts import breaks, inference_library, sdk_examples
from compat_harness.jobs.upgrade.scripts.action_kinds import ActionKinds
from compat_harness.jobs.upgrade.scripts.api import Api
from compat_harness.jobs.upgrade.scripts.mending import Mender
from compat_harness.jobs.upgrade.scripts.site import Site
from compat_harness.projects.files import ProjectFiles
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import UserScript

MAX_BYTES = 4 * 1024 * 1024

# Every namespace of every package has this in its name.
_MARK = "MLAgents"


class Scripts:
    """The project's scripts and assembly definitions."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._sources: dict[str, str] = {}
        self._unread: list[Finding] = []
        for where in map(move.project.files.place_of, move.project.files.imported(".cs", ".asmdef")):
            # Unity's own code is replaced whole.
            if where.startswith((*move.sdk_folders, f"{extensions.EMBEDDED}/")):
                continue
            try:
                self._sources[where] = _text(move.project.files, where)
            except SetupError as error:
                self._unread.append(move.unread("scripts", where, error))
        self.index = Index({where: code for where, code in self._sources.items() if where.lower().endswith(".cs")})
        self.use_the_package = any(_MARK in code for code in self.index.sources.values())
        self.use_the_extensions = extensions.are_in(move.project.folder) or any(
            extensions.NAMESPACE in code for code in self.index.sources.values()
        )
        self.library = inference_library.change_in(move)
        self._kinds = ActionKinds(move.project, self.index)

    def findings(self, api: Api | None) -> Iterator[Finding]:
        """Without `api`, only the inference library is looked for."""
        yield from self._unread
        yield from sdk_examples.findings(self._move, self.index)
        api = api if self.use_the_package else None
        concerns_us = self._concern(api) if api and api.changes else None
        for where, code in self._sources.items():
            library = list(self.library.uses(where, code, self.index)) if self.library else []
            sites: list[Site] = []
            marked: list[Site] = []
            edits = [edit for _, mending in library for edit in mending]
            if api and where in self.index.sources and concerns_us and concerns_us.search(code):
                sites, marked, more = self._in_script(where, code, api)
                edits += more
            is_taken = self._move.mend(where, edits)
            found = [replace(finding, patched=is_taken and bool(mending)) for finding, mending in library]
            yield from (each for each in found if not each.patched or replace(each, patched=False) not in found)
            if not is_taken:
                marked = [old if new.finding.patched else new for old, new in zip(sites, marked, strict=True)]
            yield from breaks.findings_of(marked)

    def _concern(self, api: Api) -> re.Pattern[str]:
        """Only a script that names something changed, or a type that derives from one, is parsed."""
        words = {_MARK, *api.changed_member_names, *self.index.with_descendants(api.changed_type_names)}
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(words)))})\b")

    def _in_script(self, where: str, code: str, api: Api) -> tuple[list[Site], list[Site], list[Edit]]:
        """The sites as found, the same as they would be with the edits, and the edits."""
        root = syntax.parse(code)
        if root is None:
            unread = [Site(inference_library.unparsed(where))]
            return unread, unread, []
        script = UserScript(where, root, self.index, api.old, api.former_namespaces)
        sites = breaks.sites_in(script, api)
        if self._move.is_under_way:
            sites = [_if_not_done(site) if site.finding.kind == "axes-reordered" else site for site in sites]
        return sites, *(Mender(script, self.index, api, self._kinds).mend(sites) if self._move.patch else (sites, []))


def _if_not_done(site: Site) -> Site:
    """Nothing shows whether the axes were reordered already, and doing it twice would scramble the image."""
    return Site(replace(site.finding, level="warning", fix="Reorder the arguments, unless you did already."))


def _text(files: ProjectFiles, where: str) -> str:
    path = files.file(where)
    whole_files.require_whole(path, "a script", MAX_BYTES, may_be_empty=True)
    text = files.text(where) or ""
    if "\0" in text and _MARK not in text:
        raise SetupError(f"{path} is not text.", fix="Save it as UTF-8.")
    return text
