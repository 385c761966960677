import json
import queue
import shutil
import signal
import threading
from contextlib import contextmanager
from itertools import islice

import psutil
import pytest
import watchfiles

from compat_harness.cli import STOP_SIGNALS, console, publish
from compat_harness.cli.watch import again_and_again
from compat_harness.results import Report, Result, Verdict
from tests.support import holdings, working_package
from tests.support.repository import edit, write
from tests.support.runs import alive, eventually, in_background
from tests.support.systems import UNDER_WINE
from tests.support.working_package import RUNTIME

EXTENSIONS = f"{RUNTIME}/Communicator/GrpcExtensions.cs"
CONVERSIONS = "ml-agents-envs/mlagents_envs/rpc_utils.py"


@contextmanager
def watching(*flags, cwd, report):
    """Gives the process, and a function that waits for the next verdict's reason."""
    lines = queue.Queue()

    def next_reason():
        while "Watching for edits" not in (line := lines.get(timeout=900)):
            assert line, "the harness ended"
            print(line, end="")
        return json.loads(report.read_text())["results"][0]["reason"]

    def forward():
        for line in harness.stdout:
            lines.put(line)
        lines.put("")

    with in_background("--watch", f"--json={report}", *flags, cwd=cwd) as harness:
        threading.Thread(target=forward, daemon=True).start()
        yield harness, next_reason


@pytest.mark.trainer
@pytest.mark.dotnet
def test_each_edit_of_either_half_gives_a_new_verdict(tmp_path):
    project = working_package.with_project(tmp_path / "ml-agents")
    flags = ["--player=dotnet", "--check=echo", "--no-control"]

    with watching(*flags, cwd=project, report=tmp_path / "report.json") as (harness, next_reason):
        assert next_reason() is None
        edit(project, EXTENSIONS, "Reward = info.reward,", "Reward = 0,")
        assert next_reason() == "values-differ"
        edit(project, EXTENSIONS, "Reward = 0,", "Reward = info.reward,")
        assert next_reason() is None
        # An earlier import of the trainer must not answer for the edited one.
        write(project, {CONVERSIONS: (project / CONVERSIONS).read_text().replace("agent_info.reward for", "0 for")})
        assert next_reason() == "values-differ"
        family = [member.pid for member in psutil.Process(harness.pid).children(recursive=True)]
        harness.send_signal(signal.SIGINT)
        assert harness.wait(60) == 130

    eventually(lambda: not any(map(alive, family)), 30)


def test_two_published_halves_leave_nothing_to_watch(harness):
    run = harness("--watch", "--python=0.29.0", "--csharp=release_19", "--player=simulated")
    assert run.returncode == 2
    assert "nothing to watch" in run.stderr


class Done(Exception):
    pass


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Watches a package with a check that always passes, and names the package and the seed.

    The script is a generator. It edits files, and yields the words that it waits to see in the JSON report.
    """
    write(tmp_path, holdings.package_files("2.0.1", "held/package/") | {"compat.yaml": "seed: 1"})
    flags = {name: tmp_path / f"held/package/report.{name}" for name in ("markdown", "html")}
    flags |= {"json": tmp_path / "report.json", "junit": tmp_path / "report.xml"}
    flags |= {"config": tmp_path / "compat.yaml", "player": "simulated"}
    monkeypatch.chdir(tmp_path)
    real_watch, handlers = watchfiles.watch, {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def impatient(*paths, **options):
        yield from islice(real_watch(*paths, **options), 600)
        pytest.fail("the edit was never noticed")

    def passing(pair, pipeline):
        message = f"{pipeline.resolver.package(pair.csharp).version} with seed {pipeline.resolver.settings.seed}"
        report = Report([Result(*pair.texts, "simulated", "train", Verdict.PASS, message=message)])
        return publish.publish(report, flags, lambda _: None)

    def run(script):
        awaited = next(script)

        def say(text, **_):
            nonlocal awaited
            if "Watching" in text and awaited in flags["json"].read_text() and not (awaited := next(script, None)):
                raise Done

        monkeypatch.setattr(console, "say", say)
        with pytest.raises(Done):
            again_and_again("0.29.0", "./held/package", flags, passing)

    monkeypatch.setattr(watchfiles, "watch", impatient)
    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.mark.parametrize("how", ["deleted", "renamed", "parent renamed"])
def test_a_folder_that_is_replaced_is_tested_and_watched_again(play, tmp_path, how):
    package = tmp_path / "held/package"

    def script():
        yield "2.0.1 with"
        if how == "deleted":
            shutil.rmtree(package)
        else:
            (package if how == "renamed" else package.parent).rename(tmp_path / "away")
        write(package, holdings.package_files("2.0.0"))
        yield "2.0.0 with"
        write(package, holdings.package_files("1.0.8"))
        yield "1.0.8 with"

    play(script())


@pytest.mark.skipif(UNDER_WINE, reason="under Wine a folder that is watched cannot be deleted")
def test_a_folder_that_is_gone_is_no_pass_until_it_is_back(play, tmp_path):
    def script():
        yield "2.0.1 with"
        shutil.rmtree(tmp_path / "held")
        yield '"verdict": "error"'
        write(tmp_path / "held/package", holdings.package_files("2.0.1"))
        yield "2.0.1 with"

    play(script())


def test_an_error_in_the_config_reaches_every_report_and_mending_it_tests_again(play, tmp_path):
    def script():
        yield "seed 1"
        write(tmp_path, {"compat.yaml": "sead: 1"})
        yield "sead"
        assert {each["verdict"] for each in json.loads((tmp_path / "report.json").read_text())["results"]} == {"error"}
        assert ["sead" in report.read_text() for report in tmp_path.rglob("report.*")] == [True] * 4
        write(tmp_path, {"compat.yaml": "seed: 1"})
        yield "seed 1"
        write(tmp_path, {"compat.yaml": "seed: 22"})
        yield "seed 22"

    play(script())
