"""Rewrites a trainer config in the new trainer's layout, with the comments that stood at each key."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import yaml

from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.jobs.upgrade.move import Move
from compat_harness.trainers import configs
from compat_harness.trainers.configs import fit, keys
from compat_harness.trainers.configs.keys import KeyPath
from compat_harness.trainers.trainer import published

_COMMENT = re.compile(r"(?:^|\s)(#.*)")


def rewritten(move: Move, trainer: TrainerRelease, path: Path, text: str) -> configs.Rendered | None:
    """None if more than the layout is wrong, or if some behaviour might be left without its settings."""
    config = move.project.config(path)
    if config.is_nested or not trainer.dialect.nested_config:
        return None
    new = configs.to_keep(config, published(trainer), [])
    if config.default is not None and new.covered is not None:
        with_default = _with_default_settings(config, trainer, new)
        if with_default is None:
            scenes = move.project.scenes
            if not scenes.behaviors or not scenes.is_complete:
                return None
            names = list(dict.fromkeys(behavior.name for behavior in scenes.behaviors))
            with_default = configs.to_keep(config, published(trainer), names)
        new = with_default
    if fit.misfits(configs.from_document(yaml.safe_load(new.text), str(path)), trainer.version, True):
        return None
    return replace(new, text=_with_comments(text, new.text))


def _with_default_settings(
    config: configs.TrainerConfig, trainer: TrainerRelease, new: configs.Rendered
) -> configs.Rendered | None:
    """None if a named behaviour would inherit a key from them that it does not have today."""
    alone = yaml.safe_load(configs.to_keep(replace(config, sections={}), published(trainer), []).text)
    if "default_settings" not in alone:
        return None
    inherited = {path for path, _ in keys.leaves(alone["default_settings"])}
    for section in yaml.safe_load(new.text)["behaviors"].values():
        if inherited - {path for path, _ in keys.leaves(section)}:
            return None
    return replace(
        new, text=yaml.safe_dump({"default_settings": alone["default_settings"]}, sort_keys=False) + new.text
    )


def _with_comments(old: str, new: str) -> str:
    """A comment whose key is gone, or that stands at no key, goes to the end."""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    places = {path: key.start_mark for path, key, _ in _keys(yaml.compose(new))}
    targets, value_ends = {}, {}
    for (section, *inner), key, value in _keys(yaml.compose(old)):
        moved = keys.nested_path(tuple(inner)) if inner else ()
        homes = [*([("default_settings",)] if section == "default" else []), ("behaviors", section)]
        homes += [path for path in places if len(path) == 2 and path[0] == "behaviors" and section == "default"]
        targets[key.start_mark.line] = next(filter(None, (places.get((*home, *moved)) for home in homes)), None)
        if isinstance(value, yaml.ScalarNode):
            value_ends[value.end_mark.line] = value.end_mark.column
    waiting: list[str] = []
    strays: list[str] = []
    above: dict[int, str] = {}
    for number, line in enumerate(old_lines):
        comment = _COMMENT.search(line[value_ends.get(number, 0) :])
        if number not in targets:
            waiting += [comment[1]] if comment else []
            continue
        if target := targets[number]:
            above[target.line] = above.get(target.line, "") + "".join(
                f"{' ' * target.column}{each}\n" for each in waiting
            )
            new_lines[target.line] += f"  {comment[1]}" if comment else ""
        else:
            strays += [*waiting, *([f"# {line.strip()}"] if comment else [])]
        waiting = []
    body = "\n".join(above.get(number, "") + line for number, line in enumerate(new_lines))
    commented = body + "".join(f"{each}\n" for each in (*strays, *waiting))
    return commented if yaml.safe_load(commented) == yaml.safe_load(new) else new


def _keys(node: yaml.Node | None, above: KeyPath = ()) -> Iterator[tuple[KeyPath, yaml.Node, yaml.Node]]:
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        yield (*above, str(key.value)), key, value
        yield from _keys(value, (*above, str(key.value)))
