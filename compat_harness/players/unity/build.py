"""One Unity build, in a private workspace."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from compat_harness.declarations.csharp import without_comments
from compat_harness.errors import SetupError
from compat_harness.players.unity.editors import Editor
from compat_harness.source import places
from compat_harness.source.trees import Tree
from compat_harness.system import cache, diagnosis, logs, platforms, process

BUILD_SECONDS = 30 * 60
OUR_SCRIPT = Path(__file__).with_name("CompatHarnessBuild.cs")
OUR_METHOD = "CompatHarness.Build.Player"
_OUTPUT_FLAG = "--mlagents-build-output-path"
_SCENE_FLAG = "--mlagents-build-scene-path"
_TARGET_FLAG = "--mlagents-build-target"


@dataclass(frozen=True)
class Build:
    editor: Editor
    tree: Tree
    scene: str  # Its path in the repository.
    method: str

    @property
    def inputs(self) -> list[object]:
        editor = self.editor.path.resolve()
        return [
            (editor, editor.stat().st_size, editor.stat().st_mtime_ns, os.environ.get("UNITY_VERSION")),
            platforms.current().build_target,
            self.tree.digest(*places.CSHARP_FOLDERS),
            self.scene,
            self.method,
            OUR_SCRIPT.read_bytes(),
        ]

    def run(self, entry: cache.Entry) -> Path:
        """Give the player's executable. The workspace is new, so no stale `Library` can reach the build."""
        platform = platforms.current()
        workspace, output = entry.path / "workspace", entry.path / "build"
        project, scene = self.scene.split("/", 1)
        self.tree.export(places.CSHARP_FOLDERS, workspace)
        if self.method == OUR_METHOD:
            script = workspace / project / "Assets/CompatHarness/Editor" / OUR_SCRIPT.name
            script.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(OUR_SCRIPT, script)
        output.mkdir()
        editor_log = entry.path / "editor.log"
        command: list[str | Path] = [
            self.editor.path,
            "-batchmode",
            "-nographics",
            "-quit",
            "-accept-apiupdate",
        ]
        command += ["-projectPath", workspace / project, "-buildTarget", platform.editor_target]
        command += ["-executeMethod", self.method, "-logFile", editor_log]
        command += [_OUTPUT_FLAG, output / f"{Path(scene).stem}{platform.player_suffix}"]
        command += [_SCENE_FLAG, scene, _TARGET_FLAG, platform.build_target]
        with _redacted(entry.log, [entry.path / "editor.out", editor_log]) as (editor_output, _):
            environment = process.clean_environment() | _secrets()
            status = process.run(command, log=editor_output, cwd=workspace, env=environment, timeout=BUILD_SECONDS)
        players = platform.players_in(output)
        # The Editor's exit status is unreliable, so its log and its output count too.
        known = diagnosis.in_logs({"editor": entry.log})
        if status == 0 and players and not (known and known.cause == "compile-error"):
            shutil.rmtree(workspace)
            return players[0]
        if status is None:
            what = f"The Editor was still building after {BUILD_SECONDS // 60} minutes."
        else:
            what = f"The Editor {process.describe_exit(status)}{'' if players else ' and left no player'}."
        raise SetupError(f"{what} The workspace is kept at {workspace}.", log=entry.log)


def method_for(tree: Tree) -> str:
    """The revision's own method if it can be told what to build, and for this platform. Else ours."""
    needed = [
        _OUTPUT_FLAG,
        _SCENE_FLAG,
        *([] if platforms.current().key == platforms.MacOS.key else [_TARGET_FLAG]),
    ]
    for path in places.files_named(tree, places.CSHARP_FOLDERS, "StandaloneBuildTest.cs"):
        code = without_comments(tree.text(path) or "")
        namespace = re.search(r"\bnamespace\s+([\w.]+)", code)
        method = re.search(r"\bstatic\s+void\s+(BuildStandalonePlayer\w*)\s*\(\s*\)", code)
        if namespace and method and all(flag in code for flag in needed):
            return f"{namespace[1]}.StandaloneBuildTest.{method[1]}"
    return OUR_METHOD


def _secrets() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith(process.SECRET_VARIABLES)}


@contextmanager
def _redacted(log: Path, raw_logs: list[Path]) -> Iterator[list[Path]]:
    """Join the raw logs into one without licence secrets, however the block ends."""
    try:
        yield raw_logs
    finally:
        lines = {line.strip() for value in _secrets().values() for line in value.splitlines()}
        secrets = sorted(filter(None, lines), key=len, reverse=True)
        with log.open("w", encoding="utf-8") as joined:
            for raw in raw_logs:
                for line in logs.lines(raw):
                    for secret in secrets:
                        line = line.replace(secret, "[secret]")
                    joined.write(f"{line}\n")
                raw.unlink(missing_ok=True)
