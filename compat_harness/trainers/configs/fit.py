"""Which trainers know a config's keys, according to `keys.yaml`. No trainer is run, so this is never a verdict."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from compat_harness.compatibility import catalog
from compat_harness.system.text import listed
from compat_harness.trainers.configs import keys
from compat_harness.trainers.configs.file import TrainerConfig
from compat_harness.trainers.configs.keys import KeyPath, Table, dotted


@dataclass(frozen=True)
class Misfit:
    key: str
    # A whole sentence, such as "poca came in 0.25.0."
    sentence: str


@dataclass(frozen=True)
class Description:
    written: TrainerConfig
    layout: str
    behaviors: list[str]
    # The catalogued trainers that have its layout and every key and trainer type in it, oldest first.
    trainers: list[str]
    # For each other trainer, what it lacks.
    misfits: dict[str, list[Misfit]]
    # Keys that no catalogued trainer has. Trainers from 0.17 refuse most such keys, and earlier ones ignore them.
    unknown_keys: list[str]


def describe(config: TrainerConfig) -> Description:
    """Values are not judged, so a trainer that is listed may still refuse the file. `--check=config` asks it."""
    config.require_no_flaws()
    found = _misfits_by_trainer(config)
    return Description(
        written=config,
        layout=config.layout,
        behaviors=list(config.sections),
        trainers=[version for version, lacks in found.items() if not lacks],
        misfits={version: lacks for version, lacks in found.items() if lacks},
        unknown_keys=unknown_keys(config),
    )


def misfits(config: TrainerConfig, version: str, is_nested: bool) -> list[Misfit]:
    """What the file has and this trainer lacks, with the release in which each came or went."""
    found = []
    if config.is_nested and not is_nested:
        found.append(Misfit("behaviors", f"The layout with `behaviors` came in {keys.nested_since()}."))
    elif is_nested and not config.is_nested:
        first = next(iter(config.every_section()), config.default_key)
        found.append(Misfit(first, f"The layout without `behaviors` went in {keys.nested_since()}."))
    for table, written, path, value in _entries(config):
        if lacking := table.lacking(path, version):
            name = dotted(written if len(lacking.path) == len(path) else written[: len(lacking.path)])
            found.append(Misfit(name, f"`{name}` {lacking.absence(version)}."))
        key = table.find(path)
        since = key.values.get(str(value)) if key else None
        if since and not keys.at_least(version, since):
            found.append(Misfit(dotted(written), f"`{dotted(written)}: {value}` came in {since}."))
    return list(dict.fromkeys(found))


def unknown_keys(config: TrainerConfig) -> list[str]:
    return list(dict.fromkeys(dotted(written) for table, written, path, _ in _entries(config) if not table.find(path)))


def misplaced(config: TrainerConfig) -> str | None:
    """What to move, in a nested file whose indentation puts a section or its settings on the wrong level."""
    if not config.is_nested:
        return None
    outside = [
        f"`{name}`"
        for name, value in config.others.items()
        if not keys.of_file().find((name,)) and isinstance(value, dict) and any(map(_is_a_setting, value))
    ]
    nameless = [f"`{name}`" for name in config.sections if keys.of_behavior().find((name,))]
    if outside and nameless:
        return f"Move {listed(outside)} under `behaviors`, and {listed(nameless, 4)} under that name."
    if outside:
        return f"Indent {listed(outside)}, with the settings, so that `behaviors` holds them."
    if nameless:
        return f"Put the behaviour's name under `behaviors`, and {listed(nameless, 4)} under that name."
    return None


def trainers_with_every_key(config: TrainerConfig) -> list[str]:
    return [version for version, lacks in _misfits_by_trainer(config).items() if not lacks]


def nearest_key(unknown: str, is_nested: bool) -> str | None:
    """The key that a misspelt or misplaced one was probably meant to be."""
    known = [key.path for key in keys.of_behavior().keys]
    spelt = [*known, *(key.path for key in keys.of_file().keys)] if is_nested else map(keys.flat_path, known)
    by_last_part: dict[str, str] = {}
    for path in filter(None, spelt):
        by_last_part.setdefault(path[-1], dotted(path))
    nearest = get_close_matches(unknown.rpartition(".")[2].lower(), by_last_part, n=1, cutoff=0.75)
    return by_last_part[nearest[0]] if nearest else None


def _is_a_setting(name: str) -> bool:
    """In either layout."""
    return any(keys.of_behavior().find(path) for path in ((name,), keys.nested_path((name,))))


def _misfits_by_trainer(config: TrainerConfig) -> dict[str, list[Misfit]]:
    return {row.version: misfits(config, row.version, row.dialect.nested_config) for row in catalog.trainers()}


def _entries(config: TrainerConfig) -> Iterator[tuple[Table, KeyPath, KeyPath, Any]]:
    """Each key with its table, its path as written, its path in the catalogue and its value."""
    if config.is_nested and config.default is not None:
        yield keys.of_file(), (config.default_key,), (config.default_key,), config.default
    for path, value in keys.leaves(config.others):
        yield keys.of_file(), path, path, value
    for section in config.every_section().values():
        for path, value in keys.leaves(section):
            yield keys.of_behavior(), path, path if config.is_nested else keys.nested_path(path), value
