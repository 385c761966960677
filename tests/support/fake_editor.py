"""Stands in for the Unity Editor. It checks what it is given, notes it, and builds a player from those files alone."""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.formats import scenes
from compat_harness.packages.package import catalogued, from_source
from compat_harness.players.simulated.academy import open_log
from compat_harness.players.simulated.provider import spec_for
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from tests.support import players

HARMLESS = "[Licensing::Module] Error: Access token is unavailable; failed to update"
FAILURES = {
    "licence": ("No valid Unity Editor license found. Please activate your license.", 198),
    "compile": ("Assets/Agent.cs(3,1): error CS1002: ; expected\nScripts have compiler errors.", 1),
    "unsupported": ("Error building player because build target was unsupported", 1),
    "nothing": ("Exiting batchmode successfully now!", 0),
}


def install(path, *, failure=None, player_fault=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    return players.script(path, __name__, failure, player_fault)


def calls(editor):
    notes = editor.with_name("calls.jsonl")
    return [json.loads(line) for line in notes.read_text().splitlines()] if notes.exists() else []


def main(failure, player_fault):
    def value(flag):
        return sys.argv[sys.argv.index(flag) + 1]

    project, method = Path(value("-projectPath")), value("-executeMethod")
    workspace = FolderTree(project.parent, "workspace")
    files = {path: workspace.text(path) for path in workspace.paths(".")}
    with Path(sys.argv[0]).with_name("calls.jsonl").open("a") as notes:
        notes.write(json.dumps({"arguments": sys.argv[1:], "project": str(project), "files": files}) + "\n")
    print(f"Activating with {os.environ.get('UNITY_SERIAL')}", flush=True)
    open_log(sys.argv)
    print(f"{HARMLESS}\nSigned in with {os.environ.get('UNITY_PASSWORD')}", flush=True)
    if failure == "hang":
        time.sleep(600)
    if failure in FAILURES:
        print(FAILURES[failure][0])
        sys.exit(FAILURES[failure][1])

    assert "-batchmode" in sys.argv
    assert (value("-buildTarget"), value("--mlagents-build-target")) == ("linux64", "StandaloneLinux64")
    *namespace, owner, name = method.split(".")
    declaration = rf"namespace {re.escape('.'.join(namespace))}\b.*class {owner}\b.*static void {name}\("
    [script] = [path for path, text in files.items() if re.search(declaration, text, re.S)]
    assert "/Editor/" in script
    assert "--mlagents-build-target" in files[script], "this method builds for macOS only"

    manifest = json.loads((project / "Packages/manifest.json").read_text())
    for source in manifest["dependencies"].values():
        local = (project / "Packages" / source.removeprefix("file:")).resolve()
        assert not source.startswith("file:") or (local.exists() and project.parent.resolve() in local.parents), source

    scene = value("--mlagents-build-scene-path")
    if project.name in places.PROJECTS:
        behaviors, _ = scenes.playable(workspace, f"{project.name}/{scene}")
        spec = spec_for(from_source("built", workspace), behaviors)
    else:
        # A user's project, whose package comes from the registry.
        behaviors = scenes.read(scenes.SceneLoader(workspace, project.name), f"{project.name}/{scene}").behaviors
        spec = spec_for(catalogued(catalog.find_package(manifest["dependencies"][places.PACKAGE])), behaviors)
    players.write(Path(value("--mlagents-build-output-path")), spec, player_fault)
    if failure != "crash-unfinished":
        print("Build Finished, Result: Success.", flush=True)
    if failure in ("crash-on-exit", "crash-unfinished"):
        os.kill(os.getpid(), signal.SIGKILL)
