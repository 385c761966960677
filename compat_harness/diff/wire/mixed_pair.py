"""A pair in which one half is upgraded while its peer stays old."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from compat_harness.declarations.package import PackageDeclarations
from compat_harness.diff.finding import EITHER_WAY, NEW_TRAINER, OLD_TRAINER, Finding, Level
from compat_harness.diff.revision import Half, Revision, settling_run
from compat_harness.diff.wire.schema import Schema, from_descriptors

UPGRADE_TOGETHER = "Upgrade the trainer and the Unity package together, and rebuild your players."


@dataclass(frozen=True)
class MixedPair:
    old: Revision
    new: Revision
    upgrades_trainer: bool

    @property
    def before(self) -> Half:
        return self.old.trainer if self.upgrades_trainer else self.old.package

    @property
    def after(self) -> Half:
        return self.new.trainer if self.upgrades_trainer else self.new.package

    @property
    def peer(self) -> Half:
        return self.old.package if self.upgrades_trainer else self.old.trainer

    @property
    def opposite(self) -> "MixedPair":
        return replace(self, upgrades_trainer=not self.upgrades_trainer)

    @property
    def direction(self) -> str:
        return NEW_TRAINER if self.upgrades_trainer else OLD_TRAINER

    @property
    def schemas(self) -> tuple[Schema | None, Schema | None, Schema | None]:
        """Of `before`, `after` and `peer`."""
        return schema_of(self.old, self.before), schema_of(self.new, self.after), schema_of(self.old, self.peer)

    @property
    def settling_run(self) -> str:
        trainer, player = (self.new, self.old) if self.upgrades_trainer else (self.old, self.new)
        return settling_run(trainer, player, "train", "echo")

    def finding(self, level: Level, kind: str, text: str, where: str | None, fix: str | None = None) -> Finding:
        """`merged` ends its sentence."""
        action = UPGRADE_TOGETHER if level == "break" else None
        return Finding(level, "wire", kind, text, where, self.direction, None if level == "info" else fix, action)


def mixed_pairs(old: Revision, new: Revision) -> tuple[MixedPair, MixedPair]:
    return MixedPair(old, new, upgrades_trainer=False), MixedPair(old, new, upgrades_trainer=True)


@lru_cache(maxsize=4)
def schema_of(revision: Revision, half: Half) -> Schema | None:
    """Both halves of a release are generated from the same definitions, so Python's stand in for absent C#."""
    descriptors = (half if half.files else revision.trainer).descriptors.value
    return from_descriptors(descriptors) if descriptors else None


def uses_field(half: Half, name: str) -> bool | None:
    """Whether the hand-written code names this protobuf field. None where that is unknown."""
    if words := half.used_fields.value:
        return name.replace("_", "").lower() in words
    if isinstance(half, PackageDeclarations) and half.release:
        # The catalogue knows this of the action fields only.
        hybrid = half.release.hybrid_actions
        if name.startswith("vector_actions"):
            return not hybrid
        if name in ("continuous_actions", "discrete_actions"):
            return hybrid
    return None


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Joins what both mixed pairs found into one finding, and says in which half each change lies."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.level, finding.kind, finding.message), []).append(finding)
    changed_in = {OLD_TRAINER: "C#", NEW_TRAINER: "Python", EITHER_WAY: "C# and Python"}
    joined = []
    for group in groups.values():
        first = group[0]
        directions = {finding.direction or "" for finding in group}
        direction = directions.pop() if len(directions) == 1 else EITHER_WAY
        where = ", ".join(dict.fromkeys(finding.where for finding in group if finding.where))
        message = f"{first.message} (changed in {changed_in[direction]})."
        affected = None if first.level == "info" else direction
        joined.append(replace(first, message=message, where=where or None, direction=affected))
    return joined
