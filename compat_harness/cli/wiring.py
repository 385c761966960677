"""Joins flags, config and repository into what a job needs."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from compat_harness.checks import table as check_table
from compat_harness.cli.progress import NotesOnly
from compat_harness.errors import UsageError
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.players import table as player_table
from compat_harness.settings import ALL_CHECKS, Settings, config_file, flag_for, located
from compat_harness.settings.config_file import Config
from compat_harness.source.discovery import open_repository
from compat_harness.source.repository import Repository
from compat_harness.system.forks import ForkServers
from compat_harness.system.progress import Progress
from compat_harness.trainers import configs as trainer_config


def pipeline_for(
    flags: dict[str, Any], progress: Progress, fork_servers: ForkServers | None = None
) -> tuple[Pipeline, Config]:
    """A command that makes several pipelines gives them the same `fork_servers`."""
    repository = open_repository(flags.get("repo"), progress)
    path = flags.get("config")
    if path is None and repository and (repository.root / config_file.DEFAULT_NAME).is_file():
        path = repository.root / config_file.DEFAULT_NAME
    file = read_config(path) if path else Config()
    settings = settings_from(flags, file)
    if settings.trainer_config:
        trainer_config.read(settings.trainer_config)  # A bad file is refused before anything is installed.
    return pipeline_with(settings, repository, progress, file, fork_servers), file


def pipeline_for_many(flags: dict[str, Any]) -> tuple[Pipeline, Config]:
    return pipeline_for(flags, NotesOnly())


def pipeline_with(
    settings: Settings,
    repository: Repository | None,
    progress: Progress,
    file: Config,
    fork_servers: ForkServers | None = None,
) -> Pipeline:
    resolver = Resolver(settings, repository, progress)
    return Pipeline(resolver, Runner(resolver, fork_servers), file.expect)


def read_config(path: Path) -> Config:
    # pydantic is slow to load, and most runs have no config.
    from compat_harness.settings import schema

    return schema.read(path, checks=check_table.words(), players=player_table.words())


def settings_from(flags: dict[str, Any], file: Config) -> Settings:
    """Flags override the file."""
    given = {field.name: flags[field.name] for field in fields(Settings) if flags.get(field.name) not in (None, ())}
    if "extra_requirements" in given:
        given["extra_requirements"] = tuple(located(text, Path.cwd()) for text in given["extra_requirements"])
    if "interpreter" in given:
        given["interpreter"] = located(given["interpreter"], Path.cwd())
    settings = Settings(**file.settings | given)
    if settings.player.lower() in player_table.words():
        settings = replace(settings, player=settings.player.lower())
    implied = check_table.asked_for_by(set(given))
    if implied and "check" not in given:
        settings = replace(settings, check=tuple(implied))
    for name, setting in implied.items():
        if name not in settings.check and ALL_CHECKS not in settings.check:
            raise UsageError(f"{flag_for(setting)} is for the {name} check.", fix=f"Add --check={name}.")
    check_table.validate(settings)
    return settings
