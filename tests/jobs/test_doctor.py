"""The `doctor` command."""

import json

from tests.support import fake_editor


def test_doctor_reports_everything_at_once_with_fixes(harness, repo, tmp_path):
    variables = {
        "HTTPS_PROXY": "http://me:secret@127.0.0.1:9",
        "PATH": str(tmp_path),
        "HOME": str(tmp_path),
        "PYENV_ROOT": str(tmp_path),
    }
    run = harness(
        "doctor", "--json", "--unity=absent", cwd=repo, env=variables | {"COMPAT_HARNESS_CACHE": str(tmp_path)}
    )
    items = json.loads(run.stdout)["prerequisites"]

    assert run.returncode == 125
    assert {item["name"] for item in items if item["status"] != "ok"} >= {
        "git",
        "interpreter",
        "Unity Editor",
        "proxies",
    }
    assert all(item["fix"] for item in items if item["status"] != "ok")
    assert "secret" not in run.stdout


def test_doctor_passes_a_machine_that_can_run(harness, repo, tmp_path):
    run = harness("doctor", f"--unity={fake_editor.install(tmp_path / 'Editor/Unity')}", cwd=repo)
    assert run.returncode == 0
    assert "git fetch --tags" in run.stdout
    assert "Add the module" in run.stdout
