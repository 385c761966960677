"""A pair as the user named it, and the partner that each half shipped with."""

from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import GIT_PREFIX, LOCAL, PackageName, TrainerName, parse_package, parse_trainer
from compat_harness.compatibility.versions import numbers


@dataclass(frozen=True)
class Pair:
    python: TrainerName
    # None with a prebuilt player, whose handshake says.
    csharp: PackageName | None

    @classmethod
    def named(cls, python: str, csharp: str | None) -> "Pair":
        return cls(parse_trainer(python), None if csharp is None else parse_package(csharp))

    @property
    def texts(self) -> tuple[str, str | None]:
        return self.python.text, self.csharp.text if self.csharp else None


def partner_of_trainer(name: TrainerName) -> PackageName:
    """The C# that this trainer shipped with, or that stands beside it in the repository."""
    if name.is_local:
        return parse_package(LOCAL)
    if name.ref is not None:
        return parse_package(name.ref)
    return partner_of_version(name.release.version if name.release else name.text.strip())


def partner_of_version(version: str) -> PackageName:
    # A name that is no trainer's is refused when it is resolved, with the nearest names.
    release = catalog.trainer_at_or_before(numbers(version) or (0, 0, 0)) or catalog.trainers()[0]
    return parse_package(catalog.partner_of_trainer(release).tag)


def partner_of_package(name: PackageName) -> TrainerName:
    """The trainer that this C# shipped with, or that stands beside it in the repository."""
    if name.release:
        return parse_trainer(name.release.trainer)
    return parse_trainer(LOCAL if name.is_local else f"{GIT_PREFIX}{name.ref}")
