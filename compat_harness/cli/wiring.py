"""Joins flags, config and repository into what a job needs."""

from dataclasses import fields, replace
from typing import Any

from compat_harness import config
from compat_harness.config import Config
from compat_harness.config.settings import AUTO, SIMULATED, UNITY, Settings
from compat_harness.errors import UsageError
from compat_harness.pairs.runner import Runner
from compat_harness.results import CHECKS
from compat_harness.source.discovery import open_repository
from compat_harness.system.progress import Progress
from compat_harness.trainers import training_config


def runner_for(flags: dict[str, Any], progress: Progress) -> tuple[Runner, Config]:
    repository = open_repository(flags.get("repo"))
    path = flags.get("config")
    if path is None and repository and (repository.root / config.DEFAULT_NAME).is_file():
        path = repository.root / config.DEFAULT_NAME
    file = config.read(path) if path else Config()
    settings = settings_from(flags, file)
    if settings.trainer_config:
        training_config.read(settings.trainer_config)  # A bad file is refused before anything is installed.
    return Runner(settings, repository, progress), file


def settings_from(flags: dict[str, Any], file: Config) -> Settings:
    """Flags override the file."""
    given = {field.name: flags[field.name] for field in fields(Settings) if flags.get(field.name) not in (None, ())}
    settings = Settings(**file.settings | given)
    if settings.player.lower() in (AUTO, UNITY, SIMULATED):
        settings = replace(settings, player=settings.player.lower())
    checks = ("resume",) if "resume_from" in given and "check" not in given else settings.check
    if "all" in checks:
        checks = tuple(check for check in CHECKS if check != "resume" or settings.resume_from or check in checks)
    if "resume" in checks and not settings.resume_from:
        raise UsageError(
            "The resume check needs a checkpoint.", fix="Name the trainer that writes it with --resume-from."
        )
    if "resume" not in checks and "resume_from" in given:
        raise UsageError("--resume-from is for the resume check.", fix="Add --check=resume.")
    return replace(
        settings,
        check=tuple(dict.fromkeys(checks)),
        resume_from=settings.resume_from if "resume" in checks else None,
    )
