"""The grid of many pairs: one cell for each answer, and each distinct cause once."""

from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from compat_harness.reports import grid, html, markdown, terminal
from compat_harness.results import Reason, Report, Result, Verdict


def results(python, csharp, failure=None):
    if failure is None:
        return [Result(python, csharp, "dotnet", check, Verdict.PASS) for check in ("train", "load")]
    return [Result(python, csharp, "dotnet", check, Verdict.FAIL, *failure) for check in ("train", "load")]


def refused(python, csharp):
    return Reason.HANDSHAKE_REFUSED, f"Trainer {python} speaks API-1{len(python)}, and {csharp} does not."


TRAINERS, PACKAGES = ["0.1.0", "0.2.0", "0.3.0", "0.10.0"], ["release_1", "release_2", "release_3", "local"]
MATRIX = [
    result
    for python in TRAINERS
    for csharp in PACKAGES
    for result in results(
        python, csharp, refused(python, csharp) if (python == "0.10.0") != (csharp == "local") else None
    )
]


def test_alike_rows_and_columns_fold_and_their_names_run_across():
    assert terminal.grid(grid.overview(MATRIX).grid, 100).splitlines() == [
        "                release_1 to",
        "Trainer / C#    release_3     local",
        "0.1.0 to 0.3.0  works         fails [1]",
        "0.10.0          fails [1]     works",
    ]


def test_columns_that_do_not_fit_go_below():
    blocks = terminal.grid(grid.overview(MATRIX).grid, 30).split("\n\n")
    assert [block.splitlines()[-1] for block in blocks] == ["0.10.0          fails [1]", "0.10.0          works"]


def test_a_different_cause_is_never_hidden_behind_many_that_are_alike():
    broken = [results("local", f"c{n}", (Reason.CSHARP_BROKEN, f"Agent.cs:{n} lacks a semicolon.")) for n in range(30)]
    odd = results("local", "odd", (Reason.CSHARP_BROKEN, "Academy.cs:3 lacks a brace."))
    causes = grid.overview([result for pair in (*broken, odd) for result in pair]).causes
    assert [len(alike) for alike in causes] == [30, 1]


def test_the_page_and_the_markdown_lead_with_the_same_grid():
    page, text = html.render(Report(MATRIX), Path()), markdown.render(Report(MATRIX))
    assert page.index("<table") < page.index("0.1.0 to 0.3.0") < page.index("fails [1]") < page.index("</table>")
    assert text[text.index("|") :].startswith("| Trainer / C\\# | release_1 to release_3 | local |")


@given(st.dictionaries(st.tuples(st.sampled_from("abcde"), st.sampled_from("vwxyz")), st.integers(1, 2), min_size=1))
def test_folding_loses_no_cell(cells):
    trainers, packages = grid.axes(cells)

    def members(label, names):
        ends = [part.split(" to ") for part in label.split(", ")]
        return [name for each in ends for name in names[names.index(each[0]) : names.index(each[-1]) + 1]]

    table = grid.folded(cells)
    unfolded = {
        (trainer, package): value
        for label, values in table.rows
        for column, value in zip(table.columns, values, strict=True)
        for trainer in members(label, trainers)
        for package in members(column, packages)
        if value is not None
    }
    assert unfolded == cells
