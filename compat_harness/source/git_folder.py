"""Runs git in a repository without writing to it, and reads its objects."""

import os
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from compat_harness.errors import SetupError
from compat_harness.source import held, places
from compat_harness.source.trees import Mount
from compat_harness.system import cache

Answer = TypeVar("Answer")

# A hook or a wrapper may have set these, and each would point git somewhere else.
REDIRECTING_VARIABLES = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
)
# With these on, even a private index writes into the git folder or runs the user's programs.
_READ_ONLY_SETTINGS = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "core.splitIndex=false",
    "core.sparseCheckout=false",
    "gc.auto=0",
    "maintenance.auto=false",
)


class GitError(SetupError):
    pass


class GitFolder:
    def __init__(self, folder: Path, settings: tuple[str, ...] = ()) -> None:
        self._settings = (*_READ_ONLY_SETTINGS, *settings)
        for name in REDIRECTING_VARIABLES:
            os.environ.pop(name, None)
        try:
            import git
        except ImportError as error:
            raise SetupError("git is not on the PATH.", fix="Install git.") from error
        self._git = git.Git(folder)
        self._git.update_environment(GIT_OPTIONAL_LOCKS="0", GIT_LITERAL_PATHSPECS="1", GIT_TERMINAL_PROMPT="0")
        self._git.set_persistent_git_options(c=self._settings)
        self._reading = threading.Lock()
        self.partial = False
        questions = ("--is-bare-repository", "--is-shallow-repository", "--git-path", "objects", "--show-cdup")
        bare, shallow, objects, *up = self.git("rev-parse", *questions).split("\n")
        self.bare = bare == "true"
        self.shallow = shallow == "true"
        self.root = folder.joinpath(*up).resolve()
        self._git._working_dir = self.root
        if any((folder / objects / "pack").glob("*.promisor")):
            self._fetch_into_cache((folder / objects).resolve())

    @cached_property
    def package_only(self) -> bool:
        """Whether `package.json` is at the top. Such a repository's tags are package versions."""
        return all(self._has_at_top(name) for name in places.PACKAGE_LANDMARKS)

    @cached_property
    def mount(self) -> Mount:
        return Mount(places.PACKAGE if self.package_only else "")

    @property
    def argument(self) -> str:
        """The value of `--repo` that names this repository."""
        return str(self.root)

    def command(self, *arguments: str) -> list[str]:
        return ["git", *(word for setting in self._settings for word in ("-c", setting)), *arguments]

    def git(self, *arguments: str, index: Path | None = None) -> str:
        status, output, errors = self._git.execute(
            self.command(*arguments),
            env={"GIT_INDEX_FILE": str(index)} if index else None,
            with_extended_output=True,
            with_exceptions=False,
            stdout_as_string=False,
        )
        if status and self.partial and "promisor remote" in errors:
            raise self._remote_is_away()
        if status:
            raise GitError(f"git {arguments[0]} failed in {self._git.working_dir}: {errors.strip()}")
        return os.fsdecode(output)

    def resolve(self, ref: str) -> str | None:
        """The commit that a ref names. As in git, a tag wins over a branch of the same name."""
        try:
            return self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        except (GitError, ValueError):
            return None

    def blob(self, object_id: str) -> bytes | None:
        """None for an object that this copy of the history lacks."""
        return self._ask(lambda: self._git.get_object_data(object_id)[3])

    def blob_size(self, object_id: str) -> int:
        return self._ask(lambda: self._git.get_object_header(object_id)[2]) or 0

    def _has_at_top(self, name: str) -> bool:
        return (self.root / name).exists() or self._object_id("HEAD", name) is not None

    def _object_id(self, commit: str, path: str) -> str | None:
        if self.partial:
            # Asking for the object itself would fetch it.
            try:
                return self.git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}:{path}")
            except GitError:
                return None
        return self._ask(lambda: os.fsdecode(self._git.get_object_header(f"{commit}:{path}")[0]))

    def _ask(self, question: Callable[[], Answer]) -> Answer | None:
        """Sends a request to the long-running `git cat-file` process."""
        with self._reading:
            try:
                return question()
            except (ValueError, OSError) as error:
                self._git.clear_cache()  # It may have died, so the next question starts another.
                if self.partial:
                    raise self._remote_is_away() from error
                return None

    def _fetch_into_cache(self, objects: Path) -> None:
        """A partial clone fetches files as they are read. They go into our cache, and never into the user's `.git`."""
        entry = cache.Entry.keyed("downloads", "git", objects)

        def make() -> dict[str, object]:
            (entry.path / "objects/info").mkdir(parents=True)
            (entry.path / "objects/info/alternates").write_bytes(os.fsencode(objects.as_posix()) + b"\n")
            return {"objects_of": str(objects)}

        held.while_alive(self, entry, make)
        self._git.update_environment(GIT_OBJECT_DIRECTORY=str(entry.path / "objects"))
        self.partial = True

    def _remote_is_away(self) -> SetupError:
        return SetupError(
            f"{self.root} is a partial clone, and files that it lacks could not be fetched from its remote.",
            fix="Check that `git fetch` works there without asking for a password, or use a full clone.",
        )
