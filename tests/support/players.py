"""Prebuilt players for tests: the simulated player behind an executable, with a fault if one is asked for."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from compat_harness.behaviors import BALL
from compat_harness.compatibility.names import parse_package
from compat_harness.packages import by_name
from compat_harness.players.simulated.provider import spec_for

ROOT = Path(__file__).parent.parent.parent


def make(path, release="0.15.0", *, fault=None, behaviors=(BALL,), **changes):
    spec = replace(spec_for(by_name.resolve(parse_package(release), None), tuple(behaviors)), **changes)
    return write(path, spec, fault)


def write(path, spec, fault=None):
    """The player notes its process id and arguments in `launches.jsonl`, beside itself."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return script(path, "tests.support.faulty_player", spec.to_json(), fault)


def script(path, module, *arguments):
    call = f"from {module} import main\nmain(*{arguments!r})\n"
    path.write_text(f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(ROOT)!r})\n{call}", encoding="utf-8")
    path.chmod(0o755)
    return path


def launches(player):
    notes = player.with_name("launches.jsonl")
    return [json.loads(line) for line in notes.read_text().splitlines()] if notes.exists() else []
