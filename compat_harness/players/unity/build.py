"""One Unity build, in a private workspace."""

import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import EditorError
from compat_harness.formats.logs import diagnosis
from compat_harness.players import unity_platforms
from compat_harness.players.unity import methods
from compat_harness.players.unity.editors import Editor
from compat_harness.players.unity.workspace import Workspace
from compat_harness.system import cache, logs, platforms, process, secrets

BUILD_SECONDS = 30 * 60
# How long an Editor may take to exit once the build is done.
SHUTDOWN_SECONDS = 120
# The Editor's own words, which changed between versions, and then those of our script.
_SUCCEEDED = (
    "Build Finished, Result: Success",
    "Build completed with a result of 'Succeeded'",
    "compat-harness: the build succeeded",
)


@dataclass(frozen=True)
class Built:
    executable: Path
    notes: list[str]


@dataclass(frozen=True)
class EditorBuild:
    editor: Editor
    workspace: Workspace
    scene: str  # Its path in the repository.
    method: str

    @property
    def inputs(self) -> list[object]:
        editor = self.editor.path.resolve()
        return [
            (editor, editor.stat().st_size, editor.stat().st_mtime_ns, os.environ.get("UNITY_VERSION")),
            unity_platforms.current().build_target,
            self.workspace.digest,
            self.scene,
            self.method,
            methods.OUR_SCRIPT.read_bytes(),
        ]

    def run(self, entry: cache.Entry) -> Built:
        """The workspace is new, so no stale `Library` can reach the build."""
        folder, output = entry.path / "workspace", entry.path / "build"
        project = folder / self.workspace.project
        self.workspace.write(folder)
        if self.method == methods.OURS:
            scripts = project / "Assets/CompatHarness/Editor"
            scripts.mkdir(parents=True, exist_ok=True)
            shutil.copy(methods.OUR_SCRIPT, scripts)
        output.mkdir()
        # The Editor itself reads none of the licence's variables, but a wrapper that activates it may.
        environment = process.clean_environment() | secrets.licence_variables()
        command = self._command(project, output)
        with process.started(command, log=entry.log, cwd=folder, env=environment, may_print_secrets=True) as editor:
            _wait(editor, entry.log)
            status = editor.status
        succeeded = any(line.startswith(_SUCCEEDED) for line in logs.lines(entry.log))

        players = unity_platforms.players_in(output, platforms.current())
        # The Editor's exit status is unreliable, so its log and its output count too.
        known = diagnosis.in_logs({"editor": entry.log})
        compiled = known is None or known.cause != "compile-error"
        ended = "did not exit" if status is None else process.describe_exit(status)
        # A build method may exit with a small number to say that a step after the build failed.
        crashed = status is None or not 0 <= status < 128
        if players and compiled and (status == 0 or (succeeded and crashed)):
            shutil.rmtree(folder)
            notes = [f"The Editor {ended} after it had logged a successful build, and that build is used."]
            return Built(players[0], notes if crashed else [])
        if status is None and not succeeded:
            what = f"The Editor was still building after {BUILD_SECONDS // 60} minutes."
        else:
            what = f"The Editor {ended}{'' if players else ' and left no player'}."
        raise EditorError(f"{what} The workspace is kept at {folder}.", log=entry.log)

    def _command(self, project: Path, output: Path) -> list[str | Path]:
        platform = platforms.current()
        scene = self.scene.removeprefix(f"{self.workspace.project}/")
        options: dict[str, str | Path] = {
            "-projectPath": project,
            "-buildTarget": unity_platforms.current().editor_target,
            "-executeMethod": self.method,
            # In a file of its own, the Editor would write the serial number and password that it was started with.
            "-logFile": "-",
            methods.OUTPUT_FLAG: output / f"{Path(scene).stem}{platform.player_suffix}",
            methods.SCENE_FLAG: scene,
            methods.TARGET_FLAG: unity_platforms.current().build_target,
        }
        switches = ["-batchmode", "-nographics", "-quit", "-accept-apiupdate"]
        return [self.editor.path, *switches, *(word for option in options.items() for word in option)]


def _wait(editor: process.Child, log: Path) -> None:
    """Until the Editor exits or its time is up."""
    follower = logs.Follower(log)
    deadline = time.monotonic() + BUILD_SECONDS
    while editor.wait(1) is None and time.monotonic() < deadline:
        if any(line.startswith(_SUCCEEDED) for line in follower.new_lines()):
            editor.wait(SHUTDOWN_SECONDS)
            break
