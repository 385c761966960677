"""What a config may say. Every scalar arrives as text, as it was typed."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from compat_harness.behaviors import Behavior
from compat_harness.compatibility import catalog, selection
from compat_harness.compatibility.names import parse_trainer
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import UsageError
from compat_harness.results import Reason
from compat_harness.settings import ALL_CHECKS, MAX_ENVS, located
from compat_harness.settings.config_file import Block, Config, KnownBreak, dependency_choice
from compat_harness.system import platforms, yamlfile

MAX_AGENTS = 1000
MAX_OBSERVATION_VALUES = 16_000_000


def _known_check(name: str, info: ValidationInfo) -> str:
    assert info.context is not None
    if name not in info.context["checks"]:
        raise ValueError(f"should be one of {', '.join(info.context['checks'])}")
    return name


_listed = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
_folded = BeforeValidator(lambda v: v.strip().lower().replace("_", "-") if isinstance(v, str) else v)
Text = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[Text, ...], _listed, Field(min_length=1)]
Checks = Annotated[tuple[Annotated[str, _folded, AfterValidator(_known_check)], ...], _listed, Field(min_length=1)]
Count = Annotated[int, Field(ge=1)]
Shape = Annotated[tuple[Count, ...], _listed, Field(min_length=1, max_length=3)]


def _as_words(value: object) -> object:
    return platforms.current().split(value) if isinstance(value, str) else value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A known key with nothing after it is as if left out."""
        if not isinstance(given, dict):
            return given
        blank = [key for key in cls.known_keys() if given.get(key) in ("", "~", "null")]
        return {key: value for key, value in given.items() if key not in blank}

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


class _Block(_Strict):
    python: Names = ()
    csharp: Names = ()


class _KnownBreak(_Strict):
    python: Names = (selection.ALL,)
    csharp: Names = (selection.ALL,)
    checks: Checks = (ALL_CHECKS,)
    reason: Annotated[Reason, _folded]
    why: str = ""

    @model_validator(mode="after")
    def _reason_is_a_break(self) -> "_KnownBreak":
        if self.reason is Reason.UNEXPECTED_PASS:
            raise ValueError("unexpected-pass is not a reason that can be expected")
        return self


class _Behavior(_Strict):
    name: Annotated[str, Field(pattern=r"^[^/\\?\x00-\x1f]+$")]
    observations: Annotated[tuple[Shape, ...], _listed, Field(min_length=1)]
    continuous: Annotated[int, Field(ge=0, le=10_000)] = 0
    discrete: Annotated[tuple[Annotated[Count, Field(le=10_000)], ...], _listed] = ()
    agents: Annotated[Count, Field(le=MAX_AGENTS)] = 4
    team: Annotated[int, Field(ge=0)] = 0
    decision_period: Annotated[Count, Field(le=100)] = 5
    group_size: Annotated[int, Field(ge=0, le=MAX_AGENTS)] = 0

    @model_validator(mode="after")
    def _can_be_simulated(self) -> "_Behavior":
        if not self.continuous and not self.discrete:
            raise ValueError("a behaviour needs `continuous` or `discrete` actions")
        if self.agents * sum(map(math.prod, self.observations)) > MAX_OBSERVATION_VALUES:
            raise ValueError(f"its agents observe more than the limit of {MAX_OBSERVATION_VALUES:,} values a step")
        return self


class _File(_Strict):
    player: Text | None = None
    unity: Path | None = None
    scene: Text | None = None
    build_method: Text | None = None
    checks: Checks | None = None
    resume_from: Text | None = None
    deps: Annotated[str, AfterValidator(dependency_choice)] | None = None
    extra_requirements: Annotated[Names | None, Field(alias="with")] = None
    interpreter: Text | None = None
    trainer_config: Path | None = None
    steps: Count | None = None
    seed: Annotated[int, Field(ge=0, lt=2**31 - MAX_ENVS)] | None = None
    num_envs: Annotated[Count, Field(le=MAX_ENVS)] | None = None
    graphics: bool | None = None
    timeout: Annotated[float, Field(gt=0)] | None = None
    control: bool | None = None
    output: Path | None = None
    env_args: Annotated[tuple[str, ...], BeforeValidator(_as_words)] | None = None
    behaviors: tuple[_Behavior, ...] = ()
    matrix: Annotated[tuple[_Block, ...], _listed] = ()
    expect: Annotated[tuple[_KnownBreak, ...], _listed] = ()


def read(path: Path, *, checks: Collection[str], players: Collection[str]) -> Config:
    """`checks` and `players` are the words that those keys may hold. Any other player is a path."""
    document = yamlfile.read(path, as_text=True)
    try:
        file = _File.model_validate(document or {}, context={"checks": checks})
    except ValidationError as error:
        raise UsageError(f"{path}: {_problems(error)}.", fix="docs/commands.md lists every key.") from error
    for entry in file.expect:
        _check_selectors(entry, path)
    return Config(
        settings=_settings(file, path.absolute().parent, players),
        matrix=tuple(Block(**block.model_dump()) for block in file.matrix),
        expect=tuple(KnownBreak(**entry.model_dump()) for entry in file.expect),
    )


def _check_selectors(entry: _KnownBreak, path: Path) -> None:
    """A mistyped entry would match nothing, and so never be noticed. Any C# name could be a ref."""
    for selector in entry.csharp:
        selection.expand(selector, "csharp")
    for selector in entry.python:
        for name in map(parse_trainer, selection.expand(selector, "python")):
            if not (name.release or name.is_local or name.ref or name.path or numbers(name.text)):
                fix = catalog.suggestion(name.text, catalog.trainer_names())
                raise UsageError(f"{path}: `expect` names {name.text!r}, which is no trainer.", fix=fix)


def _settings(file: _File, folder: Path, players: Collection[str]) -> dict[str, Any]:
    """Paths are relative to the config's own folder."""
    given = file.model_dump(exclude_none=True, exclude={"matrix", "expect", "behaviors"})
    settings = {key: folder / value.expanduser() if isinstance(value, Path) else value for key, value in given.items()}
    if file.player:
        is_word = file.player.lower() in players
        settings["player"] = file.player.lower() if is_word else str(folder / Path(file.player).expanduser())
    if file.checks:
        settings["check"] = settings.pop("checks")
    if file.extra_requirements:
        settings["extra_requirements"] = tuple(located(text, folder) for text in file.extra_requirements)
    if file.interpreter:
        settings["interpreter"] = located(file.interpreter, folder)
    settings["behaviors"] = tuple(Behavior(**behavior.model_dump()) for behavior in file.behaviors)
    return settings


def _problems(error: ValidationError) -> str:
    problems: dict[str, str] = {}
    for problem in error.errors():
        if problem["type"] == "too_short" and problem["input"]:
            continue  # Only an echo of an error in one of its items.
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]).lstrip(".")
        if problem["type"] == "extra_forbidden":
            keys = [key for model in (_File, _KnownBreak, _Behavior) for key in model.known_keys()]
            nearest = catalog.nearest_names(str(problem["loc"][-1]), keys).split(", ")[0]
            problems[place] = f"unknown key `{place}`" + (f" (did you mean `{nearest}`?)" if nearest else "")
        elif problem["type"] == "model_type":
            problems[place] = f"{f'`{place}`' if place else 'the file'} should hold keys and values"
        else:
            words = (
                problem["msg"].removeprefix("Value error, ").replace("Input should", "should").replace("tuple", "list")
            )
            problems[place] = f"`{place}`: {words.split(', unable to')[0]}"
    return "; ".join(list(problems.values())[:5])
