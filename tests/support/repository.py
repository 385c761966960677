"""Generates a git repository that is shaped like ML-Agents, from the published Python distributions."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.declarations import descriptors
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from compat_harness.trainers import distributions
from tests.support import repository_csharp, repository_project, repository_python, repository_schema
from tests.support.repository_era import Era
from tests.support.systems import skip_without_git

TAGS = ("0.12.1", "0.15.0", "release_1", "release_15", "release_19")


def generate(root: Path, tags=TAGS) -> Path:
    """One tagged commit for each of these catalogued releases. The last is checked out, on `main`."""
    root.mkdir(parents=True, exist_ok=True)
    git(root, "init", "--quiet", "--initial-branch=main")
    for tag in tags:
        for folder in root.iterdir():
            if folder.is_dir() and folder.name != ".git":
                shutil.rmtree(folder)
        write(root, files_of(tag))
        commit(root, f"Release {tag}")
        git(root, "tag", tag)
    return root


def git(root, *args, date=None) -> str:
    skip_without_git()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.invalid"}
    environment |= {"GIT_COMMITTER_DATE": date} if date else {}
    command = ["git", "-c", "gc.auto=0", "-c", "maintenance.auto=false", *map(str, args)]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout.strip()


def write(root, files) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)


def edit(root, path, old, new) -> None:
    text = (root / path).read_text(encoding="utf-8")
    assert old in text, f"{path} does not hold {old!r}"
    write(root, {path: text.replace(old, new)})


def commit(root, message, date=None) -> str:
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--allow-empty", "--message", message, date=date)
    return git(root, "rev-parse", "HEAD")


def rewrite_schema(root, change, sides=("csharp", "python", "proto")) -> None:
    """Change the schema in the working tree, as if code had been generated again for these sides."""
    write(root, regenerated(FolderTree(root, "generated"), change, sides))


def regenerated(tree, change, sides):
    """The files that differ once code is generated again for these sides.

    `change` is given the messages, enums and services by name, and alters those descriptors in place:
    `lambda schema: setattr(field(schema["AgentInfoProto"], "reward"), "number", 70)`.
    """
    written = {}
    for side in sides:
        files = descriptors.in_csharp(tree) if side == "csharp" else descriptors.in_python(tree)
        before = {path: file.SerializeToString() for path, file in files.items()}
        change({d.name: d for f in files.values() for d in (*f.message_type, *f.enum_type, *f.service)})
        changed = {path: file for path, file in files.items() if file.SerializeToString() != before[path]}
        if side == "proto":
            written |= repository_schema.proto_files(changed.values())
        else:
            render = repository_schema.csharp if side == "csharp" else repository_schema.python
            written |= {path: render(file) for path, file in changed.items()}
    return written


def field(message, name):
    return next(field for field in message.field if field.name == name)


@cache
def files_of(tag):
    """What the generated repository holds at this tag. Shared between callers, who must not alter it."""
    era = Era(catalog.find_package(tag))
    trainer = catalog.partner_of_package(era.release)
    names = ["mlagents-envs", "mlagents", *filter(None, [trainer.gym_distribution])]
    with distributions.unpacked(trainer.version, *names) as published:
        schema = list(descriptors.in_python(published).values())
        python = repository_python.files(published, trainer)
    generated = f"{era.runtime}/Grpc/CommunicatorObjects"
    return {
        ".gitignore": "*.egg-info/\n__pycache__/\nLibrary/\n",
        places.TRAINER_CONFIGS[0 if trainer.dialect.nested_config else 1]: repository_python.config(trainer),
        **python,
        **repository_schema.proto_files(schema),
        **{f"{generated}/{repository_schema.class_name(f)}.cs": repository_schema.csharp(f) for f in schema},
        **repository_csharp.files(era, schema),
        **repository_project.files(era),
    }
