"""Writes the tables of what works with what, and of known faults, from the catalogue that the commands use."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from compat_harness.compatibility import catalog, faults, fit, rule
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import EVERY_KIND, Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.reports import grid, markdown
from compat_harness.results import Reason

ROOT = Path(__file__).parent.parent
WORKS = "works"
_TABLE = re.compile(r"(?<=<!-- Written by scripts/write_tables\.py\. -->\n)(\|.*\n)*")
_BY_REASON = {
    Reason.NEVER_CONNECTED: "silent",
    Reason.HANDSHAKE_REFUSED: "refused",
    Reason.ACTIONS_IGNORED: "ignored",
    Reason.MODEL_UNLOADABLE: "trains only",
}
_BY_FEATURE = {
    Feature.MEMORY: "no memory",
    Feature.IMAGES: "no images",
    Feature.RAW_IMAGES: "no raw images",
    Feature.VARIABLE_LENGTH: "no buffers",
    Feature.IMAGES_AND_VECTORS: "no image with a vector",
    Feature.SEVERAL_VECTORS: "no second vector",
    Feature.CONTINUOUS: "no continuous",
    Feature.ONLY_DISCRETE: "no discrete",
}
_LEAVING_OUT = ("echo", "features", "infer")
_HALVES: tuple[tuple[faults.Half, Callable[[], Sequence[Any]], Callable[[list[str]], str]], ...] = (
    ("package", catalog.packages, fit.package_ranges),
    ("trainer", catalog.trainers, fit.trainer_ranges),
)


def cell(trainer: TrainerRelease, package: PackageRelease) -> str:
    words = dict.fromkeys(map(_word, rule.certain(trainer, package, EVERY_KIND)))
    if _BY_FEATURE[Feature.IMAGES] in words:
        words.pop(_BY_FEATURE[Feature.RAW_IMAGES], None)
    return ", ".join(words) or WORKS


def whole_grid() -> str:
    cells: dict[grid.Place, str] = {
        (row.version, each.version): cell(row, each) for row in catalog.trainers() for each in catalog.packages()
    }
    return markdown.folded_grid(grid.folded(cells))


def overview() -> str:
    """For each group of trainers, the packages with which a model comes into use."""
    groups: dict[tuple[str, str], list[str]] = {}
    for trainer in catalog.trainers():
        problems = {row.version: rule.certain(trainer, row, EVERY_KIND) for row in catalog.packages()}
        works = [version for version, found in problems.items() if not found]
        partly = [version for version, found in problems.items() if found and all(each.feature for each in found)]
        groups.setdefault((fit.package_ranges(works), fit.package_ranges(partly)), []).append(trainer.version)
    rows = [(fit.trainer_ranges(versions), list[str | None](cells)) for cells, versions in groups.items()]
    return markdown.folded_grid(grid.Folded("Trainer", ["Works with packages", "Works for some agents with"], rows))


def known_faults() -> str:
    lines = ["| Releases | Fault | What to do | Left out by |", "| --- | --- | --- | --- |"]
    for half, rows, ranges in _HALVES:
        found: dict[tuple[faults.Caveat, str], list[str]] = {}
        for check, row in product(_LEAVING_OUT, rows()):
            for caveat in faults.caveats(row.version, check, half):
                found.setdefault((caveat, check), []).append(row.version)
        for (caveat, check), versions in found.items():
            releases = f"{half.capitalize()} {ranges(versions)}"
            lines.append(f"| {releases} | {caveat.message} [Source]({caveat.source}) | {caveat.fix} | `{check}` |")
    return "\n".join(lines)


PAGES: dict[Path, Callable[[], str]] = {
    ROOT / "README.md": overview,
    ROOT / "docs/grid.md": whole_grid,
    ROOT / "docs/known-faults.md": known_faults,
}


def rewritten(page: Path) -> str:
    text, count = _TABLE.subn(lambda _: f"{PAGES[page]()}\n", page.read_text(encoding="utf-8"))
    assert count == 1, f"{page} has no place for its table"
    return text


def _word(problem: Incompatibility) -> str:
    return _BY_FEATURE[problem.feature] if problem.feature else _BY_REASON[problem.reason]


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(rewritten(page), encoding="utf-8")
