"""What the two halves wrote down in a session. Ledger.cs and launched/learn.py write these files."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PLAYER_FILE = "features-player.jsonl"
TRAINER_FILE = "features-trainer.json"


@dataclass(frozen=True)
class PlayerLedger:
    """Empty for the simulated player."""

    entries: list[dict[str, Any]]

    def of(self, kind: str) -> list[Any]:
        return [entry["details"] for entry in self.entries if entry["kind"] == kind]

    @property
    def lacks(self) -> list[str]:
        return [name for names in self.of("lacks") for name in names]


def of_player(folder: Path) -> PlayerLedger:
    path = folder / PLAYER_FILE
    # A player that was ended may have left its last line unfinished.
    lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
    return PlayerLedger([json.loads(line) for line in lines])


def of_trainer(folder: Path) -> dict[str, Any]:
    """Empty if `mlagents-learn` ended the process instead of returning."""
    path = folder / TRAINER_FILE
    ledger: dict[str, Any] = json.loads(path.read_bytes()) if path.exists() else {}
    return ledger
