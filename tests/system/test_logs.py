"""Logs of any size are read in bounded memory."""

import tracemalloc

import pytest

from compat_harness.system import logs


def test_reading_a_long_log_takes_little_memory(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"x" * 20_000_000 + b"\nValueError: the cause\n" + b"later\n" * 100_000 + b"last")
    tracemalloc.start()
    found, tail = logs.excerpt(log, around="ValueError"), logs.excerpt(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.splitlines()[-1], tail.splitlines()[-1]) == ("ValueError: the cause", "last")
    assert peak < 8_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_both_ends_of_a_long_log_are_read_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "log").write_bytes(ending.join(["año", "", *["noise" * 99] * 5000, "último"]).encode(encoding))
    found = list(logs.ends(tmp_path / "log"))
    assert (found[:2], found[-1]) == (["año", ""], "último")
    assert len(found) < 5000


def test_a_carriage_return_ends_a_line_in_a_whole_log_and_in_a_growing_one(tmp_path):
    (tmp_path / "log").write_bytes(b"10%\r20%\r\n\ndone\n")
    assert list(logs.lines(tmp_path / "log")) == ["10%", "20%", "", "done"]
    assert list(logs.Follower(tmp_path / "log").new_lines()) == ["10%", "20%", "", "done"]
