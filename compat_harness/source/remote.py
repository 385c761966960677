"""A remote repository. Each commit, and each folder of it, is fetched into the cache when it is first needed."""

import re
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.source import held
from compat_harness.source.git_folder import REDIRECTING_VARIABLES
from compat_harness.source.git_trees import CommitTree
from compat_harness.source.repository import Repository
from compat_harness.system import cache, logs, process, trust
from compat_harness.system.progress import Progress
from compat_harness.system.secrets import redacted

ANSWER_SECONDS = 30.0
_TAGS, _BRANCHES = "refs/tags/", "refs/heads/"
# Where the remote's default branch was when it was last seen.
_LAST_HEAD = "refs/last-seen/HEAD"
# As many as fit on a command line on Windows.
_OBJECTS_AT_ONCE = 700
_FIX = "Check the address, and that `git ls-remote` reads it without asking for a password."
_SETTINGS = (
    "remote.origin.promisor=true",
    "remote.origin.partialclonefilter=blob:none",
    "http.lowSpeedLimit=1000",
    "http.lowSpeedTime=30",
)


class RemoteRepository(Repository):
    """A tag that was fetched once needs no network. A branch may move, so it is always asked for."""

    def __init__(self, url: str, progress: Progress, patience: float = ANSWER_SECONDS) -> None:
        self._url = url
        self._progress = progress
        self._patience = patience
        self._history_is_fetched = False
        self._entry = cache.Entry.keyed("downloads", "remote", redacted(url))
        held.while_alive(self, self._entry, self._make)
        # The address may hold a password, so it is never written into the repository's config.
        super().__init__(self._entry.path / "git", (f"remote.origin.url={url}", *_SETTINGS))
        self.partial, self.shallow = True, False

    @property
    def argument(self) -> str:
        return redacted(self._url)

    def resolve(self, ref: str) -> str | None:
        if commit := super().resolve(_TAGS + ref.removeprefix(_TAGS)):
            return commit
        name = next((name for name in (ref, _TAGS + ref, _BRANCHES + ref) if name in self._listed), None)
        if name:
            local = _LAST_HEAD if name == "HEAD" else name
            if self._own_id(local) != self._listed[name]:
                self._fetch(ref, *([] if self._has_history else ["--depth=1"]), "origin", f"+{name}:{local}")
            return super().resolve(local)
        if not ref.startswith("refs/") and _may_be_in_the_history(ref):
            self._fetch_history()
            return super().resolve(ref.replace("HEAD", _LAST_HEAD))
        return None

    def tags(self, *, reachable_from: str | None = None) -> list[str]:
        if reachable_from:
            self._fetch_history()
            return super().tags(reachable_from=self.resolve(reachable_from))
        return [name.removeprefix(_TAGS) for name in self._listed if name.startswith(_TAGS) and "^" not in name]

    def history(self, tip: str, *, after: str) -> dict[str, list[str]]:
        self._fetch_history()
        return super().history(tip, after=after)

    def changes_to(self, paths: Iterable[str], commit: str, most: int) -> list[tuple[str, str]]:
        self._fetch_history()
        return super().changes_to(paths, commit, most)

    def at(self, commit: str, label: str | None = None) -> CommitTree:
        return _RemoteTree(self, commit, label or commit[:10])

    def fetch_files(self, commit: str, place: str) -> None:
        """Fetches every file at or below this place in one request. Otherwise git would fetch them one by one."""
        absent = set(self.git("rev-list", "--objects", "--missing=print", f"{commit}^{{tree}}").split())
        ids = (line.split()[2] for line in self.git("ls-tree", "-r", commit, "--", place or ".").splitlines())
        missing = [object_id for object_id in dict.fromkeys(ids) if f"?{object_id}" in absent]
        for first in range(0, len(missing), _OBJECTS_AT_ONCE):
            wanted = missing[first : first + _OBJECTS_AT_ONCE]
            self._fetch(place or "the files", "origin", *wanted, settings=("-c", "fetch.negotiationAlgorithm=noop"))

    def _object_id(self, commit: str, path: str) -> str | None:
        if commit == "HEAD":
            # Only the layout is needed, so an older commit will do.
            commit = self._own_id(_LAST_HEAD) or self.resolve("HEAD") or commit
        return super()._object_id(commit, path)

    def _fetch_into_cache(self, objects: Path) -> None:
        """It is in the cache already."""

    def _remote_is_away(self) -> SetupError:
        return self._failed("no longer gives files that it listed")

    def _make(self) -> cache.Facts:
        command = ["git", "init", "--quiet", "--bare", "--template=", str(self._entry.path / "git")]
        if process.run(command, log=self._entry.log, env=_environment()) != 0:
            raise SetupError(
                "git is missing, or could not make a repository in the cache.", fix="Install git.", log=self._entry.log
            )
        return {"url": redacted(self._url)}

    @property
    def _listed(self) -> dict[str, str]:
        """The remote's refs, with their object ids."""
        if isinstance(self._answer, SetupError):
            raise self._answer.with_traceback(None)
        return self._answer

    @cached_property
    def _answer(self) -> dict[str, str] | SetupError:
        try:
            lines = self._ask_the_remote(["ls-remote", "origin", "HEAD", f"{_TAGS}*", f"{_BRANCHES}*"], self._patience)
        except SetupError as error:
            return error
        return {name: object_id for object_id, tab, name in (line.partition("\t") for line in lines) if tab}

    @property
    def _has_history(self) -> bool:
        return bool(self.git("for-each-ref", "--count=1")) and not (self.root / "shallow").exists()

    def _own_id(self, name: str) -> str | None:
        return self.git("for-each-ref", "--format=%(objectname)", name) or None

    def _fetch_history(self) -> None:
        if self._history_is_fetched:
            return
        deepen = ["--unshallow"] if (self.root / "shallow").exists() else []
        refs = [f"+{_BRANCHES}*:{_BRANCHES}*", f"+{_TAGS}*:{_TAGS}*"]
        refs += [f"+HEAD:{_LAST_HEAD}"] if "HEAD" in self._listed else []
        self._fetch("the history", *deepen, "--prune", "origin", *refs)
        self._history_is_fetched = True

    def _fetch(self, what: str, *arguments: str, settings: tuple[str, ...] = ()) -> None:
        if not self._listed:  # Asked first, because only that question has a deadline.
            raise self._failed("is empty")
        with (
            cache.one_at_a_time(f"fetch-{self._entry.name}"),
            self._progress.stage("download", f"{what} from {self.argument}"),
        ):
            self._ask_the_remote([*settings, "fetch", "--quiet", "--no-tags", "--filter=blob:none", *arguments], None)

    def _ask_the_remote(self, arguments: list[str], patience: float | None) -> list[str]:
        status, lines = self._run(arguments, patience, {})
        if status and trust.is_refused_in(lines):
            # git may have a list of certificates of its own, as it does on Windows, and it ignores SSL_CERT_FILE.
            with trust.bundle() as file:
                status, lines = self._run(arguments, patience, {"GIT_SSL_CAINFO": file})
        if status is None:
            raise self._failed(f"did not answer within {patience:.0f} s")
        if status:
            said = next((line for line in lines if line.startswith("fatal:")), "".join(lines[-1:]))
            fix = trust.FIX if trust.is_refused_in(lines) else _FIX
            raise self._failed(f"could not be read ({said.removeprefix('fatal: ').rstrip('.')})", fix)
        return lines

    def _run(self, arguments: list[str], patience: float | None, added: dict[str, str]) -> tuple[int | None, list[str]]:
        with tempfile.TemporaryDirectory() as scratch:
            log, variables = Path(scratch, "git.log"), _environment() | added
            status = process.run(self.command(*arguments), log=log, cwd=self.root, env=variables, timeout=patience)
            return status, list(logs.lines(log))[1:]

    def _failed(self, what: str, fix: str = _FIX) -> SetupError:
        return SetupError(f"The repository at {self.argument} {what}.", fix=fix)


class _RemoteTree(CommitTree):
    repository: RemoteRepository

    def __init__(self, repository: RemoteRepository, commit: str, label: str) -> None:
        super().__init__(repository, commit, label)
        self._fetched: set[str] = set()

    def size(self, path: str) -> int:
        """`read` asks for the size first."""
        self._fetch([path])
        return super().size(path)

    def export(self, places: Iterable[str], destination: Path) -> None:
        wanted = list(places)
        self._fetch(self.paths(*wanted))
        super().export(wanted, destination)

    def _fetch(self, paths: Iterable[str]) -> None:
        """Fetches the whole top folder of each path."""
        for path in paths:
            top = "" if self.repository.package_only else path.partition("/")[0]
            if top not in self._fetched and self.paths(path):
                self.repository.fetch_files(self.commit, top)
                self._fetched.add(top)


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in process.clean_environment().items() if name not in REDIRECTING_VARIABLES}
    return kept | {"GIT_TERMINAL_PROMPT": "0"}


def _may_be_in_the_history(ref: str) -> bool:
    """Whether the name is a commit's id, or is relative to a ref, as in `main~2`."""
    return bool(re.fullmatch(r"[0-9a-fA-F]{4,64}|.+[~^]\d*", ref))
