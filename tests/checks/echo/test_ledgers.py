import math

import pytest

from compat_harness.checks.echo import ledgers


def test_a_half_that_never_started_has_no_entries(tmp_path):
    assert ledgers.read(tmp_path / "absent") == []
    assert not ledgers.is_finished(tmp_path / "absent")


def test_a_line_that_was_cut_short_is_left_out(tmp_path):
    path = tmp_path / ledgers.PLAYER_FILE
    path.write_bytes(b'{"kind": "reset", "step": 1}\r\n{"kind": "began", "step": 1, "agent": 2}\r\n{"kind": "obs')
    assert ledgers.read(path) == [ledgers.Reset(1), ledgers.Began(1, 2)]


def test_dotnet_writes_a_number_that_is_not_finite_as_text(tmp_path):
    path = tmp_path / ledgers.PLAYER_FILE
    path.write_text('{"kind": "drawn", "step": 1, "name": "uniform", "draws": ["-Infinity", 2]}\n')
    assert ledgers.read(path)[0].draws == (-math.inf, 2)


def test_a_value_of_another_type_is_named(tmp_path):
    path = tmp_path / ledgers.PLAYER_FILE
    path.write_text('{"kind": "acted", "step": 1, "agent": 1, "continuous": [[0.5]], "discrete": []}\n')
    with pytest.raises(ledgers.UnreadableError, match=r"`continuous\.0` that cannot be compared"):
        ledgers.read(path)
