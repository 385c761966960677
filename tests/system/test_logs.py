"""Logs of any size are read in bounded memory."""

import tracemalloc

from compat_harness.system import logs


def test_reading_a_long_log_takes_little_memory(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"x" * 20_000_000 + b"\nValueError: the cause\n" + b"later\n" * 100_000 + b"last")
    tracemalloc.start()
    found, tail = logs.excerpt(log, around="ValueError"), logs.excerpt(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.splitlines()[-1], tail.splitlines()[-1]) == ("ValueError: the cause", "last")
    assert peak < 2_000_000
