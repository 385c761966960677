"""Ports are reserved across runs."""

import pytest

from compat_harness.errors import SetupError
from compat_harness.system import ports


def test_reserved_ports_are_not_given_out_twice(monkeypatch):
    with ports.reserved(2) as first:
        monkeypatch.setattr(ports, "_RANGE", (first, first + 2))
        with pytest.raises(SetupError), ports.reserved(1):
            pass
