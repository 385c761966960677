"""One thing that a comparison found."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["break", "warning", "info"]
Surface = Literal["wire", "model", "cli", "config", "python-api", "csharp-api"]

OLD_TRAINER = "old trainer with new player"
NEW_TRAINER = "new trainer with old player"
EITHER_WAY = "old trainer with new player, and new trainer with old player"
BOTH_NEW = "new trainer with new player"


@dataclass(frozen=True)
class Finding:
    level: Level
    surface: Surface
    kind: str
    message: str
    where: str | None = None
    direction: str | None = None
    fix: str | None = None


def unread(surface: Surface, what: str, label: str, why: str, where: str | None = None) -> Finding:
    message = f"Unread at {label}: {what}. {why}"
    return Finding("warning", surface, "unread", message, where, fix="Review this part by other means.")


def listed(names: list[str], limit: int = 6) -> str:
    if len(names) > limit:
        names = [*names[: limit - 1], f"{len(names) - limit + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
