import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
SLOW_MARKS = {"trainer", "dotnet", "every_trainer"}

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

# The suite means the same on a CI machine, and must not write to that machine's step summary.
for variable in ("CI", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "UNITY_VERSION", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(variable, None)
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# No test may reach Unity's registry, ML-Agents' repository or PyTorch's index. This port is ours, and never listens.
_NO_REGISTRY = socket.socket()
_NO_REGISTRY.bind(("127.0.0.1", 0))
for variable in ("COMPAT_HARNESS_UNITY_REGISTRY", "COMPAT_HARNESS_UPSTREAM", "COMPAT_HARNESS_TORCH_INDEX"):
    os.environ[variable] = f"http://127.0.0.1:{_NO_REGISTRY.getsockname()[1]}"


def pytest_addoption(parser):
    parser.addoption("--every-trainer", action="store_true", help="also run the tests that need many trainers")
    parser.addoption("--quick", action="store_true", help="run only the tests that need no trainer and no .NET")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = [item for item in items if {mark.name for mark in item.iter_markers()} & SLOW_MARKS]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]
    if not config.getoption("--every-trainer"):
        for item in items:
            if item.get_closest_marker("every_trainer"):
                item.add_marker(pytest.mark.skip(reason="needs --every-trainer"))


@pytest.fixture(scope="session")
def template_repo(tmp_path_factory):
    from tests.support import repository

    return repository.generate(tmp_path_factory.mktemp("template") / "ml-agents")


@pytest.fixture
def repo(template_repo, tmp_path):
    from tests.support import repository

    repository.git(tmp_path, "clone", "--quiet", str(template_repo), "ml-agents")
    return tmp_path / "ml-agents"


@pytest.fixture
def own_cache(tmp_path):
    """Variables for an empty cache at an awkward path, which still shares the usual one's downloads."""
    from compat_harness.system import cache

    downloads = os.environ.get("UV_CACHE_DIR", str(cache.root() / "downloads/uv/store"))
    return {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache é [x] a.app b.exe"), "UV_CACHE_DIR": downloads}


@pytest.fixture
def harness(tmp_path):
    """Runs the command line as a user does, by default in an empty folder."""

    def run(*args, cwd=None, env=None, module="compat_harness"):
        return subprocess.run(
            [sys.executable, "-m", module, *map(str, args)],
            cwd=cwd or tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=1200,
            check=False,
        )

    return run


@pytest.fixture
def judged(harness, tmp_path):
    """Like `harness`, with the JSON report in `report`, `results`, the `result` that decides, and its `answer`."""

    def run(*args, **options):
        path = tmp_path / "report.json"
        path.unlink(missing_ok=True)
        split = args.index("--env-args") if "--env-args" in args else len(args)
        done = harness(*args[:split], f"--json={path}", *args[split:], **options)
        done.output = done.stdout + done.stderr
        print(done.output)
        assert "This is a bug" not in done.output
        done.report = json.loads(path.read_text()) if path.exists() else None
        done.results = done.report and done.report.get("results")
        done.result = done.results and deciding(done.results)
        done.answer = done.results and done.report["answers"][0]
        if done.report:
            jsonschema.validate(
                done.report, json.loads((ROOT / "compat_harness/reports/report.schema.json").read_text())
            )
        return done

    return run


def deciding(results):
    """The first that fails, else the first that could not be tested, else the first."""
    order = {"fail": 0, "error": 1}
    return min(results, key=lambda result: order.get(result["verdict"], 2))
