"""The comparison of a demonstration with what its agent did, on episodes of five steps."""

import pytest

from compat_harness.checks.features import demonstrations
from compat_harness.checks.features.ledgers import PlayerLedger


def recorded(*, observes_the_end=True):
    """The agent's ledger, and what a sound trainer reads."""
    entries, rows = [], []

    def note(kind, **details):
        entries.append({"kind": kind, "details": {"behavior": "Plain", **details}})

    for step in range(1, 16):
        ends = step % 5 == 0
        note("observed", values=[step])
        note("acted", actions=[step / 2], reward=step / 4, ends=ends)
        rows.append([[step], [0 if step % 5 == 1 else (step - 1) / 2], [step / 4], [ends]])
        if ends and observes_the_end:
            note("observed", values=[-step])
        if ends:
            note("began")
            rows.append([[-step if observes_the_end else step], [step / 2], [0], [False]])
    return PlayerLedger(entries), rows


def difference(ledger, rows, **options):
    columns = dict(zip(("observations", "actions", "rewards", "ends"), zip(*rows, strict=True), strict=True))
    return demonstrations.difference("Plain", columns, ledger, **options)


@pytest.mark.parametrize("observes_the_end", [True, False])
def test_a_sound_demonstration_may_start_at_any_step(observes_the_end):
    ledger, rows = recorded(observes_the_end=observes_the_end)
    assert difference(ledger, rows) is None
    assert difference(ledger, rows[2:]) is None


@pytest.mark.parametrize(
    ("row", "column", "value", "words"),
    [
        (0, 0, 99, "never made"),
        (5, 0, 0, "step 6 has the observation [0]"),
        (2, 1, 9, "step 3 has the action [9]"),
        (2, 2, 0, "step 3 has the reward 0"),
        (4, 3, False, "step 5 has no end"),
    ],
)
def test_a_wrong_value_is_named(row, column, value, words):
    ledger, rows = recorded()
    rows[row][column] = [value]
    assert words in difference(ledger, rows)


def test_lost_steps_are_noticed():
    ledger, rows = recorded()
    assert "reads 4 steps" in difference(ledger, rows[:4])
    assert "step 3 has the observation" in difference(ledger, rows[:2] + rows[3:])


def test_leaving_out_the_ends_excuses_nothing_else():
    ledger, rows = recorded()
    for row in rows[5::6]:
        row[0] = [0]
    assert difference(ledger, rows, compares_ends=False) is None
    assert difference(ledger, rows[5:], compares_ends=False) is None
    rows[6][0] = [0]
    assert "step 7" in difference(ledger, rows, compares_ends=False)
