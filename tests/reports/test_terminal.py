"""What a matrix of many pairs prints."""

from compat_harness.reports import terminal
from compat_harness.results import Result, Verdict


def passed(*notes):
    return Result("0.29.0", "release_19", "dotnet", "train", Verdict.PASS, notes=list(notes))


def test_many_notes_that_differ_only_in_versions_are_one_line():
    results = [passed(f"Package 1.{minor}.0 ran instead.", "No scene.") for minor in range(5)]
    assert terminal.notes_of_passes(results) == [
        "note: Package 1.0.0 ran instead. (4 more like it are in the report files.)",
        "note: No scene.",
    ]


def test_a_few_such_notes_are_all_shown():
    results = [passed(f"Package 1.{minor}.0 ran instead.") for minor in range(3)]
    assert len(terminal.notes_of_passes(results)) == 3


def test_an_upright_heading_keeps_the_start_of_its_name():
    names = ["0.16.0-preview", "2.3.0-exp.2", "release_19", "0123456789abcdef0123456789abcdef01234567"]
    *header, _ = terminal.grid({("0.29.0", name): "+" for name in names}, width=20).split("\n")
    columns = ["".join(letters).strip() for letters in zip(*(line.ljust(14) for line in header), strict=True)]
    assert [name for name in columns if name] == ["0.16.0-p", "2.3.0-exp.2", "R19", "0123456789ab"]
