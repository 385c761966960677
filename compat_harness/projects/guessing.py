"""Narrows down the package of a project that does not say which it has, as with a `file:` path that leads nowhere."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from compat_harness.compatibility import catalog, editors, models, rule, script_signs
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.models import Model
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects.files import ProjectFiles
from compat_harness.source import manifests, places
from compat_harness.trainers.configs import Description


@dataclass(frozen=True)
class Guess:
    candidates: list[PackageRelease]
    likeliest: PackageRelease | None
    # Completes "It is most likely package X, ...".
    reason: str = ""


def guess(
    folder: ProjectFolder,
    files: ProjectFiles,
    readable: list[Model],
    configs: list[Description],
    latest_trainer: TrainerRelease | None,
) -> Guess:
    """The packages that fit its Editor, and the most of its scripts, libraries, models and configs."""
    fits = [
        *_by_code(folder, files),
        *(models.loaders(model.traits) for model in readable),
        *map(_packages_for, configs),
    ]
    votes = Counter(row for rows in fits for row in rows)
    editor = folder.unity_version
    allowed = [row for row in catalog.packages() if not editors.problems(row, editor, {})]
    most = max((votes[row] for row in allowed), default=0)
    candidates = [row for row in allowed if votes[row] == most] if most else []
    played = timers.of_last_play(folder.root / "Assets").get(timers.PACKAGE, "")
    if last := catalog.package_with_version(played) or catalog.package_at_or_before(played):
        with_last = [row for row in catalog.packages() if row in candidates or row is last]
        return Guess(with_last, last, f"since its last play in the Editor recorded {played}")
    partner = latest_trainer and catalog.partner_of_trainer(latest_trainer)
    if partner and partner in (candidates or allowed):
        return Guess(candidates or [partner], partner, "which shipped with the trainer of its latest run")
    makers = {catalog.partner_of_trainer(row) for each in readable for row in models.makers(each.style, each.version)}
    if made := [row for row in candidates if row in makers]:
        return Guess(candidates, made[-1], "which shipped with the last trainer that could have made its models")
    takers = {version for config in configs for version in config.trainers}
    if taking := [row for row in candidates if row.tags and row.trainer in takers]:
        return Guess(candidates, taking[-1], "the last of those to ship with a trainer that takes its config")
    return Guess(candidates, None)


def _by_code(folder: ProjectFolder, files: ProjectFiles) -> Iterator[list[PackageRelease]]:
    scripts = []
    for file in files.imported(".cs"):
        with suppress(SetupError):
            text = files.text(files.place_of(file)) or ""
            if "MLAgents" in text:
                scripts.append(re.sub(r"//.*|/\*[\s\S]*?\*/", "", text))
    yield from script_signs.packages_for(scripts)
    # The lock file keeps what the lost package depended on.
    if needed := manifests.table_at(folder.locked, places.PACKAGE, "dependencies"):
        yield [row for row in catalog.packages() if row.inference_package in needed]


def _packages_for(config: Description) -> list[PackageRelease]:
    takers = [row for row in catalog.trainers() if row.version in config.trainers]
    return [row for row in catalog.packages() if any(rule.in_training(each, row) is None for each in takers)]
