"""Selectors name one half or many: `0.20`, `release_3`, `local`, `all`, `>=0.16,<1`, `0.15.*` or `0.20..0.24`."""

from collections.abc import Callable
from typing import Literal

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package, parse_trainer
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import UsageError

Side = Literal["python", "csharp"]
ALL = "all"


def expand(selector: str, side: Side) -> list[str]:
    """The catalogue's names for what a range chooses, or the one name as it was typed."""
    test = _range(selector, side)
    if test is None:
        return [selector.strip()]
    if side == "python":
        return [trainer.version for trainer in catalog.trainers() if test(trainer.version)]
    return [package.tag for package in catalog.packages() if test(package.version)]


def matches(selector: str, name: str, side: Side) -> bool:
    """A range matches releases only, never `local` or a ref."""
    test = _range(selector, side)
    if test is None:
        return canonical(selector, side) == canonical(name, side)
    return selector.strip().lower() == ALL or test(_version(name, side))


def canonical(name: str, side: Side) -> str:
    """The same text for every name of one release."""
    return (parse_trainer(name) if side == "python" else parse_package(name)).canonical


def _version(name: str, side: Side) -> str:
    release = catalog.find_trainer(name) if side == "python" else catalog.find_package(name)
    return release.version if release else name


def _range(selector: str, side: Side) -> Callable[[str], bool] | None:
    text = selector.strip()
    if text.lower() == ALL:
        return lambda version: True
    if ".." in text:
        low, _, high = text.partition("..")
        text = ",".join(f"{sign}{end}" for sign, end in ((">=", low), ("<=", high)) if end)
    elif text.endswith(".*") and text[0].isdigit():
        text = f"=={text}"
    elif not text.startswith(("<", ">", "=", "!=", "~=")):
        return None
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        wanted = SpecifierSet(",".join(_plain_clause(clause.strip(), side) for clause in text.split(",")))
    except InvalidSpecifier as error:
        raise UsageError(f"{selector!r} is not a range.", fix="Write one such as '>=0.16,<1' or 0.20..0.24.") from error
    return lambda version: (found := numbers(version)) is not None and ".".join(map(str, found)) in wanted


def _plain_clause(clause: str, side: Side) -> str:
    """A bound may be a release's name, and a package version's suffix does not count."""
    bound = clause.lstrip("<>=!~ ")
    sign = clause.removesuffix(bound)
    found = numbers(bound if bound[:1].isdigit() else _version(bound, side))
    return clause if found is None or not any(map(str.isalpha, bound)) else sign + ".".join(map(str, found))
