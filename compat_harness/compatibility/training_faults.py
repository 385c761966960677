"""The rows of `training_faults.yaml`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from compat_harness.compatibility.versions import is_within


@dataclass(frozen=True)
class TrainingFault:
    name: str
    since: str
    setting: str
    message: str
    source: str
    mended_in: str | None = None
    value: object = None
    stops: Literal["resume", "gpu"] | None = None
    sign: str | None = None
    workaround: str | None = None

    @property
    def fix(self) -> str:
        mended = f"Trainer {self.mended_in} mends it." if self.mended_in else "No published trainer mends it."
        return f"{self.workaround} {mended}" if self.workaround else mended

    def is_in(self, version: str) -> bool:
        return is_within(version, self.since, self.mended_in)

    def why(self, version: str | None = None) -> str:
        return f"{f'Trainer {version}' if version else 'This trainer'} has a known fault. {self.message}"


@cache
def rows() -> list[TrainingFault]:
    table = yaml.load(Path(__file__).with_name("training_faults.yaml").read_bytes(), yaml.CSafeLoader)
    return [TrainingFault(**row) for row in table]
