"""No password or token is stored or shown."""

import sys

import pytest

from compat_harness.errors import UsageError
from compat_harness.system import process
from compat_harness.system.secrets import redacted
from compat_harness.trainers import extras
from tests.support import players, wheels


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a @ https://me:hunter2@host/a.whl", "a @ https://[secret]@host/a.whl"),
        ("git+https://hunter2@host/a.git@v1", "git+https://[secret]@host/a.git@v1"),
        ("http://me@work:hun@ter2@host:8/", "http://[secret]@host:8/"),
        ("http://me:hun/ter#2@host/a@v1", "http://[secret]@host/a@v1"),
        (
            "https://host/a.whl?v=1&private_token=hunter2#sha256=0",
            "https://host/a.whl?v=1&private_token=[secret]#sha256=0",
        ),
        ('["http://a:hunter2@host","me@host"]', '["http://[secret]@host","me@host"]'),
        ("-serial SC-1234-5678 -x", "-serial [secret] -x"),
        ('got <Data Value="abc"/>', "got [secret]"),
        ("through me:hunter2@proxy:3128", "through [secret]@proxy:3128"),
        ("git+ssh://git@host/a.git@v1", None),
        ("http://host:80/a@v1 http://[::1]:80/a@v1 file:///C:/a@1", None),
        ('<?xml version="1.0"?><root> pass', None),
    ],
)
def test_what_is_a_secret(monkeypatch, text, expected):
    monkeypatch.setenv("UNITY_SERIAL", "SC-1234-5678")
    monkeypatch.setenv("UNITY_EMAIL", "pass")
    monkeypatch.setenv("UNITY_LICENSE", '<?xml version="1.0"?>\n<root>\n  <Data Value="abc"/>\n</root>')
    monkeypatch.setenv("ftp_proxy", "me:hunter2@proxy:3128")
    assert redacted(text) == redacted(redacted(text)) == (expected or text)


def test_a_programs_log_has_none_even_if_it_comes_in_pieces(tmp_path):
    script = "import os, sys\nfor letter in sys.argv[1]: os.write(2, letter.encode())"
    assert process.run([sys.executable, "-c", script, "http://me:hunter2@host"], log=tmp_path / "log") == 0
    assert "hunter2" not in (tmp_path / "log").read_text()
    assert (tmp_path / "log").read_text().endswith("\nhttp://[secret]@host")


def test_a_pasted_rerun_line_asks_for_the_credentials():
    with pytest.raises(UsageError, match="holds no secrets"):
        extras.parse(redacted("https://me:hunter2@host/a.whl"))


def test_a_usage_error_repeats_none(harness):
    run = harness("--steps=http://me:hunter2@host")
    assert (run.returncode, "http://[secret]@host" in run.stderr) == (2, True)


@pytest.mark.trainer
@pytest.mark.parametrize("name", ["other", "absent"])
def test_the_password_of_a_with_url_is_in_no_file_or_line(harness, tmp_path, name):
    variables = wheels.toy_index(tmp_path / "index") | {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache")}
    wheels.make(tmp_path / "index", "mlagents-envs", wheels.TOY, {"mlagents_envs/__init__.py": ""})
    wheels.make(tmp_path / "served", "other", "1", {"other.py": ""})
    reports = [f"--{kind}=report.{kind}" for kind in ("json", "junit", "markdown", "html")]
    with wheels.serving(tmp_path / "served") as address:
        url = f"{address.replace('//', '//me:hunter2@')}/{name}-1-py3-none-any.whl"
        flags = [
            f"--python={wheels.TOY}",
            *wheels.TOY_FLAGS,
            f"--player={players.make(tmp_path / 'game')}",
            "--check=train",
            f"--with={url}",
        ]
        run = harness(*flags, *reports, env=variables)
    assert "//[secret]@" in (tmp_path / "report.json").read_text()
    assert bool(list(tmp_path.glob("cache/**/site-packages/other.py"))) == (name == "other"), run.stdout
    assert "//[secret]@" in next(tmp_path.glob("cache/trainers/*/build.log")).read_text()
    assert "hunter2" not in run.stdout + run.stderr
    assert [file for file in tmp_path.rglob("*") if file.is_file() and b"hunter2" in file.read_bytes()] == []
