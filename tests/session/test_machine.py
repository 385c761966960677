"""A machine under stress ends in "could not test", with a cause, a fix and a report, and leaves nothing running."""

import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from compat_harness.session import machine
from tests.support import players
from tests.support.players import ROOT
from tests.support.repository import edit
from tests.support.runs import LATE, PARTNER, alive, eventually, in_background, outcome

pytestmark = [pytest.mark.trainer, pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's own tools")]

# Longer than the 60 seconds for which a trainer waits for its player.
SUSPENDED_SECONDS = 64
UNUSED_USER = 54321


def player_with(fault, tmp_path):
    return players.make(tmp_path / "build/game", PARTNER[LATE], fault=fault)


def run_under(prefix, player, tmp_path, *flags):
    command = [*prefix, sys.executable, "-m", "compat_harness", f"--python={LATE}", f"--player={player}", *flags]
    variables = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run([*command, "--json=r.json"], cwd=tmp_path, env=variables, timeout=1200, check=False)


def with_own_mount(arguments, tmp_path):
    """A prefix for a command, which alone sees that mount."""
    prefix = ["unshare", "-rm", "sh", "-c", f'mount {arguments} && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.call([*prefix, "true"], cwd=tmp_path):
        pytest.skip("cannot mount here")
    return prefix


def assert_untested(status, player, tmp_path, cause, fix):
    result = json.loads((tmp_path / "r.json").read_text())["results"][0]
    assert (status, result["verdict"]) == (125, "error")
    assert cause in result["message"]
    assert fix in result["fix"]
    assert not [pid for launch in players.launches(player) for pid in launch.get("pids", []) if alive(pid)]


def test_the_harness_is_suspended(tmp_path):
    player = player_with("suspend-harness", tmp_path)
    # The player finds the harness two processes above its trainer, where a fork server would otherwise be.
    flags = [f"--python={LATE}", f"--player={player}", "--no-fork", "--check=train", "--json=r.json"]
    with in_background(*flags, cwd=tmp_path) as harness:
        eventually(lambda: harness.poll() is not None or psutil.Process(harness.pid).status() == psutil.STATUS_STOPPED)
        time.sleep(SUSPENDED_SECONDS)
        psutil.Process(harness.pid).resume()
        assert_untested(harness.wait(120), player, tmp_path, "was suspended", "without a pause")


def test_the_output_disk_fills_mid_run(tmp_path):
    (tmp_path / "small").mkdir()
    on_a_small_disk = with_own_mount("-t tmpfs -o size=4m none small", tmp_path)
    player = player_with("fill-disk", tmp_path)
    run = run_under(on_a_small_disk, player, tmp_path, "--output=small/out")
    assert_untested(run.returncode, player, tmp_path, "is full", "Free some space")


def test_a_player_is_killed_for_memory(tmp_path):
    """The kernel's count of such kills is played by a file, in which the player counts its own."""
    player = player_with("killed-for-memory", tmp_path)
    player.with_name("vmstat").write_text("oom_kill 7\n")
    run = run_under(with_own_mount("--bind build/vmstat /proc/vmstat", tmp_path), player, tmp_path, "--check=llapi")
    assert_untested(run.returncode, player, tmp_path, "lack of memory", "Free some memory")


@pytest.mark.parametrize(("limit", "flags"), [(3, []), (40, ["--num-envs=4"])])
def test_a_limit_on_processes(judged, tmp_path, limit, flags):
    if os.getuid() != 0 or not shutil.which("setpriv"):
        pytest.skip("needs root, to run as a user who has no other processes")
    player = player_with(None, tmp_path)
    judged(f"--python={LATE}", "--player=simulated", "--check=llapi")  # Fills the cache.
    # Root is exempt from the limit. The other user keeps root's access to files.
    access = ["--inh-caps=+dac_override", "--ambient-caps=+dac_override", "--securebits=+no_setuid_fixup"]
    limited = ["setpriv", f"--reuid={UNUSED_USER + limit}", *access, "prlimit", f"--nproc={limit}"]
    run = run_under(limited, player, tmp_path, *flags)
    assert_untested(run.returncode, player, tmp_path, "limit on processes", "ulimit -u")


def test_slow_imports_before_a_fork_are_no_pause(judged, repo, tmp_path):
    """A long pause excuses a crash, so taking the imports for one would hide it."""
    slow = f"import time\ntime.sleep({machine.HARMFUL_PAUSE_SECONDS + 1})\n"
    edit(repo, "ml-agents-envs/mlagents_envs/environment.py", "import atexit\n", f"import atexit\n{slow}")
    run = judged("--python=local", f"--player={player_with('exit-0', tmp_path)}", "--check=llapi", cwd=repo)
    assert outcome(run) == (1, "fail", "player-crashed")
    assert run.result["evidence"]["trainer_forked"]


def test_a_camera_player_without_graphics(judged, tmp_path):
    run = judged(f"--python={LATE}", f"--player={player_with('no-graphics', tmp_path)}", "--check=llapi")
    assert outcome(run) == (125, "error", None)
    assert "--graphics" in run.result["fix"]
