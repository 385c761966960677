"""The manual's commands run, its configs are valid, and the CI jobs are well formed."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import jinja2
import pytest
import yaml

from compat_harness.cli import commands
from compat_harness.cli.wiring import read_config
from compat_harness.results import Reason
from compat_harness.settings import config_file, schema
from tests.support.players import ROOT
from tests.support.repository import git

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def harness_commands(text):
    lines = re.findall(r"(?:^compat-harness|^scripts/run|-m compat_harness)\b(.*?)(?:\|\|.*)?$", text, re.M)
    return [shlex.split(line, comments=True) for line in lines]


def assert_parses(words):
    name, flags = (words[0], words[1:]) if words and not words[0].startswith("-") else ("run", words)
    assert commands.get_command(None, name).make_context(name, list(flags))


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
@pytest.mark.trainer
def test_the_examples_run(harness, repo, tmp_path, page):
    """A `console` block runs in a checkout, or outside one if it names a release that this one has no tag for."""
    git(repo, "clone", "--quiet", "--bare", repo, "ml-agents.git")
    for words in harness_commands("".join(blocks(page, "console"))):
        run = harness(*words, cwd=tmp_path if words[0] == "bisect" or "0.22.0" in words else repo)
        assert run.returncode == 0 or (words[0] == "diff" and run.returncode == 1), (words, run.stdout, run.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_other_commands_parse_configs_are_valid_and_links_resolve(tmp_path, page):
    for words in harness_commands("".join(blocks(page, "sh"))):
        assert_parses(words)
    for text in blocks(page, "yaml"):
        (tmp_path / "compat.yaml").write_text(text)
        assert read_config(tmp_path / "compat.yaml") != config_file.Config()
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manual_covers_every_key_and_reason():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [word for word in [*schema._File.known_keys(), *Reason] if f"`{word}`" not in manual] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/compat-*.yaml")), ids=lambda path: path.name)
def test_the_example_configs_are_valid(path):
    assert read_config(path).settings["check"]


@pytest.mark.parametrize("path", sorted(ROOT.glob(".yamato/*.yml")), ids=lambda path: path.name)
def test_the_yamato_jobs_render_into_valid_commands(path):
    header, template = path.read_text().split("\n---\n")
    # The Liquid in these files is also Jinja, but for `.size`.
    jobs = yaml.safe_load(jinja2.Template(template.replace(".size", "|length")).render(yaml.safe_load(header)))
    for job in jobs.values():
        assert job["artifacts"]["results"]["paths"]
        assert "ubuntu-ci" in job["agent"]["image"]
        assert "--name python3.10 python -m venv" in job["commands"][0]
        assert all(needed.split("#")[1] in jobs for needed in job.get("dependencies", []))
        runs = harness_commands("\n".join(job["commands"]))
        assert runs
        for words in runs:
            assert_parses(words)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on the PATH")
def test_the_workflow_passes_actionlint():
    assert subprocess.run(["actionlint", *ROOT.glob(".github/workflows/*.yml")], check=False).returncode == 0


@pytest.mark.parametrize(("typed", "offered"), [("ma", "matrix"), ("--python 0.15.", "0.15.1"), ("--csh", "--csharp")])
def test_shell_completion(harness, typed, offered):
    words = {"COMP_WORDS": f"compat-harness {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert f"plain,{offered}" in harness(env=words | {"_COMPAT_HARNESS_COMPLETE": "bash_complete"}).stdout.split()


def test_a_run_imports_nothing_heavy_before_its_trainer_has_started():
    table = "from compat_harness.cli import wiring; wiring.check_table.every(); import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", table], cwd=ROOT, text=True).split()
    assert "compat_harness.checks.echo" in loaded
    assert not {"numpy", "pydantic", "grpc", "onnxruntime", "httpx"} & set(loaded)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "compat_harness", "--help"]
    run = subprocess.run(command, cwd=ROOT, env=os.environ, capture_output=True, text=True, check=True)
    assert "release-check" in run.stdout
    assert not {"yaml", "git", "grpc", "rich"} & {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
