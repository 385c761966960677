"""Prebuilt players for tests: the simulated player behind an executable, with a fault if one is asked for."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

from compat_harness.behaviors import BALL
from compat_harness.compatibility.names import parse_package
from compat_harness.packages import by_name
from compat_harness.players.simulated.provider import spec_for
from compat_harness.system import platforms

ROOT = Path(__file__).parent.parent.parent


def make(path, release="0.15.0", *, fault=None, behaviors=(BALL,), **changes):
    spec = replace(spec_for(by_name.resolve(parse_package(release), None), tuple(behaviors)), **changes)
    return write(path, spec, fault)


def write(path, spec, fault=None):
    """The player notes its process id and arguments in `launches.jsonl`, beside itself."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return script(path, "tests.support.faulty_player", spec.to_json(), fault)


def script(path, module, *arguments):
    code = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom {module} import main\nmain(*{arguments!r})\n"
    if os.name == "nt":
        path = path.with_suffix(".exe")
        path.write_bytes(platforms.windows_program(code))
        return path
    path.write_text(f"#!{sys.executable}\n{code}", encoding="utf-8")
    path.chmod(0o755)
    return path


def launches(player):
    notes = player.with_name("launches.jsonl")
    return [json.loads(line) for line in notes.read_text().splitlines()] if notes.exists() else []
