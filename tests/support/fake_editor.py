"""Stands in for the Unity Editor. It checks what it is given, notes it, and builds a player from those files alone."""

import json
import os
import re
import sys
from pathlib import Path

from compat_harness.declarations import scenes
from compat_harness.declarations.csharp import CSharpSource
from compat_harness.players.package import Package
from compat_harness.players.simulated.provider import spec_for
from compat_harness.releases import catalog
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
    log = Path(value("-logFile"))
    log.write_text(f"{HARMLESS}\nSigned in with {os.environ.get('UNITY_PASSWORD')}\n")
    if failure:
        log.write_text(f"{log.read_text()}{FAILURES[failure][0]}\n")
        sys.exit(FAILURES[failure][1])

    assert "-batchmode" in sys.argv
    assert (value("-buildTarget"), value("--mlagents-build-target")) == ("linux64", "StandaloneLinux64")
    *namespace, owner, name = method.split(".")
    declaration = rf"namespace {re.escape('.'.join(namespace))}\b.*class {owner}\b.*static void {name}\("
    [script] = [path for path, text in files.items() if re.search(declaration, text, re.S)]
    assert "/Editor/" in script
    assert "--mlagents-build-target" in files[script], "this method builds for macOS only"

    source = CSharpSource(workspace)
    protocol, version = source.protocol(), source.package_version()
    package = Package("built", catalog.nearest_package(protocol, version), False, protocol, version or "", source)
    behaviors = scenes.behaviors(workspace, f"{project.name}/{value('--mlagents-build-scene-path')}")
    players.write(Path(value("--mlagents-build-output-path")), spec_for(package, behaviors), player_fault)
