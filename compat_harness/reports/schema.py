"""The form of what --json writes. Run this module to write `report.schema.json` from it."""

# pydantic takes its `Field` as a default in a dataclass too.
# ruff: noqa: RUF009

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, StrictBool, model_validator

from compat_harness import results
from compat_harness.diff import Finding, Versions
from compat_harness.results import Answer, Gate, Reason

FILE = Path(__file__).with_name("report.schema.json")


class SharedRun(BaseModel):
    """The cell for which the run was made. It has the same inputs."""

    python: str
    csharp: str | None
    run_id: str | None


@dataclass(frozen=True, kw_only=True)
class Result(results.Result):
    """One check of one pair."""

    # Only the fields that need a description, or that every report has, are declared again.
    csharp: Annotated[str | None, Field(description="Null for a prebuilt player that never said hello.")]
    player: Annotated[str, Field(examples=["unity", "dotnet", "simulated", "prebuilt"])]
    check: Annotated[str, Field(examples=["train", "echo", "load", "llapi", "gym", "resume", "config"])]
    reason: Reason | None = Field()
    message: str = Field()
    run_id: str | None = Field()
    model: str | None = Field(description="The first behaviour's. `evidence.models` has all.")
    seconds: float = Field(strict=True, allow_inf_nan=False)
    stage: str | None = Field(None, description="Where it went wrong: resolve, player, install, or the check.")
    cause: str | None = Field(None, description="The row of the diagnosis table that matched.")
    blame: Literal["trainer", "player", "mix"] | None = None
    log: str | None = Field(None, description="The log that the excerpt is from.")
    evidence: dict[str, Any] = Field(default_factory=dict, description="What the check saw. Its keys vary by check.")
    shared_with: SharedRun | None = None  # type: ignore[assignment]


class Shard(BaseModel):
    """What `merge` checks. Shards of one matrix have the same plan."""

    index: PositiveInt
    count: PositiveInt
    plan: str
    cells: list[int]


class Release(BaseModel):
    ready: StrictBool
    commit: str | None
    uncommitted: list[str]
    baseline: str | None = Field(description="The release that the tree was compared with.")


class ComparedVersions(BaseModel):
    old: Versions
    new: Versions


class TestedVersions(BaseModel):
    """The version that each name in the results stands for."""

    python: dict[str, str]
    csharp: dict[str, str]


class Behavior(BaseModel):
    name: str
    observations: list[list[int]]
    continuous: int
    discrete: list[int]
    agents: int = 1
    team: int = 0


class IdentifyProblem(BaseModel):
    message: str
    fix: str | None


def _written_by(commands: str) -> Any:
    """A field that other commands leave out."""
    return Field(default_factory=lambda: None, description=f"From {commands}.")


class Document(BaseModel):
    """What --json writes. Later releases may add fields, and never remove or redefine one."""

    model_config = ConfigDict(
        title="compat-harness report",
        json_schema_extra={"anyOf": [{"required": ["results"]}, {"required": ["findings"]}]},
    )

    format: Literal[1] = Field(alias="schema")
    harness: str = Field("", description="The version of compat-harness.")
    interrupted: StrictBool = Field(False, description="If true, results may be missing.")
    headline: list[str] = []
    results: list[Result] = []
    answers: list[Answer] = []
    gates: list[Gate] = []
    shard: Shard = _written_by("matrix --shard")
    release: Release = _written_by("release-check")
    tested_versions: TestedVersions = _written_by("release-check")
    versions: ComparedVersions = _written_by("diff and release-check")
    findings: list[Finding] = _written_by("diff, bisect, release-check, upgrade and the project check")
    old: str = _written_by("diff: OLD as it was typed")
    new: str = _written_by("diff: NEW as it was typed")
    first_bad: str | None = _written_by("bisect: a full commit id or a version, or null if several remain")
    candidates: list[str] = _written_by("bisect")
    kind: str = _written_by("identify: what the thing is")
    launched: bool = _written_by("identify")
    api: str | None = _written_by("identify: the protocol version")
    package: str | None = _written_by("identify")
    packages: list[str] = _written_by("identify: the package versions that fit")
    capabilities: list[str] = _written_by("identify")
    behaviors: list[Behavior] = _written_by("identify")
    trainers: list[str] = _written_by("identify: the trainers that fit")
    recommended: str | None = _written_by("identify")
    problem: IdentifyProblem | None = _written_by("identify")
    next: list[str] = _written_by("identify: what to do next")
    notes: list[str] = _written_by("identify and upgrade")
    from_: str | None = Field(None, alias="from", description="From upgrade: the project's package version.")
    to: str = _written_by("upgrade")
    trainer: str | None = _written_by("upgrade: the trainer for the new package")

    @model_validator(mode="after")
    def _has_all_for_release_notes(self) -> "Document":
        if self.tested_versions and not (self.release and self.versions):
            raise ValueError("`tested_versions` needs `release` and `versions`")
        return self


def text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Document.model_json_schema()
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8")
